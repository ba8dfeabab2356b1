package observe

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// minShowing is the least width and height, in logical pixels, of something
// that counts as in view.
const minShowing = 3

// trailingShortcut matches the end of a tooltip such as "Next (F3)".
var trailingShortcut = regexp.MustCompile(` \((((Ctrl|Alt|Shift|Super|Meta)\+)+\S+|F\d\d?)\)$`)

// A part is an element while it is being fused.
type part struct {
	Element
	parent *part
	// whole is the box before any viewport cut it.
	whole Rect
	// given is the name that the tree gave, which alone decides whether a
	// control was relabelled.
	given string
	// labelledBy is the Key of its label, and description a last resort for a name.
	labelledBy, description string
	// opaque means that the tree says all there is to know about its pixels.
	opaque bool
	// drawn is where its name was read on screen.
	drawn Rect
	// blankSpot, unless it is zero, is clear of the lines in a text area that may be a list.
	blankSpot Point
	// folded means that it became part of another, and is not listed.
	folded bool
	// mute means that it explains its pixels and is not listed, as a scroll bar.
	mute bool
	// blank means that the tree knows nothing of it but its box.
	blank bool

	// behind lists where other panes of its window hide it. buried means that they
	// hide all of it. It then counts as Offscreen until it is placed, so that it explains no pixels.
	behind []Rect
	buried bool

	// record is what its id stands for, and steady caches steadyName.
	record *record
	steady string
	// beside is the text of its row, which tells it from its namesakes.
	beside string
	// repeated means that it is in one of several like rows.
	repeated bool
}

// lowestModal is in logical pixels.
const lowestModal = 40

// newPart makes a part of a node seen through clip, within the scrolling area view.
func newPart(n *Node, clip, view Rect) *part {
	p := &part{whole: n.Bounds, labelledBy: n.LabelledBy, description: oneLine(n.Description)}
	if strings.HasSuffix(p.description, ")") {
		p.description = trailingShortcut.ReplaceAllString(p.description, "")
	}
	p.Element = Element{
		Role: n.Role, Name: oneLine(n.Name), Value: n.Value, States: n.States, Bounds: n.Bounds.Intersect(clip),
		Sources: []Source{SourceA11y}, Confidence: 1, Formula: n.Formula, Selection: n.Selection,
		Cell: n.Cell, Clipped: n.Clipped, Editing: n.Editing, View: view, Key: n.Key,
	}
	if n.Role == RoleText && p.Name != "" {
		p.Name = strings.TrimSpace(n.Name) // keeps offsets into a paragraph true
	}
	// Some pages declare a row of controls modal that is always there. No real dialog is so low.
	if n.Role == RoleDialog && !n.Bounds.Empty() && n.Bounds.Height() < lowestModal {
		p.States &^= Modal
	}
	if n.Cell != "" {
		p.Name = n.Cell
	}
	if p.States.Has(Protected) {
		p.Value, p.Selection = "", ""
	}
	p.alias(oneLine(n.Placeholder))
	showing := p.Bounds.Width() >= min(minShowing, n.Bounds.Width()) && p.Bounds.Height() >= min(minShowing, n.Bounds.Height())
	if p.States.Has(Offscreen) || !showing {
		p.States |= Offscreen
		p.Bounds = n.Bounds
	}
	return p
}

// bury hides p in zones, and wherever its parent is hidden.
func (p *part) bury(zones []Rect) {
	if p.behind = zones; p.parent != nil {
		p.behind = append(slices.Clip(zones), p.parent.behind...)
	}
	if len(p.behind) > 0 && p.inView() && !p.Bounds.Empty() && len(subtract([]Rect{p.Bounds}, p.behind...)) == 0 {
		p.States, p.buried = p.States|Offscreen, true
	}
}

func (p *part) inView() bool { return !p.States.Has(Offscreen) }

// iconic reports whether p is a button or toggle too small to bear words.
func (p *part) iconic() bool {
	const maxSide = 48
	return (p.Role == RoleButton || p.Role.Checkable()) && max(p.whole.Width(), p.whole.Height()) <= maxSide
}

func (p *part) picture() bool { return p.Role == RoleImage || p.Role == RoleIcon }

func (p *part) fromTree() bool { return p.Key != "" }

// labelZone is where p's label is drawn. Browsers leave the label of a check
// box out of the tree, so there it is reckoned from the name.
func (p *part) labelZone() Rect {
	const glyphWidth, boxSide = 9, 32
	if !p.Label.Empty() || !p.Role.Checkable() || !p.inView() || p.given == "" || p.Bounds.Width() > boxSide {
		return p.Label
	}
	zone := p.Bounds.Grow(minShowing)
	zone.Right += glyphWidth * (1 + len([]rune(p.given)))
	return zone
}

