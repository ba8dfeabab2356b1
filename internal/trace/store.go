package trace

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"saccade/internal/fault"
	"saccade/observe"
)

const stepsName = "steps.jsonl"

// A Store is a folder that holds a folder for each trace.
type Store string

// In returns the traces of a state folder.
func In(stateDir string) Store { return Store(filepath.Join(stateDir, "traces")) }

var traceName = regexp.MustCompile(`^[0-9]{8}-[0-9]{6}-[a-z0-9]{4}$`)

// A Trace is one in a Store.
type Trace struct {
	Name    string
	Written time.Time
	Bytes   int64
}

// List returns the traces, the one last written to at the end.
func (s Store) List() (traces []Trace, err error) {
	entries, err := os.ReadDir(string(s))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if !traceName.MatchString(entry.Name()) {
			continue
		}
		t := Trace{Name: entry.Name()}
		files, _ := os.ReadDir(filepath.Join(string(s), t.Name)) // another server may be removing it
		for _, file := range files {
			if info, err := file.Info(); err == nil {
				if t.Bytes += info.Size(); info.ModTime().After(t.Written) {
					t.Written = info.ModTime()
				}
			}
		}
		if len(files) > 0 {
			traces = append(traces, t)
		}
	}
	slices.SortStableFunc(traces, func(a, b Trace) int { return a.Written.Compare(b.Written) })
	return traces, err
}

// Read returns a trace's steps. It passes over lines that a crash or a full disk cut short.
func (s Store) Read(name string) (steps []Step, err error) {
	folder := filepath.Join(string(s), name)
	if _, err := os.Stat(folder); err != nil || !traceName.MatchString(name) {
		return nil, fault.New(fault.NotFound, "run: saccade trace --list", "there is no trace %.80s in %s", observe.Quote(name), s)
	}
	data, err := os.ReadFile(filepath.Join(folder, stepsName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for line := range bytes.Lines(data) {
		step := Step{folder: folder}
		err := json.Unmarshal(line, &step)
		if step.Version > Version {
			return nil, fault.New(fault.Unavailable, "use the newer saccade", "the trace %s has format %d, and this saccade knows %d", name, step.Version, Version)
		}
		if err == nil && step.Version > 0 {
			steps = append(steps, step)
		}
	}
	return steps, nil
}

// prune removes the traces last written before oldest, and then the oldest until the rest fit in most bytes.
func (s Store) prune(oldest time.Time, most int64) error {
	traces, err := s.List()
	for _, t := range slices.Backward(traces) {
		if most -= t.Bytes; most < 0 || t.Written.Before(oldest) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(string(s), t.Name)))
		}
	}
	return err
}
