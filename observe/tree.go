package observe

import "context"

// MaxValue is the most characters of a text that a Node carries.
const MaxValue = 4000

// MaxFrozen is how many columns, and how many rows, a Node's Leading is of.
const MaxFrozen = 4

// Editing says how a field takes text. A combo box that takes none itself may have a text box inside it.
type Editing uint8

// What a tree may know of that.
const (
	EditingUnknown Editing = iota
	EditsText
	// EditsNothing also marks a page's button that opens a list, and its slider that is no native one.
	EditsNothing
	// EditsMarkup is for a page's editor: an element with contenteditable.
	EditsMarkup
)

// A Node is one object of an accessibility tree, in saccade's vocabulary.
// Once handed over it is never modified: a change makes a new Node, so an
// unchanged subtree keeps its pointer.
type Node struct {
	// Key names the object for as long as it lives, uniquely on the desktop.
	Key  string
	Role Role
	// Name is the object's own name; for RoleText and RoleHeading, its text.
	Name        string
	Description string
	Placeholder string
	// LabelledBy is the Key of the node that labels this one.
	LabelledBy string
	// Value is the content of a field or cell, the chosen option of a combo
	// box or the number of a slider. It is never read from a password field.
	Value string
	// Clipped means that Value stops at MaxValue characters, or lacks the text of the node's children.
	Clipped   bool
	Editing   Editing
	Selection string
	// Cell is a grid cell's address, such as "B7", and Formula what it computes.
	Cell, Formula string
	States        States
	// Scrolls marks a viewport: what lies in it but outside Bounds is out of view.
	Scrolls bool
	// Stacks marks a holder of inner windows, which hide each other where they overlap.
	Stacks bool
	// InFront marks an inner window that is known to hide the siblings that follow it.
	InFront bool
	// Bounds is the whole box, not cut to any viewport. It may be empty for a
	// container or an Offscreen node.
	Bounds   Rect
	Children []*Node
	// Leading is for a table whose first columns or rows may be frozen without the tree knowing. It holds
	// their headers and cells, in reading order and out of view too. Only a RoleTable gives those of rows.
	Leading []*Node
}

// A Popup is an open menu, drop-down list or popover.
type Popup struct {
	Root *Node
	// Placed means that its boxes are true. Otherwise they are right only
	// relative to each other, Root.Bounds is a best guess, and the Observer
	// finds the true place from the pixels.
	Placed bool
}

// A Tree is what one window's application says that it shows.
type Tree struct {
	// Root is nil if the window has no tree. It holds nothing hidden, and no popup.
	Root *Node
	// Popups lists the window's open popups, outermost first.
	Popups []Popup
	// Absent says why a window has no tree, or only an empty one, with the remedy.
	Absent string
	// Err is why a tree that exists could not be read, as from a frozen application.
	Err error
	// Truncated means that a limit of size or time cut the tree short.
	Truncated bool
	// Late means that it was time, so what is missing may be in plain view.
	Late bool
}

// A TreeRequest asks for the tree of one window.
type TreeRequest struct {
	// Window may have empty Bounds. Their corner is then where to put the window's own.
	Window Window
	// Scale is that of the monitor that shows most of the window.
	Scale float64
	// Dirty lists where pixels changed since the last request for this
	// window, popups outside it included. Nodes there must be read again.
	// Changes within other windows may be left out.
	Dirty []Rect
	// Covered lists where other windows lie over this one, so that no pixels would tell of a change.
	Covered []Rect
	// Offscreen also asks for nodes that are scrolled out of view.
	Offscreen bool
}

// A TreeSource reads accessibility trees and keeps them between calls.
// Calls of Trees are never concurrent.
type TreeSource interface {
	// Trees answers each request, in order. The requests name every visible
	// window that may be read, except popups and tooltips. One slow application
	// must not hold up the others for long: it gets an Err of its own.
	Trees(ctx context.Context, requests []TreeRequest) []Tree
}

// A CellSource is a TreeSource that finds any cell of a grid, listed or not.
type CellSource interface {
	// Cell returns the cell of the grid with the given Key at an address such as "B7".
	Cell(ctx context.Context, grid, address string) (*Node, error)
}

// A TextSource is a TreeSource that can reach all of a node's text.
type TextSource interface {
	// Text returns up to limit characters from offset of the text in the node
	// and its descendants, off screen too, and how many there are in all.
	// Password fields contribute nothing.
	Text(ctx context.Context, key string, offset, limit int) (text string, total int, err error)
	// TextBounds returns where the characters from start up to end of the
	// node's Value, or else Name, are drawn; if they wrap, their first line.
	TextBounds(ctx context.Context, key string, start, end int) (Rect, error)
}

// A Hit is what a click at some point would reach.
type Hit struct {
	// Reaches is false only if the click is known to go elsewhere. Role and
	// Name then say where.
	Reaches bool
	Role    Role
	Name    string
	// Asked means that the application was consulted. It may answer better
	// when asked again a moment later.
	Asked bool
}

// A HitTester is a TreeSource that knows what lies on top within a window.
type HitTester interface {
	// HitTest tells whether a click at p would reach the node with the given Key.
	HitTest(ctx context.Context, key string, p Point) (Hit, error)
}
