package observe

import (
	"context"
	"image"
)

// A Patch is a place in a frame where something is drawn that is worth reading.
type Patch struct {
	Box image.Rectangle
	// Role is a first guess from shape alone, RoleText for a line of text
	// and RoleTab for one on its side. An Observer also asks for a line in a
	// spreadsheet as RoleCell, which gives one text or nothing.
	Role Role
	// XHeight is the height of a line's small letters in device pixels, or 0 if
	// that is unknown. It tells the Observer where an interface is drawn large.
	XHeight int

	// zoom is the magnification at which it was found, or 0 for none.
	zoom float64
}

// A Sighting is one thing recognised in a Patch.
type Sighting struct {
	Box  image.Rectangle
	Role Role
	// Text is what was read, or an icon's name.
	Text string
	// Words places the words of Text.
	Words []SeenWord
	// Aliases holds an icon's other names.
	Aliases []string
	// Resembles holds names that an icon may have, but too doubtfully to be called by them.
	Resembles []string
	// States has Collapsed for a frame that a Spotter takes for a drop-down.
	States States
	// Sideways marks text that runs up or down.
	Sideways bool
	Finder   Finder
	// Confidence runs from 0 to 1.
	Confidence float64
}

// A Finder says what found a control.
type Finder int

// The rules are those of Recognize.
const (
	ByRules Finder = iota
	ByBoth
	BySpotter
	// Suspected is for a marked box that may be a button. It counts only where a check box has been, and does not replace other sightings.
	Suspected
)

// A SeenWord is one word of a Sighting.
type SeenWord struct {
	Text string
	Box  image.Rectangle
	// Coloured is as for a Word.
	Coloured bool
}

// PatchMargin is how many device pixels around a Patch may affect its reading.
const PatchMargin = 2

// A Sight reads pixels, in two steps so that the costly one can be cached and
// skipped. It is safe for concurrent use, and several Observers may share one.
type Sight interface {
	// Detect finds the patches within area, in a few milliseconds. The area's
	// sides cut no long horizontal edge near a change. What it finds at one place depends
	// only on pixels near that place, not on the size of the area.
	Detect(ctx context.Context, f Frame, area image.Rectangle) ([]Patch, error)

	// Recognize returns what each patch shows, which may be nothing. That
	// depends only on the patch's role, its pixels with PatchMargin and the
	// monitor's scale, because callers cache it by those; pixels further off may
	// only help to take noise out of them. If ctx ends first, it
	// returns the results for the patches done so far, a prefix, with ctx's error.
	Recognize(ctx context.Context, f Frame, patches []Patch) ([][]Sighting, error)
}

// A Spotter is a Sight that can take a second, costlier look, for where there is no tree to go by.
type Spotter interface {
	// Spot returns seen, which is what Recognize found, with what that missed or misread in area put right. It adds
	// only what wanted accepts. The result depends on no pixel outside area. With an error, it is still as good as seen.
	Spot(ctx context.Context, f Frame, area image.Rectangle, seen []Sighting, wanted func(Patch) bool) ([]Sighting, error)
}

// An IconGuess is something that may be an icon.
type IconGuess struct {
	Box image.Rectangle
	// Pictorial is the probability that it is one, and Likeness how well it
	// suits the name that was asked for. Both run from 0 to 1.
	Pictorial, Likeness float64
}

// An IconGuesser is a Sight that can say where to look for a tooltip.
type IconGuesser interface {
	// GuessIcons rates everything in area that has the size of an icon and that wanted accepts.
	GuessIcons(ctx context.Context, f Frame, area image.Rectangle, name string, wanted func(box image.Rectangle) bool) ([]IconGuess, error)
}
