package server

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"sync"

	"saccade"
	"saccade/internal/fault"
	"saccade/internal/settings"
)

// nameNoFiles lists the tools that mean the same in any folder, and so never wait for another's.
var nameNoFiles = []string{
	"observe", "find", "read_text", "screenshot", "wait_for", "status", "desktop", "windows", "window",
	"click", "type", "press", "scroll", "drag", "move", "invoke", "hold", "release_all", "gesture",
}

// A workingFolder lends the process's one working folder to callers, so that a
// relative path means the same to the policy, to a program and to the caller.
// Calls from one folder run together, and those from another wait.
type workingFolder struct {
	mu    sync.Mutex
	path  string
	users int
	free  chan struct{}
}

func (w *workingFolder) enter(ctx context.Context, path string) (leave func(), err error) {
	w.mu.Lock()
	for w.users > 0 && w.path != path {
		free := w.free
		w.mu.Unlock()
		select {
		case <-free:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		w.mu.Lock()
	}
	defer w.mu.Unlock()
	if w.users == 0 {
		if err := os.Chdir(path); err != nil {
			return nil, fault.New(fault.Unavailable, "call from a folder that exists", "the desktop's daemon cannot enter your working folder: %w", err)
		}
		w.path, w.free = path, make(chan struct{})
	}
	w.users++
	return w.leave, nil
}

func (w *workingFolder) leave() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.users--; w.users == 0 {
		_ = os.Chdir("/") // only so that the folder can be unmounted
		close(w.free)
	}
}

// anchored returns s with its paths absolute, for a process in another folder.
func anchored(s saccade.Settings) saccade.Settings {
	anchor := func(paths ...*string) {
		for _, path := range paths {
			if absolute, err := filepath.Abs(*path); err == nil && *path != "" {
				*path = absolute
			}
		}
	}
	// The other process may have other default folders, and the policy must guard these.
	s.File, s.Macros.Dir = cmp.Or(s.File, settings.DefaultFile()), s.Macros.Path()
	anchor(&s.File, &s.State.Dir, &s.Templates.Dir, &s.Models.Dir, &s.Macros.Dir, &s.Audit.KeyFile)
	anchor(&s.HTTP.APIKeyFile, &s.HTTP.APIKeyDir, &s.HTTP.TLSKey)
	s.Secrets = maps.Clone(s.Secrets)
	for name, secret := range s.Secrets {
		anchor(&secret.File)
		s.Secrets[name] = secret
	}
	return s
}
