package observe

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"
)

// inside is the share of a box that must lie in another to belong to it.
const inside = 0.6

// dealPatches gives each layer the patches that are drawn in it.
func (o *Observer) dealPatches(layers []*layer) {
	for _, f := range o.screen.frames {
		for _, patch := range o.reader.patches[f.Monitor] {
			patch = withinPopup(layers, f, patch)
			if l := layerOf(layers, f.ToDesktop(patch.Box), patch.Role); l != nil {
				if l.patches == nil {
					l.patches = map[Monitor][]Patch{}
				}
				l.patches[f.Monitor] = append(l.patches[f.Monitor], patch)
			}
		}
	}
}

// withinPopup cuts a line down to its part in the popup that it lies in. An
// entry of a menu with a faint border may have joined the text beside it.
func withinPopup(layers []*layer, f Frame, patch Patch) Patch {
	if patch.Role != RoleText {
		return patch
	}
	box := f.ToDesktop(patch.Box)
	for _, l := range layers {
		w := l.window
		if w.Hidden || !box.Overlaps(w.Bounds) {
			continue
		}
		face := w.Bounds.Grow(-2)
		if shown := box.Intersect(face); w.Kind == KindPopup && !w.Bounds.Contains(box) && shown.Height() == box.Height() && shown.Width() > 2*box.Height() {
			patch.Box = patch.Box.Intersect(f.ToPixels(face))
		}
		break
	}
	return patch
}

// addPixels reads what is drawn in each layer, front to back, and fuses it
// with the parts that came from the tree.
func (o *Observer) addPixels(ctx context.Context, layers []*layer, level Level) error {
	var failure error
	o.forgetClosedWindows(layers)
	for _, f := range o.screen.frames {
		for _, l := range layers {
			if l.fused != nil || len(l.patches[f.Monitor]) == 0 {
				continue
			}
			l.treeParts()
			wanted := slices.DeleteFunc(slices.Clone(l.patches[f.Monitor]), func(p Patch) bool {
				return level != Full && l.window.Kind != KindPopup && l.explains(f.ToDesktop(p.Box))
			})
			search := o.sheetSearchIn(f, layers, l)
			seen, err := o.readLayer(ctx, f, l, wanted, secondLookAt(f, layers, l, wanted, o.reader.patches[f.Monitor]), search)
			failure, l.unread = cmp.Or(failure, err), l.unread || err != nil
			if search == nil || search.found == nil {
				l.merge(seen)
				continue
			}
			o.sheets[backdropKey{l.window.ID, f.Monitor}] = search.found
			l.mergeAround(search.found, seen)
		}
	}
	return failure
}

// layerOf returns the layer that a drawn thing belongs to. It returns nil for
// one in a title bar, and for text that a window in front may have cut short:
// half of "Don't Save" must not pass for "Save".
func layerOf(layers []*layer, box Rect, role Role) *layer {
	reach := box
	switch role {
	case RoleText:
		reach.Left, reach.Right = box.Left-box.Height()*2/3, box.Right+box.Height()*2/3
	case RoleTab:
		reach.Top, reach.Bottom = box.Top-box.Width()*2/3, box.Bottom+box.Width()*2/3
	}
	for _, l := range layers {
		w := l.window
		switch {
		case w.ID == "":
			return l
		case w.Hidden:
		case box.Center().In(w.Bounds):
			// A frame from one side of the window to the other, or a long one that
			// stands on its lower edge, is a bar and not a field.
			bar := role == RoleTextbox && (box.Width() > w.Bounds.Width()-minShowing ||
				box.Width() > 4*box.Height() && box.Bottom >= w.Bounds.Bottom)
			if l.masked || w.Kind == KindTooltip || bar {
				return nil
			}
			return l
		case reach.Overlaps(w.extent()):
			// A popup that the compositor does not list may overhang its window.
			if w.Focused && !l.masked && box.Overlaps(w.Bounds.Grow(-2*minShowing)) {
				return l
			}
			if w.Focused && !l.masked && box.Center().Y >= w.Bounds.Bottom && !slices.ContainsFunc(layers, func(behind *layer) bool {
				return behind != l && behind.window.blocks() && box.Overlaps(behind.window.extent())
			}) {
				return l
			}
			return nil
		}
	}
	return nil
}

