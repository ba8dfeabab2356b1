package observe

import (
	"slices"
	"strings"

	"saccade/internal/reread"
)

// A drawn is an element known from pixels, while it is being put together.
type drawn struct {
	Element
	// taken means that it has become part of another, or was nothing after all.
	taken bool
	// frame is the smallest frame around it. contents is the reverse, from left to right.
	frame    *drawn
	contents []*drawn
	// resembles holds the doubtful names of an icon.
	resembles []string
	// label is the text that it is named after.
	label *drawn
	// trailing is a field's label, where that stands on its right.
	trailing *drawn
	style    style
	// doubtful marks a label that may be something else, such as a link. It stays a target of its own.
	doubtful bool
	// fixed marks the arrow on a button at the end of a field.
	fixed bool
	// guessed marks a field that is known only by its layout. A tree that knows the place overrules it.
	guessed bool
	finder  Finder
	// dropsDown marks a frame that a Spotter takes for a drop-down.
	dropsDown bool
	// sideways marks text that runs up or down. It names nothing but itself.
	sideways bool
}

// A composite is an element known from pixels, and the texts that went into it.
type composite struct {
	Element
	texts   []Element
	guessed bool
}

func (d *drawn) composite() composite {
	whole := composite{Element: d.Element, guessed: d.guessed}
	if d.label != nil {
		whole.texts = append(whole.texts, d.label.Element)
	}
	for _, inner := range d.contents {
		if inner.Role == RoleText && inner.taken && !d.States.Has(Protected) {
			whole.texts = append(whole.texts, inner.Element)
		}
	}
	return whole
}

// A collage is everything drawn in one window, each kind from top to bottom.
type collage struct {
	frames, toggles, texts, icons []*drawn
	// areas are the frames that are not a single line.
	areas []*drawn
	// rules are lines that stand alone, as a field's underline does.
	rules []*drawn
	// dividers are the faint ones, which more often part rows or sections.
	dividers []*drawn
	sliders  []*drawn
	known    knownBoxes
}

// compose turns everything seen in one window into elements without ids,
// joining the sightings that make up one control. A sighting of a text box or
// button is only its frame, and one of a check box or radio button only its
// square or disc, named as an icon. It adds to known, unless that is nil.
func compose(f Frame, seen []Sighting, known knownBoxes) []composite {
	c := collage{known: known}
	var suspects []*drawn
	seen = reread.Drop(withoutSidewaysPieces(seen), func(s Sighting) reread.Reading {
		if s.Role != RoleText || s.Sideways {
			return reread.Reading{}
		}
		return reread.Reading{Text: s.Text, Box: s.Box, Confidence: s.Confidence, Secret: s.States.Has(Protected)}
	})
	all := make([]*drawn, len(seen))
	for i, s := range seen {
		all[i] = &drawn{resembles: s.Resembles, sideways: s.Sideways, finder: s.Finder, dropsDown: s.States.Has(Collapsed), Element: Element{
			Role: s.Role, Name: s.Text, States: s.States &^ Collapsed, Bounds: f.ToDesktop(s.Box),
			Sources: []Source{SourceOCR}, Confidence: s.Confidence, Aliases: s.Aliases,
		}}
		for _, word := range s.Words {
			all[i].Words = append(all[i].Words, Word{Text: word.Text, Bounds: f.ToDesktop(word.Box), Coloured: word.Coloured})
		}
	}
	slices.SortStableFunc(all, topToBottom)
	for _, d := range all {
		switch {
		case d.sideways:
		case d.finder == Suspected:
			d.finder, suspects = BySpotter, append(suspects, d)
		case d.Role == RoleIcon:
			d.Sources = []Source{SourceIcon}
			c.icons = append(c.icons, d)
		case d.Role == RoleSlider:
			c.sliders = append(c.sliders, d)
		case d.Role.Checkable():
			c.toggles = append(c.toggles, d)
		case d.Role == RoleText:
			c.texts = append(c.texts, d)
		case d.Name != "":
		case styleOf(d) == underlined && d.Confidence < roundedConfidence:
			d.style, d.taken, c.dividers = underlined, true, append(c.dividers, d)
		case styleOf(d) == underlined:
			d.style, d.taken, c.rules = underlined, true, append(c.rules, d)
		default:
			d.style, c.frames = styleOf(d), append(c.frames, d)
		}
	}
	c.joinAtWideSpaces()
	c.admitSuspects(suspects)
	c.settleOutlines()
	all = append(all, c.partAtBorders()...)
	c.partAreas()
	c.fillFrames()
	c.joinCaptions()
	c.restoreInputGroups()
	c.findTrailingLabels()
	c.dropStrayFrames()
	c.joinArrowButtons()
	c.findLargeCheckBoxes()
	c.findMarkedBoxes()
	c.labelToggles()
	known.learn(c.toggles)
	blocks := c.settleFrames()
	c.settleByStyle(slices.Concat(blocks, c.settleAreas(), c.settleUnderlines()))
	c.settleRuledForm()
	c.findRoomyDropDowns()
	c.dropNotices()
	c.settleIcons()
	c.settleSliders()

	all = slices.DeleteFunc(all, func(d *drawn) bool { return d.taken || d.Role == RoleText && d.Name == "" })
	slices.SortStableFunc(all, topToBottom) // an underline has grown upwards
	return rowByRow(all)
}

// rowByRow takes things listed from top to bottom.
func rowByRow(all []*drawn) []composite {
	elements := make([]composite, 0, len(all))
	for len(all) > 0 {
		n := 1
		for n < len(all) && !all[0].sideways && sameRow(all[0].Bounds, all[n].Bounds) {
			n++
		}
		slices.SortStableFunc(all[:n], leftToRight)
		for _, d := range all[:n] {
			elements = append(elements, d.composite())
		}
		all = all[n:]
	}
	return elements
}

func topToBottom(a, b *drawn) int { return a.Bounds.Top - b.Bounds.Top }

func leftToRight(a, b *drawn) int { return a.Bounds.Left - b.Bounds.Left }

// around returns those of things, listed from top to bottom, that may come
// within a control's height of box.
func around(things []*drawn, box Rect) []*drawn {
	const tallest = 100
	index := func(top int) int {
		i, _ := slices.BinarySearchFunc(things, top, func(d *drawn, top int) int { return d.Bounds.Top - top })
		return i
	}
	return things[index(box.Top-tallest):index(box.Bottom+tallest/4)]
}

// level reports whether two boxes are centred on about the same line.
func level(a, b Rect) bool {
	return 2*abs(a.Center().Y-b.Center().Y) <= min(a.Height(), b.Height())+2
}

func (d *drawn) adopt(label *drawn) {
	d.Name, d.Label = strings.TrimSpace(strings.TrimSuffix(label.Name, ":")), label.Bounds
	d.Confidence = min(d.Confidence, label.Confidence)
	if !label.doubtful {
		d.label, label.taken = label, true
	}
}
