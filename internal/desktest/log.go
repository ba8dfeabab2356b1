package desktest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"syscall"
	"time"
)

// An Event is something that a fixture received. The package comment lists them.
type Event struct {
	Event   string   `json:"event"`
	Name    string   `json:"name"`
	Value   string   `json:"value,omitempty"`
	X       float64  `json:"x,omitempty"`
	Y       float64  `json:"y,omitempty"`
	Width   float64  `json:"width,omitempty"`
	Height  float64  `json:"height,omitempty"`
	DX      float64  `json:"dx,omitempty"`
	DY      float64  `json:"dy,omitempty"`
	Button  int      `json:"button,omitempty"`
	Fingers int      `json:"fingers,omitempty"`
	Scale   float64  `json:"scale,omitempty"`
	Turn    float64  `json:"turn,omitempty"`
	Mods    []string `json:"mods,omitempty"`
	PID     int      `json:"pid,omitempty"`
}

func (e Event) String() string {
	line, _ := json.Marshal(e) // Numbers read from JSON are finite.
	return string(line)
}

// Is reports whether e is that event. An empty name matches any.
func (e Event) Is(event, name string) bool {
	return e.Event == event && (name == "" || e.Name == name)
}

// A Log is the path of a fixture's log. It needs no test.
type Log string

// Read returns the events so far: none if the fixture has not started.
func (l Log) Read() ([]Event, error) {
	text, err := os.ReadFile(string(l))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var events []Event
	// The last line may be half written.
	for line := range bytes.Lines(text[:bytes.LastIndexByte(text, '\n')+1]) {
		var e Event
		if err := json.Unmarshal(line, &e); err != nil {
			return nil, fmt.Errorf("read %s: %w", l, err)
		}
		events = append(events, e)
	}
	return events, nil
}

// Wait returns the first such event, past or future. An empty name matches any.
func (l Log) Wait(ctx context.Context, event, name string) (Event, error) {
	return l.waitFrom(ctx, 0, event, name)
}

func (l Log) waitFrom(ctx context.Context, start int, event, name string) (Event, error) {
	for {
		events, err := l.Read()
		if err != nil {
			return Event{}, err
		}
		if i := slices.IndexFunc(events[start:], func(e Event) bool { return e.Is(event, name) }); i >= 0 {
			return events[start+i], nil
		}
		select {
		case <-ctx.Done():
			return Event{}, fmt.Errorf("wait for %s %q: %w", event, name, ctx.Err())
		case <-time.After(pollInterval):
		}
	}
}

// Do has a fixture that is ready carry out a command, and returns its answer.
// Calls must not overlap.
func (l Log) Do(ctx context.Context, command string, args ...string) (Event, error) {
	before, err := l.Read()
	if err != nil {
		return Event{}, err
	}
	pipe, err := os.OpenFile(string(l)+".commands", os.O_WRONLY|os.O_APPEND|syscall.O_NONBLOCK, 0)
	if err != nil {
		return Event{}, fmt.Errorf("the fixture is not running: %w", err)
	}
	defer pipe.Close()
	if err := json.NewEncoder(pipe).Encode(append([]string{command}, args...)); err != nil {
		return Event{}, err
	}
	answer, err := l.waitFrom(ctx, len(before), "done", command)
	if err == nil && answer.Value != "" {
		err = fmt.Errorf("command %s %q: %s", command, args, answer.Value)
	}
	return answer, err
}