// An explanation holds the boxes whose pixels a layer's parts account for.
type explanation struct {
	shelves
	// modal is the layer's modal sheet, if any, and blocked what it blocks.
	modal   *part
	blocked Rect
}

func (x *explanation) include(p *part) {
	if p.opaque && p.inView() {
		x.add(p.Bounds)
	}
	if zone := p.labelZone(); !zone.Empty() && p.fromTree() {
		x.add(zone)
	}
}

// explains reports whether the tree accounts for what is drawn in box.
func (l *layer) explains(box Rect) bool {
	if slices.ContainsFunc(l.doubted, box.Overlaps) {
		return false
	}
	if l.explained == nil {
		l.explained = &explanation{}
		l.explained.modal, l.explained.blocked = l.modalSheet()
		for _, p := range l.parts {
			l.explained.include(p)
		}
	}
	x := l.explained
	if x.modal != nil && box.Center().In(x.blocked) && !box.Overlaps(x.modal.Bounds) {
		return true // the page behind it is out of the tree, and out of reach
	}
	// One line of pixels can run across several neighbours, as in a menu bar.
	var share float64
	for _, i := range x.near(box) {
		share += box.Share(x.boxes[i])
	}
	return share >= inside
}

// merge adds what was seen in pixels: to the part that it is evidence about,
// or else as a part of its own.
func (l *layer) merge(seen []composite) {
	if l.window.Kind == KindPopup && contradicted(l.parts, seen) {
		l.parts, l.explained = nil, nil
	}
	known := slices.Clone(l.parts)
	for _, c := range seen {
		if c.guessed && l.overrules(known, c.Element) {
			continue
		}
		if l.take(known, c.Element, l.mayBeContainer(known, c)) {
			continue
		}
		// It is no control after all, but its words are still on screen.
		for _, text := range c.texts {
			l.take(known, text, false)
		}
	}
}

// overrules reports whether the tree knows a guessed field's label or place, and has no field there.
func (l *layer) overrules(known []*part, field Element) bool {
	if host, _ := l.hostOf(known, field); host != nil {
		return !host.Role.Field()
	}
	return slices.ContainsFunc(known, func(p *part) bool {
		return p.fromTree() && p.inView() && !p.Role.Container() && field.Label.Share(p.Bounds) >= inside
	})
}

// take reports whether e became evidence about a known part, or a part of its own.
func (l *layer) take(known []*part, e Element, container bool) bool {
	host, around := l.hostOf(known, e)
	if host != nil {
		host.corroborate(e)
		return true
	}
	// Beside a tree, a bare frame is far more often a gap in the layout than a field.
	bare := e.Name == "" && (!e.Role.Control() && len(e.Aliases) == 0 || e.Value == "" && slices.ContainsFunc(known, (*part).fromTree))
	// And one of several lines is a list or a pane, as a tree lists its text areas.
	if e.States.Has(Multiline) && e.Confidence < grippedConfidence && slices.ContainsFunc(known, (*part).fromTree) {
		return false
	}
	if bare || container || l.explains(e.Bounds) {
		return false
	}
	// What stands beside a menu's item is its shortcut or its arrow.
	if l.window.Kind == KindPopup && slices.ContainsFunc(known, func(p *part) bool {
		return p.Role == RoleMenuItem && sameRow(p.Bounds, e.Bounds)
	}) {
		return false
	}
	p := &part{Element: e, whole: e.Bounds, parent: around, blankSpot: e.Spot}
	if around != nil && !e.Role.Field() {
		p.View = cmp.Or(around.View, e.View)
	}
	l.insert(p)
	return true
}

// mayBeContainer reports whether a control known from pixels is rather a frame
// drawn around parts of the tree. A picture alone does not make it one if the
// tree knows none of its words: that may just lie on top of it.
func (l *layer) mayBeContainer(known []*part, c composite) bool {
	if !c.Role.Control() {
		return false
	}
	ownWords := len(c.texts) > 0 && !slices.ContainsFunc(c.texts, func(text Element) bool { return l.explains(text.Bounds) })
	return slices.ContainsFunc(known, func(p *part) bool {
		return p.fromTree() && p.inView() && !p.Role.Container() && p.Bounds.Share(c.Bounds) >= inside && (!ownWords || !p.picture())
	})
}

