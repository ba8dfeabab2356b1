package observe

import (
	"slices"
	"strings"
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
	style style
	// doubtful marks a label that may be something else, such as a link. It stays a target of its own.
	doubtful bool
	// guessed marks a field that is known only by its layout. A tree that knows the place overrules it.
	guessed bool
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
}

// compose turns everything seen in one window into elements without ids,
// joining the sightings that make up one control. A sighting of a text box or
// button is only its frame, and one of a check box or radio button only its
// square or disc, named as an icon.
func compose(f Frame, seen []Sighting) []composite {
	var c collage
	all := make([]*drawn, len(seen))
	for i, s := range seen {
		all[i] = &drawn{resembles: s.Resembles, Element: Element{
			Role: s.Role, Name: s.Text, States: s.States, Bounds: f.ToDesktop(s.Box),
			Sources: []Source{SourceOCR}, Confidence: s.Confidence, Aliases: s.Aliases,
		}}
		for _, word := range s.Words {
			all[i].Words = append(all[i].Words, Word{Text: word.Text, Bounds: f.ToDesktop(word.Box), Coloured: word.Coloured})
		}
	}
	slices.SortStableFunc(all, topToBottom)
	for _, d := range all {
		switch {
		case d.Role == RoleIcon:
			d.Sources = []Source{SourceIcon}
			c.icons = append(c.icons, d)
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
	c.settleOutlines()
	all = append(all, c.partAtBorders()...)
	c.partAreas()
	c.fillFrames()
	c.restoreInputGroups()
	c.findLargeCheckBoxes()
	c.labelToggles()
	blocks := c.settleFrames()
	c.settleByStyle(slices.Concat(blocks, c.settleAreas(), c.settleUnderlines()))
	c.settleRuledForm()
	c.dropNotices()
	c.settleIcons()

	all = slices.DeleteFunc(all, func(d *drawn) bool { return d.taken || d.Role == RoleText && d.Name == "" })
	slices.SortStableFunc(all, topToBottom) // an underline has grown upwards
	return rowByRow(all)
}

// rowByRow takes things listed from top to bottom.
func rowByRow(all []*drawn) []composite {
	elements := make([]composite, 0, len(all))
	for len(all) > 0 {
		n := 1
		for n < len(all) && sameRow(all[0].Bounds, all[n].Bounds) {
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

// labelToggles names each check box and radio button after the text on its
// right, or else the text on its left that ends in a colon.
func (c *collage) labelToggles() {
	for _, toggle := range c.toggles {
		if toggle.Role == RoleSwitch {
			c.labelSwitch(toggle)
			continue
		}
		var label *drawn
		end := c.endOf(toggle)
		for _, text := range around(c.texts, toggle.Bounds) {
			gap := text.Bounds.Left - end
			if !text.taken && text.Name != "" && level(text.Bounds, toggle.Bounds) && 0 <= gap && gap <= labelGapAfter &&
				(label == nil || text.Bounds.Left < label.Bounds.Left) {
				label = text
			}
		}
		if label == nil {
			if before := c.labelOf(toggle, nil); before != nil && strings.HasSuffix(before.Name, ":") && level(before.Bounds, toggle.Bounds) {
				label = before
			}
		}
		switch {
		case label != nil:
			// Past an icon, the text may be a button's or a link's. A radio button by itself may be a round icon.
			toggle.Aliases, label.doubtful = nil, label.doubtful || end > toggle.Bounds.Right || c.isLoneRadio(toggle)
			toggle.adopt(label)
		case toggle.Role == RoleRadio, toggle.Name != "" && (toggle.States == 0 || toggle.fillsButton() || c.inToolbar(toggle)):
			toggle.Role, toggle.States, toggle.Sources = RoleIcon, 0, []Source{SourceIcon}
		default:
			toggle.Name, toggle.Aliases = "", nil
		}
	}
}

// endOf returns where a toggle's label may start: after it, or after the icon of its row in a list.
func (c *collage) endOf(toggle *drawn) int {
	for _, icon := range around(c.icons, toggle.Bounds) {
		gap := icon.Bounds.Left - toggle.Bounds.Right
		if toggle.Name == "" && level(icon.Bounds, toggle.Bounds) && 0 <= gap && gap <= captionGap && c.captionOf(icon) != nil {
			return icon.Bounds.Right
		}
	}
	return toggle.Bounds.Right
}

func (c *collage) isLoneRadio(toggle *drawn) bool {
	return toggle.Role == RoleRadio && !slices.ContainsFunc(c.toggles, func(other *drawn) bool {
		return other != toggle && other.Role != RoleSwitch && abs(other.Bounds.Width()-toggle.Bounds.Width()) <= seam
	})
}

// inToolbar reports whether d looks like an icon other than a tick, and has another beside it that labels nothing.
func (c *collage) inToolbar(d *drawn) bool {
	const gap = 28
	return d.Name != "Check" && d.Name != "Minus" && slices.ContainsFunc(slices.Concat(around(c.icons, d.Bounds), around(c.toggles, d.Bounds)), func(other *drawn) bool {
		return other != d && (other.Role == RoleIcon || other.Name != "" && other.Name != d.Name) && level(other.Bounds, d.Bounds) &&
			other.Bounds.Overlaps(d.Bounds.Grow(gap)) && c.captionOf(other) == nil
	})
}

// fillsButton reports whether d is all that a small frame holds.
func (d *drawn) fillsButton() bool {
	const widest = 48
	return d.frame != nil && len(d.frame.contents) == 1 && d.frame.Bounds.Width() <= widest && d.Name != "Check"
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
