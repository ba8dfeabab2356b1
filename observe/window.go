package observe

import "context"

// A WindowKind tells how a window takes part in the desktop.
type WindowKind string

// The kinds of window.
const (
	KindWindow  WindowKind = "window"
	KindDialog  WindowKind = "dialog"
	KindPopup   WindowKind = "popup" // a menu, drop-down list or popover
	KindTooltip WindowKind = "tooltip"
	KindPanel   WindowKind = "panel" // a dock, bar or notification
)

// A Window is a top-level surface.
type Window struct {
	// ID, such as "w3", is given by the Observer. Back ends leave it empty.
	ID    string     `json:"id"`
	Title string     `json:"title"`
	Kind  WindowKind `json:"kind"`
	// Owner is the id of the window that a dialog or popup belongs to, given by
	// the Observer.
	Owner string `json:"owner"`
	App   string `json:"app"`
	PID   int    `json:"pid"`
	// Bounds is what the application draws, less its shadows and less any
	// title bar that the window manager draws. It is empty when unknown.
	Bounds  Rect `json:"bbox"`
	Focused bool `json:"focused"`
	// Modal means that the window blocks input to its owner.
	Modal bool `json:"modal,omitempty"`
	// Hidden means minimised, behind another tab or on another workspace.
	Hidden bool `json:"hidden,omitempty"`

	// Handle is the back end's name for the window, the same for all its life.
	Handle string `json:"-"`
	// OwnerHandle is the Handle of the owner, where the back end knows it.
	OwnerHandle string `json:"-"`
	// OwnerKnown means that the back end would know of an owner, so that no OwnerHandle means none.
	OwnerKnown bool `json:"-"`
	// Inferred means that the Observer found Bounds from the pixels, which a Minimal look does not.
	Inferred bool `json:"-"`
	// Outer is Bounds with the window manager's decoration, or empty if it has none.
	Outer Rect `json:"-"`
}

// A WindowSource lists windows. It is safe for concurrent use.
type WindowSource interface {
	// Windows returns the topmost first, as far as the stacking is known, and
	// includes popups if the display server reveals them.
	Windows(ctx context.Context) ([]Window, error)
}

// A Pinger finds out whether an application is handling events.
type Pinger interface {
	// Ping returns once w's application has answered a round trip, or with
	// ctx's error. It returns errors.ErrUnsupported if it has no way to ask.
	Ping(ctx context.Context, w Window) error
}

// extent is all that the window hides of what lies behind it.
func (w Window) extent() Rect { return w.Bounds.Union(w.Outer) }

// blocks reports whether the window takes the clicks within its extent.
func (w Window) blocks() bool { return !w.Hidden && w.Kind != KindTooltip }