// contradicted reports whether a popup shows other entries than its tree puts
// there, as a long one does once it has scrolled. The pixels then win.
func contradicted(parts []*part, seen []composite) bool {
	agree, differ := 0, 0
	for _, p := range parts {
		name := gist(p.Name)
		if !p.Role.Control() || p.Role.Field() || !p.inView() || name == "" {
			continue
		}
		var there []string
		for _, e := range seen {
			if e.Role != RoleIcon && gist(e.Name) != "" && e.Bounds.Share(p.Bounds) >= inside {
				there = append(there, gist(e.Name))
			}
		}
		// A shortcut may follow either, but "Item 1" is not "Item 12".
		begins := func(long, short string) bool {
			rest, ok := strings.CutPrefix(long, short)
			return ok && (rest == "" || !unicode.IsDigit(rune(rest[0])))
		}
		switch {
		case slices.ContainsFunc(there, func(text string) bool { return begins(text, name) || begins(name, text) }):
			agree++
		case len(there) > 0:
			differ++
		}
	}
	return differ > 1 && differ > agree
}

// hostOf returns the smallest part of the tree that e is a view of, if any,
// and the smallest part that holds it.
func (l *layer) hostOf(parts []*part, e Element) (host, around *part) {
	if slices.ContainsFunc(l.doubted, e.Bounds.Overlaps) {
		return nil, nil
	}
	smaller := func(best, p *part) *part {
		if best == nil || p.Bounds.Area() <= best.Bounds.Area() {
			return p
		}
		return best
	}
	for _, p := range parts {
		if !p.fromTree() || !p.inView() {
			continue
		}
		holds := e.Bounds.Share(p.Bounds) >= inside
		// GTK 4 reports a control's content box, which its drawn frame exceeds.
		framed := e.Role.Control() && p.Role.Control() && p.Bounds.Share(e.Bounds) >= inside && e.Bounds.Area() <= 4*p.Bounds.Area()
		leaf := p.opaque || p.Role.Control() && (!p.Role.Item() || alike(p.Name, e.Name))
		switch {
		case (holds || framed) && leaf, e.Bounds.Share(p.labelZone()) >= inside:
			host = smaller(host, p)
		case holds:
			around = smaller(around, p)
		}
	}
	return host, around
}

// corroborate adds evidence from pixels to a part of the tree.
func (p *part) corroborate(e Element) {
	isLabel := e.Bounds.Share(p.labelZone()) >= inside
	if p.States.Has(Protected) && !isLabel {
		return // whatever is drawn in a password field stays unread
	}
	if e.Name == "" && e.Role != p.Role {
		return
	}
	if e.Role == RoleIcon || e.From(SourceIcon) {
		if p.Role.Field() || p.Role.Checkable() || !p.Role.Control() || e.Name == "" {
			return
		}
		p.addSources([]Source{SourceIcon})
		if p.Name == "" {
			p.Name = cmp.Or(p.description, e.Name)
			p.alias(e.Name)
			p.alias(e.Aliases...)
		}
		return
	}
	p.addSources(e.Sources)
	if p.Role.Field() && !isLabel {
		if e.Role == RoleText || e.Value != "" {
			p.Words = append(p.Words, e.Words...)
		}
		return
	}
	if p.Name == "" || p.given == "" && p.From(SourceIcon) {
		p.Name = e.Name
	}
	if strings.HasPrefix(gist(e.Name), gist(p.Name)) {
		p.drawn = e.Bounds
	}
	// A misreading, or one line of a longer text, is no other name for it.
	if alike(e.Name, p.Name) || p.Role == RoleText || p.Role == RoleHeading {
		p.Words = append(p.Words, e.Words...)
	}
}

// insert lists a part from pixels after its parent's other contents.
func (l *layer) insert(p *part) {
	at := len(l.parts)
	if p.parent != nil {
		at = slices.Index(l.parts, p.parent) + 1
		for at < len(l.parts) && l.parts[at].within(p.parent) {
			at++
		}
	}
	if l.parts = slices.Insert(l.parts, at, p); l.explained != nil {
		l.explained.include(p)
	}
}