// alias adds other names that the part answers to.
func (p *part) alias(names ...string) {
	for _, name := range names {
		if name != "" && name != p.Name && !slices.Contains(p.Aliases, name) {
			p.Aliases = append(p.Aliases, name)
		}
	}
}

func (p *part) addSources(sources []Source) {
	for _, source := range sources {
		if !p.From(source) {
			p.Sources = append(p.Sources, source)
		}
	}
}

// holder returns the nearest part around p that is listed.
func (p *part) holder() *part {
	around := p.parent
	for around != nil && around.folded {
		around = around.parent
	}
	return around
}

func (p *part) within(other *part) bool {
	for around := p.parent; around != nil; around = around.parent {
		if around == other {
			return true
		}
	}
	return false
}

// item returns the innermost row or list entry that holds p, or is p.
func (p *part) item() *part {
	for ; p != nil; p = p.parent {
		if p.Role.Item() && p.Role != RoleCell {
			return p
		}
	}
	return nil
}

// place picks the spot to click, clear of the windows in front and of the
// controls inside the part, or marks the part as covered.
func (p *part) place(front []Window, inner []Rect) {
	if !p.inView() {
		return
	}
	free := []Rect{p.Bounds}
	for _, w := range front {
		if w.blocks() && w.extent().Overlaps(p.Bounds) {
			if free = subtract(free, w.extent()); len(free) == 0 {
				p.States |= Covered
				p.CoveredBy = w.ID
				break
			}
		}
	}
	p.Spot = p.Bounds.Center()
	if p.Role == RoleSpinButton {
		const inEntry = 12 // its own buttons can reach past the middle
		p.Spot.X = min(p.Spot.X, p.Bounds.Left+inEntry)
	}
	if !p.drawn.Empty() && p.drawn.Center().In(p.Bounds) {
		p.Spot = p.drawn.Center()
	}
	if !p.fromTree() && p.Role == RoleTextbox && p.Label.Overlaps(p.Bounds) && p.Label.Left > p.Bounds.Left {
		// A floated label focuses its field. If this is rather a list or a card, it is the line that was meant.
		p.Spot = Point{X: p.Label.Center().X, Y: max(p.Label.Center().Y, p.Bounds.Top+2*seam)}
	}
	if p.blankSpot != (Point{}) {
		p.Spot = p.blankSpot
	}
	if len(free) == 0 {
		return
	}
	if bare := subtract(free, inner...); len(bare) > 0 {
		free = bare
	}
	if !slices.ContainsFunc(free, func(r Rect) bool { return p.Spot.In(r.Grow(-1)) }) {
		p.Spot = slices.MaxFunc(free, func(a, b Rect) int { return cmp.Compare(a.Area(), b.Area()) }).Center()
	}
}

// subtract returns boxes that cover what is left of boxes without the holes, less slivers.
func subtract(boxes []Rect, holes ...Rect) []Rect {
	for _, hole := range holes {
		var left []Rect
		for _, r := range boxes {
			left = append(left, slices.DeleteFunc(cutOut([]Rect{r}, hole), func(piece Rect) bool {
				return piece != r && min(piece.Width(), piece.Height()) < 2*minShowing
			})...)
		}
		boxes = left
	}
	return boxes
}

// sameRow reports whether the middle of either box is level with the other.
func sameRow(a, b Rect) bool {
	level := func(y int, r Rect) bool { return r.Top <= y && y < r.Bottom }
	return level(a.Center().Y, b) || level(b.Center().Y, a)
}

// oneLine also drops the private characters by which pages draw icons from a font.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r >= 0xe000 && unicode.Is(unicode.Co, r) }), " ")
}

// gist reduces a name to its letters and digits, with the letters that OCR
// confuses made one, for telling whether two sources saw the same words.
func gist(name string) string {
	return strings.Map(func(r rune) rune {
		switch r = unicode.ToLower(r); {
		case r == 'i':
			return 'l'
		case unicode.IsLetter(r), unicode.IsDigit(r):
			return r
		}
		return -1
	}, name)
}

// alike reports whether two names that are not empty say the same.
func alike(a, b string) bool {
	if a == "" || a == b {
		return a != ""
	}
	reduced := gist(a)
	return reduced != "" && reduced == gist(b)
}
