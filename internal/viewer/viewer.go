// Package viewer lets a person watch a private desktop, and take it over.
//
// wayvnc or x11vnc serves the pixels, to noVNC in a browser or to any VNC
// viewer. Each connection gets a server of its own, which takes no input unless
// the person has taken over, so view-only does not rest on the client.
package viewer

import (
	"slices"

	"saccade/internal/fault"
	"saccade/observe"
)

// The places of a viewer's window on the host.
const (
	Window = "window"
	Tiled  = "tiled"
	// PiP is small, in the bottom right corner, and on every workspace.
	PiP = "pip"
	// Hidden opens no window, and leaves the address to the caller.
	Hidden = "hidden"
)

// Options say how a desktop is shown. The zero value is a view-only window.
type Options struct {
	Place, Workspace string
	// Socket serves a VNC viewer on a private socket, in place of the page.
	Socket bool
	// TakeOver starts with the person's hands on.
	TakeOver bool
	// Port is on loopback. Without one, any free port is taken.
	Port uint16
}

func (o Options) check() error {
	switch {
	case !slices.Contains([]string{"", Window, Tiled, PiP, Hidden}, o.Place):
		return fault.New(fault.InvalidArgument, "use window, tiled, pip or hidden", "there is no place %.80s", observe.Quote(o.Place))
	case o.Socket && (o.Place+o.Workspace != "" || o.Port != 0):
		return fault.New(fault.InvalidArgument, "leave them out", "a socket has no place, workspace or port")
	case o.Workspace != "" && (o.Place == PiP || o.Place == Hidden):
		return fault.New(fault.InvalidArgument, "leave one of them out", "a workspace does not go with the place %s", o.Place)
	}
	return nil
}
