// Package guard decides what an agent may do: the stop, the policy, approvals
// and secrets. What several processes must agree on is kept in the state folder.
package guard

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"saccade/internal/fault"
	"saccade/observe"
)

// Heed is how often whatever waits or holds input looks for a stop or a pending approval.
const Heed = 20 * time.Millisecond

// A Stop halts every saccade process that shares a state folder. It is on for
// as long as its file exists, whatever that holds.
type Stop struct{ path string }

// unsaved holds the paths of stops that could not be written. They bind this process all the same.
var unsaved sync.Map

// StopIn returns the stop of a state folder.
func StopIn(stateDir string) Stop { return Stop{filepath.Join(stateDir, "stop")} }

// stopNote is the content of the file.
type stopNote struct {
	Version int       `json:"version"`
	At      time.Time `json:"at"`
	By      string    `json:"by"`
	Reason  string    `json:"reason,omitempty"`
}

// Engage turns the stop on. One that is on keeps its first reason.
func (s Stop) Engage(by, reason string) error {
	note, _ := json.Marshal(stopNote{Version: 1, At: time.Now().UTC().Truncate(time.Second), By: by, Reason: reason}) // plain fields
	ReserveState(filepath.Dir(s.path))
	_ = os.MkdirAll(filepath.Dir(s.path), 0o700) // the next call reports it
	file, err := os.OpenFile(s.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		unsaved.Store(s.path, true)
		return fault.New(fault.Unavailable, "end every saccade process, and make the state folder writable", "only this process is stopped: %w", err)
	}
	// On a full disk the empty file is enough.
	_, _ = file.Write(note)
	_ = file.Close()
	return nil
}

// Lift turns the stop off.
func (s Stop) Lift() error {
	if err := os.RemoveAll(s.path); err != nil {
		return fault.New(fault.Unavailable, "remove that file", "cannot lift the stop: %w", err)
	}
	unsaved.Delete(s.path)
	return nil
}

// Err is a stopped error while the stop is on, or cannot be known to be off.
func (s Stop) Err() error {
	const hint = "tell the user; only a person can lift it, with: saccade resume"
	_, err := os.Lstat(s.path)
	if _, on := unsaved.Load(s.path); !on && errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if !on && err != nil {
		return fault.New(fault.Unavailable, "ask the user to make the state folder usable", "cannot tell whether saccade is stopped: %w", err)
	}
	var note stopNote
	if content, _ := os.ReadFile(s.path); json.Unmarshal(content, &note) != nil || note.By == "" {
		return fault.New(fault.Stopped, hint, "saccade is stopped")
	}
	why := ""
	if note.Reason != "" {
		why = ": " + observe.Quote(note.Reason)
	}
	return fault.New(fault.Stopped, hint, "saccade was stopped by %s at %s%s", observe.Quote(note.By), note.At.Format(time.RFC3339), why)
}
