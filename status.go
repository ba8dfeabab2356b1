package saccade

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"saccade/internal/assemble"
	"saccade/internal/fault"
	"saccade/internal/settings"
	"saccade/observe"
)

// A Capability says which back end serves one need (Name, Backend), or why
// none does and what to do about it (Problem, Remedy).
type Capability = assemble.Capability

// Status describes an Engine's desktop and back ends.
type Status struct {
	Version string `json:"version"`
	// Desktop is "private", "host" or "image", and empty for an Engine from New.
	Desktop string `json:"desktop"`
	// Display is "wayland" or "x11".
	Display      string         `json:"display"`
	ReadOnly     bool           `json:"read_only"`
	Screen       observe.Screen `json:"screen"`
	Capabilities []Capability   `json:"capabilities"`
	// Held names the keys and buttons that are down.
	Held []string `json:"held,omitempty"`
	// Blocked says why the desktop takes no input now: its screen is locked, or a person has taken over.
	Blocked string `json:"blocked,omitempty"`
	// Environment holds the variables that take another program to this desktop.
	Environment []string `json:"environment,omitempty"`
}

// Status reports what works on this desktop, and the remedy for what does not.
func (e *Engine) Status(ctx context.Context) (Status, error) {
	return call(ctx, e, func(ctx context.Context) (Status, error) {
		status := Status{Version: Version(), ReadOnly: e.backends.ReadOnly, Held: e.runner.Hands.Held(), Capabilities: []Capability{}}
		if d := e.desktop; d != nil {
			status.Desktop, status.Display, status.Environment = d.Kind, d.Display, d.Environment
			status.Capabilities = d.Capabilities()
			if d.HandsOff != nil {
				if err := d.HandsOff(); err != nil {
					status.Blocked = fault.From(err).Message
				}
			}
		}
		if d := e.desktop; d != nil && d.Monitors != nil {
			monitors, err := d.Monitors(ctx)
			var all observe.Rect
			for _, m := range monitors {
				all = all.Union(m.Bounds)
			}
			status.Screen = observe.Screen{Width: all.Width(), Height: all.Height(), Monitors: monitors}
			return status, err
		}
		snap, err := e.runner.Verifier.Look(ctx, observe.Options{Level: observe.Minimal})
		if err != nil {
			return Status{}, err
		}
		status.Screen = snap.Screen
		return status, nil
	})
}

// Diagnose opens the desktop that s names just to report on it. If that
// fails, ok is false and the capability "desktop" says why.
func Diagnose(ctx context.Context, s Settings) (status Status, ok bool) {
	engine, err := Open(ctx, s)
	if err == nil {
		defer engine.Close()
		if status, err = engine.Status(ctx); err == nil {
			status.Environment = nil
			return status, true
		}
	}
	return Status{Version: Version(), Desktop: cmp.Or(s.Desktop.Kind, settings.DefaultKind()), Capabilities: assemble.WithoutDesktop(s, err)}, false
}

// String returns the status as lines of text.
func (s Status) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "saccade %s: %s desktop", s.Version, s.Desktop)
	if s.Display != "" {
		fmt.Fprintf(&text, ", %s, %dx%d", s.Display, s.Screen.Width, s.Screen.Height)
	}
	if s.ReadOnly {
		text.WriteString(", read-only")
	}
	text.WriteString("\n")
	for _, m := range s.Screen.Monitors {
		fmt.Fprintf(&text, "monitor %s %s scale %g\n", observe.Quote(m.Name), m.Bounds, m.Scale)
	}
	for _, capability := range s.Capabilities {
		fmt.Fprintln(&text, capability)
	}
	if s.Blocked != "" {
		fmt.Fprintln(&text, "blocked:", s.Blocked)
	}
	if len(s.Held) > 0 {
		fmt.Fprintln(&text, "held:", strings.Join(s.Held, ", "))
	}
	return text.String()
}

// Backend names the back end that serves a capability, such as "capture" or
// "input", as Status would, but at no cost. It is empty if there is none.
func (e *Engine) Backend(capability string) string {
	if e.desktop == nil {
		return ""
	}
	return e.desktop.Backend(capability)
}
