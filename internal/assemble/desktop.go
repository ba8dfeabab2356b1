// Package assemble probes a session and picks its back ends and models. It is
// the only package that knows them all. Probing never prompts the user.
package assemble

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
)

// A Capability says which back end serves one need, or why none does.
type Capability struct {
	Name string `json:"name"`
	// Backend is empty if the capability is missing.
	Backend string `json:"backend,omitempty"`
	Problem string `json:"problem,omitempty"`
	Remedy  string `json:"remedy,omitempty"`
}

func (c Capability) String() string {
	if c.Problem == "" {
		return c.Name + ": " + c.Backend
	}
	return fmt.Sprintf("%s: %s: %s; remedy: %s", c.Name, cmp.Or(c.Backend, "missing"), c.Problem, c.Remedy)
}

func capability(name, backend string, err error) Capability {
	if err == nil {
		return Capability{Name: name, Backend: backend}
	}
	failure := fault.From(err)
	return Capability{Name: name, Problem: failure.Message, Remedy: failure.Hint}
}

// A Desktop is the back ends of one desktop, ready for an Engine.
type Desktop struct {
	// Kind is "private", "host" or "image", and Display "wayland", "x11" or "windows".
	Kind, Display string
	Sources       observe.Sources
	Devices       act.Devices
	Ladder        locate.Ladder
	Pinger        observe.Pinger
	Lock          func(context.Context) (unlock func(), err error)
	ReadOnly      bool
	// HandsOff, if set, is an error while the screen is locked or a person has taken over.
	HandsOff func() error
	// Environment holds the variables that take another program to this desktop.
	Environment []string
	Models      *Models

	// Monitors is set where a capture may prompt the user, which status must not.
	Monitors func(context.Context) ([]observe.Monitor, error)

	probed  []Capability
	remarks map[string]func() error
	// deaths each return why the desktop can no longer be used, or nil.
	deaths []func() error

	closeOnce sync.Once
	closers   []io.Closer
}

// Capabilities lists the back ends, then the models, which it loads to be sure of them.
func (d *Desktop) Capabilities() []Capability {
	return slices.Concat(d.backends(), d.Models.Capabilities())
}

// Err says why the desktop can no longer be used, if so.
func (d *Desktop) Err() error {
	for _, died := range d.deaths {
		if err := died(); err != nil {
			return err
		}
	}
	return nil
}

// Close disconnects the back ends, and ends a private desktop.
func (d *Desktop) Close() (err error) {
	d.closeOnce.Do(func() {
		dead := d.Err() != nil
		for _, closer := range slices.Backward(d.closers) {
			if closeErr := closer.Close(); !dead {
				err = errors.Join(err, closeErr)
			}
		}
	})
	return err
}

// lack records that a source is missing, for every snapshot to say.
func (d *Desktop) lack(source string, err error) {
	failure := fault.From(err)
	d.Sources.Missing = append(d.Sources.Missing, observe.Degradation{Source: source, Reason: failure.Message + "; " + failure.Hint, Lasting: true})
}
