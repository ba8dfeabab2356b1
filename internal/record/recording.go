package record

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/natefinch/atomic"

	"saccade/internal/fault"
	"saccade/observe"
)

// Limits bounds what is kept.
type Limits struct{ Frames, Bytes int }

// RecordingLimits are those of one recording on disk.
var RecordingLimits = Limits{Frames: 600, Bytes: 512 << 20}

const manifestVersion = 1

// A Manifest is a recording's manifest.json.
type Manifest struct {
	Version int       `json:"version"`
	Started time.Time `json:"started"`
	// Ended says why the recording ended. It is empty until it has.
	Ended      string  `json:"ended,omitempty"`
	DurationMS int64   `json:"duration_ms"`
	Bytes      int     `json:"bytes"`
	Frames     []Frame `json:"frames"`
}

// A Frame is one file of a recording. It shows the screen until the next one.
type Frame struct {
	File   string       `json:"file"`
	TimeMS int64        `json:"time_ms"`
	Width  int          `json:"width"`
	Height int          `json:"height"`
	Bounds observe.Rect `json:"bbox"`
}

// A Recording writes frames into a folder of its own. It is safe for concurrent use.
type Recording struct {
	sampler
	// Path is that of the manifest, which lists only frames that are whole.
	Path   string
	limits Limits

	mu       sync.Mutex
	manifest Manifest
}

// Record starts a recording with its first shot, in a new folder under root.
// It ends with ctx, after the duration or at a limit.
func Record(ctx context.Context, root string, first Shot, camera Camera, every, duration time.Duration, limits Limits) (*Recording, error) {
	if err := os.MkdirAll(root, 0o700); err != nil {
		return nil, unwritable(err)
	}
	dir, err := os.MkdirTemp(root, first.Taken.UTC().Format("20060102-150405-"))
	if err != nil {
		return nil, unwritable(err)
	}
	r := &Recording{Path: filepath.Join(dir, "manifest.json"), limits: limits, manifest: Manifest{Version: manifestVersion, Started: first.Taken}}
	if err := r.keep(first); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, duration, timeIsUp)
	r.start(ctx, camera, every, r.keep, func(why string) {
		cancel()
		r.mu.Lock()
		defer r.mu.Unlock()
		r.manifest.Ended = why
		if err := r.writeManifest(); err != nil {
			r.manifest.Ended = explain(err)
		}
	})
	return r, nil
}

// Manifest returns the recording as it stands.
func (r *Recording) Manifest() Manifest {
	r.mu.Lock()
	defer r.mu.Unlock()
	m := r.manifest
	if m.Ended == "" {
		m.DurationMS = time.Since(m.Started).Milliseconds()
	}
	return m
}

func (r *Recording) keep(shot Shot) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	m := &r.manifest
	if m.Bytes+len(shot.Data) > r.limits.Bytes {
		return manyBytes
	}
	file := fmt.Sprintf("%04d.%s", len(m.Frames)+1, strings.TrimPrefix(shot.MediaType, "image/"))
	if err := os.WriteFile(filepath.Join(filepath.Dir(r.Path), file), shot.Data, 0o600); err != nil {
		return unwritable(err)
	}
	m.Bytes += len(shot.Data)
	m.Frames = append(m.Frames, Frame{File: file, TimeMS: shot.Taken.Sub(m.Started).Milliseconds(), Width: shot.Size.X, Height: shot.Size.Y, Bounds: shot.Area})
	if len(m.Frames) >= r.limits.Frames {
		return manyShots
	}
	return r.writeManifest()
}

func (r *Recording) writeManifest() error {
	r.manifest.DurationMS = time.Since(r.manifest.Started).Milliseconds()
	data, err := json.Marshal(r.manifest)
	if err == nil {
		err = atomic.WriteFile(r.Path, bytes.NewReader(data))
	}
	if err != nil {
		return unwritable(err)
	}
	return nil
}

func unwritable(err error) error {
	return fault.New(fault.Unavailable, "set state.dir to a folder that is writable and has room", "cannot write the recording: %w", err)
}
