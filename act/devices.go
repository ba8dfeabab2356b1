// Package act sends input to a desktop.
//
// It declares what a back end must do ([Pointer], [Keyboard], [WindowManager],
// [Clipboard], [Invoker], [Launcher], [Overlay]) and builds clicks, drags,
// chords and typing from that. Success here means sent, never worked: package
// verify decides that.
package act

import (
	"context"

	"saccade/observe"
)

// A Button is a pointer button.
type Button string

// The pointer buttons.
const (
	Left    Button = "left"
	Right   Button = "right"
	Middle  Button = "middle"
	Back    Button = "back"
	Forward Button = "forward"
)

// Notch is one click of a wheel, in the unit of Pointer.Scroll.
const Notch = 120

// A Pointer delivers mouse input. Calls are never concurrent, and each returns
// once the display server has taken the event.
type Pointer interface {
	MoveTo(ctx context.Context, p observe.Point) error
	Button(ctx context.Context, b Button, down bool) error
	// Scroll turns the wheels by 120ths of a notch. Positive is right and
	// down. A back end with whole notches only never rounds a turn to nothing.
	Scroll(ctx context.Context, dx, dy int) error
}

// A Key is one character, such as "a" or "+", or an X keysym name, such as
// "Return", "F5", "Control_L" or "XF86AudioPlay". It names what the application
// should receive, whatever the layout. A letter is in lower case.
type Key string

// The modifier keys.
const (
	Shift Key = "Shift_L"
	Ctrl  Key = "Control_L"
	Alt   Key = "Alt_L"
	Super Key = "Super_L"
)

// A Keyboard delivers key input. Calls are never concurrent, and each returns
// once the display server has taken the event.
type Keyboard interface {
	// Key presses or releases k. A key that the back end does not know is an
	// invalid_argument error, and sends nothing.
	Key(ctx context.Context, k Key, down bool) error
	// Type enters exactly text, whatever the layout and lock keys, with "\n" as
	// Return and "\t" as Tab. It calls before ahead of each character and stops
	// on its error. It returns how many characters it sent, and leaves no key down.
	Type(ctx context.Context, text string, before func() error) (int, error)
}

// A Gate is asked before each input event that is not a release. Its error
// stops the action. It must answer in microseconds.
type Gate func(ctx context.Context) error

// A WindowAction is something done to a window.
type WindowAction string

// The window actions.
const (
	FocusWindow WindowAction = "focus" // also raises it, and shows it if hidden
	Minimize    WindowAction = "minimize"
	Maximize    WindowAction = "maximize"
	Fullscreen  WindowAction = "fullscreen"
	Restore     WindowAction = "restore" // undoes Minimize, Maximize and Fullscreen
	Close       WindowAction = "close"   // asks; the application may refuse
	Kill        WindowAction = "kill"
	Move        WindowAction = "move"
	Resize      WindowAction = "resize"
	Center      WindowAction = "center"
	Float       WindowAction = "float"
	Tile        WindowAction = "tile"
	Pin         WindowAction = "pin" // shows it on every workspace
	Unpin       WindowAction = "unpin"
	ToWorkspace WindowAction = "workspace"
)

// A WindowChange is a WindowAction with its arguments.
type WindowChange struct {
	Action WindowAction
	// To is where Move puts the top left corner of the window's Bounds.
	To observe.Point
	// Width and Height are what Resize makes of the window's Bounds.
	Width, Height int
	// Workspace is a name, or a number from 1, for ToWorkspace.
	Workspace string
}

// A WindowManager changes windows.
type WindowManager interface {
	// Change asks for c. An action that the desktop lacks is an unavailable error.
	Change(ctx context.Context, w observe.Window, c WindowChange) error
}

// A Selection is one of the desktop's clipboards.
type Selection string

// The selections.
const (
	ClipboardSelection Selection = "clipboard"
	PrimarySelection   Selection = "primary"
)

// TextType is the media type of text. Back ends map it to and from the other
// names that their platform has for text.
const TextType = "text/plain;charset=utf-8"

// MaxClipboard is the most bytes that are read from a clipboard.
const MaxClipboard = 32 << 20

// An Offer is clipboard content in one media type.
type Offer struct {
	Type string
	Data []byte
}

// A Clipboard holds what is copied. It is safe for concurrent use.
type Clipboard interface {
	// Types lists the media types on offer, none if the selection is empty.
	Types(ctx context.Context, s Selection) ([]string, error)
	Read(ctx context.Context, s Selection, mediaType string) ([]byte, error)
	// Write returns at once, and serves offers until something else is copied
	// or the back end closes. No offers clears the selection. The channel
	// receives, without ever blocking the back end, when a reader has taken one whole.
	Write(ctx context.Context, s Selection, offers []Offer) (taken <-chan struct{}, err error)
}

// An Invoker operates a control through the accessibility tree, without the
// pointer. A key is an Element's Key. What a control cannot do is an
// unavailable error, after which nothing was done.
type Invoker interface {
	// Activate runs the action that a click would, chosen by its name and never
	// by its position in the list.
	Activate(ctx context.Context, key string) error
	Focus(ctx context.Context, key string) error
	ScrollIntoView(ctx context.Context, key string) error
	SetText(ctx context.Context, key, text string) error
	SetNumber(ctx context.Context, key string, value float64) error
	// Select selects an item, tab or cell in its container.
	Select(ctx context.Context, key string) error
	SetExpanded(ctx context.Context, key string, expanded bool) error
	// SelectText selects the characters from start up to end, or places the
	// caret if they are equal.
	SelectText(ctx context.Context, key string, start, end int) error
}

// An Overlay draws on top of the desktop. Clicks pass through what it draws.
type Overlay interface {
	// Outline draws a frame just outside each box, in place of any earlier ones.
	// No boxes clears it. It returns once the screen shows the change.
	Outline(ctx context.Context, boxes []observe.Rect) error
}

// A Launcher starts programs on the desktop, with accessibility switched on.
type Launcher interface {
	// Launch starts argv without a shell. The program outlives ctx.
	Launch(ctx context.Context, argv []string) (Process, error)
	// Apps lists the installed applications, sorted by name.
	Apps(ctx context.Context) ([]App, error)
}

// A Commander runs a program to its end.
type Commander interface {
	// Run starts argv in dir, without a shell or standard input. If ctx ends
	// first, it kills the program and returns the output so far with an error.
	Run(ctx context.Context, argv []string, dir string) (Output, error)
}

// Output is what a command wrote, and how it ended.
type Output struct {
	// ExitCode is 128 plus its number for a signal.
	ExitCode  int    `json:"exit_code"`
	Stdout    string `json:"stdout"`
	Stderr    string `json:"stderr"`
	Truncated bool   `json:"truncated,omitempty"`
}

// A Process is a program that a Launcher started.
type Process interface {
	PID() int
	// Done is closed when it has ended.
	Done() <-chan struct{}
	// ExitCode is valid once Done is closed. A signal gives 128 plus its number.
	ExitCode() int
	// Stderr returns the last few kilobytes that it wrote there.
	Stderr() string
	// Owns reports whether pid is this process or was started by it.
	Owns(pid int) bool
}

// An App is an installed application.
type App struct {
	ID      string   `json:"id"`
	Name    string   `json:"name"`
	Command []string `json:"command"`
}
