package ipc

import (
	"fmt"

	"saccade/act"
	"saccade/internal/fault"
)

// maxExtent is X11's limit, and more than any desktop.
const maxExtent = 32767

// CheckChange refuses a place or a size that no window can have.
func CheckChange(c act.WindowChange) error {
	switch {
	case c.Action == act.Move && (max(c.To.X, c.To.Y) > maxExtent || min(c.To.X, c.To.Y) < -maxExtent):
		return fault.New(fault.InvalidArgument, "observe to see the monitors' bounds", "%v is far outside the desktop", c.To)
	case c.Action == act.Resize && (min(c.Width, c.Height) < 1 || max(c.Width, c.Height) > maxExtent):
		return fault.New(fault.InvalidArgument, fmt.Sprintf("give a width and a height from 1 to %d", maxExtent),
			"a window cannot be %dx%d", c.Width, c.Height)
	}
	return nil
}

// UnknownAction is the error for what is no window action.
func UnknownAction(action act.WindowAction) error {
	return fault.New(fault.InvalidArgument, "use an action such as focus, move or close", "there is no window action %q", action)
}
