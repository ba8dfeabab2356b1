package observe

import "context"

// A Layout is how a desktop is arranged around its windows. What the desktop
// does not tell is left empty.
type Layout struct {
	Workspaces []Workspace `json:"workspaces,omitempty"`
	Layers     []Layer     `json:"layers,omitempty"`
	// Keyboard is the user's keyboard layout, as in "English (US)".
	Keyboard string `json:"keyboard,omitempty"`
	// Submap is the set of key bindings in force, which sway calls a mode.
	Submap string `json:"submap,omitempty"`
}

// A Workspace is one of the sets of windows that a monitor can show.
type Workspace struct {
	Name    string `json:"name"`
	Monitor string `json:"monitor,omitempty"`
	Visible bool   `json:"visible"`
}

// A Layer is a surface of the desktop's shell, such as a bar or a launcher.
type Layer struct {
	Name    string `json:"name"`
	Monitor string `json:"monitor"`
	// Level is background, bottom, top or overlay. Windows lie between bottom and top.
	Level  string `json:"level"`
	Bounds Rect   `json:"bbox"`
}

// A LayoutSource knows a desktop's Layout.
type LayoutSource interface {
	Layout(ctx context.Context) (Layout, error)
}
