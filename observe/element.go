package observe

import (
	"encoding/json"
	"slices"
	"strings"
)

// A Source is a kind of evidence.
type Source string

// The sources of an element.
const (
	SourceA11y     Source = "a11y"
	SourceOCR      Source = "ocr"
	SourceIcon     Source = "icon"
	SourceTemplate Source = "template"
	SourceVLM      Source = "vlm"
)

// A Word is one word read from pixels.
type Word struct {
	Text   string
	Bounds Rect
	// Coloured marks a word whose hue sets it off from its line, as a link's does.
	Coloured bool
}

// An Element is one thing on screen, with all the evidence about it fused.
type Element struct {
	// ID, such as "e12", stays with the thing for its life and is never reused.
	ID   string `json:"id"`
	Role Role   `json:"role"`
	Name string `json:"name"`
	// Value is the content of a field or cell. It is empty for a password.
	Value  string `json:"value"`
	States States `json:"states"`
	// Bounds is the part that is scrolled into view; for an Offscreen element,
	// where it would be, or empty if that is unknown.
	Bounds Rect `json:"bbox"`
	// Window is the id of its window, or empty where windows are unknown.
	Window  string   `json:"window"`
	Sources []Source `json:"sources"`
	// Confidence runs from 0 to 1, which is what the tree gets.
	Confidence float64 `json:"confidence"`
	// Formula is what a spreadsheet cell computes, if anything.
	Formula string `json:"formula,omitempty"`
	// Selection is the selected text of a text box.
	Selection string `json:"selection,omitempty"`

	// Parent is the id of the nearest listed element that holds this one.
	Parent string `json:"-"`
	// Aliases are other names that it answers to: a placeholder, the text drawn
	// on it where that differs from Name, or an icon's synonyms.
	Aliases []string `json:"-"`
	// Label is the box of a separate label that was folded into this element.
	// As an anchor, the element's name stands there.
	Label Rect `json:"-"`
	// Words places the words of Name, or of a field's Value, if they were read
	// from pixels.
	Words []Word `json:"-"`
	// Cell is a grid cell's address, such as "B7".
	Cell string `json:"-"`
	// Clipped means that Value is only a part of the text: the start of a long one, or what is outside an editor's paragraphs.
	Clipped bool `json:"-"`
	// Editing is set for a combo box and a page's editor, where the tree knows.
	Editing Editing `json:"-"`
	// Spot is the best point to click: on the element, and clear of other
	// windows and of the controls inside it.
	Spot Point `json:"-"`
	// CoveredBy is the id of the window in front of a Covered element.
	CoveredBy string `json:"-"`
	// View is the visible box of the innermost scrolling area that holds it, if known.
	View Rect `json:"-"`
	// Key is the tree's name for it, or empty if it is known from pixels alone.
	Key string `json:"-"`

	// sheet is set for a grid that is known from pixels, and for its cells.
	sheet *drawnSheet
}

// From reports whether the source contributed to e.
func (e Element) From(source Source) bool { return slices.Contains(e.Sources, source) }

// String returns the id, role and name, such as `e12 button "Save"`.
func (e Element) String() string {
	text := strings.TrimSpace(e.ID + " " + string(e.Role))
	if e.Name != "" {
		text += " " + Quote(e.Name)
	}
	return text
}

// Quote returns text as a JSON string on one line, so that words from the
// screen can never pass for saccade's own. Targets use the same form.
func Quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return invisibleEscapes.Replace(strings.TrimSuffix(out.String(), "\n"))
}

// JSON leaves these alone, but they end a line or reorder what follows it.
var invisibleEscapes = strings.NewReplacer(
	"\u0085", `\u0085`, "\u202a", `\u202a`, "\u202b", `\u202b`, "\u202c", `\u202c`, "\u202d", `\u202d`,
	"\u202e", `\u202e`, "\u2066", `\u2066`, "\u2067", `\u2067`, "\u2068", `\u2068`, "\u2069", `\u2069`,
)
