//go:build linux

package keeper

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"saccade/internal/platform/launch/procfs"
)

const (
	// The leader holds this lock alone for as long as the desktop lives.
	aliveLock = "alive.lock"
	// Followers share this lock for as long as their programs may write.
	busyLock = "busy.lock"

	// termGrace is how long programs get between SIGTERM and SIGKILL.
	termGrace = 500 * time.Millisecond
	// killWait bounds the wait for what cannot be killed, such as a set-uid program.
	killWait = 5 * time.Second
)

// A folder ties followers to their leader. The kernel drops a lock with its
// holder, however that ends.
type folder struct {
	path        string
	leads       bool
	alive, busy *os.File
}

func openFolder(path string, flag int) (*folder, error) {
	alive, err := os.OpenFile(filepath.Join(path, aliveLock), flag, 0o600)
	if err != nil {
		return nil, err
	}
	busy, err := os.OpenFile(filepath.Join(path, busyLock), flag, 0o600)
	if err != nil {
		alive.Close()
		return nil, err
	}
	return &folder{path: path, alive: alive, busy: busy}, nil
}

func lock(f *os.File, how int) error {
	for {
		if err := unix.Flock(int(f.Fd()), how); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}

func lead(parent string) (*folder, error) {
	path, err := os.MkdirTemp(parent, "saccade-")
	if err != nil {
		return nil, err
	}
	f, err := openFolder(path, os.O_RDWR|os.O_CREATE)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(path))
	}
	f.leads = true
	return f, lock(f.alive, unix.LOCK_EX)
}

// follow calls ended, on another goroutine, when the leader of path lets go.
func follow(path string, ended func()) (*folder, error) {
	f, err := openFolder(path, os.O_RDWR)
	if err != nil {
		return nil, err
	}
	if lock(f.busy, unix.LOCK_SH|unix.LOCK_NB) != nil || lock(f.alive, unix.LOCK_SH|unix.LOCK_NB) == nil {
		return nil, errors.New("its leader has ended")
	}
	go func() {
		_ = lock(f.alive, unix.LOCK_SH)
		ended()
	}()
	return f, nil
}

// endAll ends every descendant and, in a leader, removes what they left. There
// may be nobody to tell of a failure, so each step is simply tried.
func (s *server) endAll() {
	if s.folder != nil && s.folder.leads {
		s.folder.alive.Close()
		defer s.folder.remove()
	}
	signalDescendants(unix.SIGTERM, unix.SIGCONT)
	for begun := time.Now(); s.reap() && time.Since(begun) < killWait; {
		if time.Since(begun) > termGrace {
			signalDescendants(unix.SIGKILL)
		}
		select {
		case <-s.childEnded:
		case <-time.After(10 * time.Millisecond):
		}
	}
	// Last first, so that a lock outlasts what it guards.
	for _, file := range slices.Backward(s.swept) {
		file.remove()
	}
}

type sweptFile struct {
	path string
	then os.FileInfo
}

func (f sweptFile) remove() {
	// Another display server may have taken the name, and even the inode.
	if now, err := os.Lstat(f.path); err == nil && os.SameFile(f.then, now) && f.then.ModTime().Equal(now.ModTime()) {
		_ = os.Remove(f.path)
	}
}

func signalDescendants(signals ...unix.Signal) {
	for _, pid := range procfs.Descendants(os.Getpid()) {
		for _, sig := range signals {
			_ = unix.Kill(pid, sig)
		}
	}
}

// remove waits for the followers, whose programs could fill the folder again.
func (f *folder) remove() {
	for begun := time.Now(); lock(f.busy, unix.LOCK_EX|unix.LOCK_NB) != nil && time.Since(begun) < killWait; {
		time.Sleep(2 * time.Millisecond)
	}
	// Programs leave read-only folders in caches.
	_ = filepath.WalkDir(f.path, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	_ = os.RemoveAll(f.path)
}
