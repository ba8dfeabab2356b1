package observe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"saccade/internal/fault"
)

// A layer is one window, or the desktop behind them all, with what is in it.
type layer struct {
	window Window
	masked bool
	// root is its tree, of which parts are made when they are first needed.
	root      *Node
	flattened bool
	parts     []*part
	// behind says where panes of its tree are hidden by others, and floating lists boxes that may hide something.
	behind   burial
	floating []Rect
	// seats says where the cells of its tables are, if some are frozen.
	seats seating
	// patches holds what is drawn in it, and unread means that not all were read.
	patches map[Monitor][]Patch
	unread  bool
	// lookedAgain is the box of its second looks, and magnified how large it is drawn.
	lookedAgain Rect
	magnified   map[Monitor]magnification
	// explained is what the parts account for; nil until it is needed.
	explained *explanation
	// fused is set once its elements are known.
	fused *fusedWindow
	// doubted lists boxes where the tree explains nothing, because a popup
	// that could not be placed may be there.
	doubted []Rect
	// guessed means that the parts' boxes were fitted to the pixels.
	guessed bool
}

// treeParts returns its parts, with those of its tree.
func (l *layer) treeParts() []*part {
	if l.root != nil && !l.flattened {
		l.parts, l.flattened = flattener{behind: l.behind, seats: l.seats}.flatten(l.root, cmp.Or(l.window.Bounds, everywhere)), true
	}
	return l.parts
}

// fuse fills snap with elements.
func (o *Observer) fuse(ctx context.Context, snap *Snapshot, trees []Tree, masked map[string]bool, opts Options) error {
	budget, cancel := context.WithTimeout(ctx, o.src.SightBudget)
	defer cancel()
	var sightErr error
	if o.reader != nil {
		sightErr = o.reader.detect(budget, &o.screen)
	}
	canSee := o.reader != nil && sightErr == nil

	trees = o.placeWindows(budget, snap, trees, canSee, func() []Tree { return o.readTrees(ctx, snap.Windows, masked, opts) })
	layers := treeLayers(snap, trees, masked)
	layers, err := o.addPopups(budget, snap, layers, trees, canSee)
	if err != nil {
		return err
	}
	markBubbles(layers)
	layers = append(layers, &layer{})
	if canSee {
		o.dealPatches(layers)
		sightErr = o.magnifyPatches(budget, layers)
	}
	o.fusion.reuse(layers, snap.Level, &o.screen)
	o.buryPanes(budget, layers, canSee)
	if canSee {
		sightErr = cmp.Or(o.addPixels(budget, layers, snap.Level), sightErr)
		o.fusion.recallHidden(layers)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	switch {
	case errors.Is(sightErr, context.DeadlineExceeded):
		snap.Truncated = true
		snap.degrade("ocr", "", fmt.Sprintf("more text than can be read in %v; look again for the rest", o.src.SightBudget))
	case sightErr != nil:
		failure := fault.From(sightErr)
		snap.degrade("ocr", "", failure.Message+"; "+failure.Hint)
	}

	o.mu.Lock()
	defer o.mu.Unlock()
	return o.publish(snap, layers)
}

// treeLayers makes a layer of each window, and tells snap what the trees say
// about the windows and themselves.
func treeLayers(snap *Snapshot, trees []Tree, masked map[string]bool) []*layer {
	layers := make([]*layer, len(snap.Windows))
	for i, w := range snap.Windows {
		tree := trees[i]
		layers[i] = &layer{window: w, masked: masked[w.Handle]}
		snap.Truncated = snap.Truncated || tree.Truncated
		switch {
		case tree.Err != nil:
			snap.degrade("a11y", w.ID, fmt.Sprintf("%s: %s", Quote(cmp.Or(w.App, w.Title)), fault.From(tree.Err).Message))
			continue
		case tree.Late:
			snap.degrade("a11y", w.ID, "its tree could not all be read in time; look again for the rest")
		case tree.Absent != "":
			snap.Degraded = append(snap.Degraded, Degradation{Source: "a11y", Window: w.ID, Reason: tree.Absent, Lasting: true})
		}
		if tree.Root == nil {
			continue
		}
		layers[i].root = tree.Root
		layers[i].window.Modal = w.Modal || tree.Root.States.Has(Modal)
		if tree.Root.Role == RoleDialog || tree.Root.Role == RoleAlert {
			layers[i].window.Kind = KindDialog
		}
	}
	for i, l := range layers {
		if l.window.Kind != KindDialog || l.window.Owner != "" {
			continue
		}
		// Wayland compositors do not say whose a dialog is.
		for _, behind := range layers[i+1:] {
			if behind.window.PID == l.window.PID && behind.window.blocks() {
				l.window.Owner = behind.window.ID
				break
			}
		}
	}
	return layers
}

// markBubbles makes a tooltip of each one-line popup that its application's
// tree does not know as a menu, such as the address of a hovered link.
func markBubbles(layers []*layer) {
	const oneLine = 30
	for _, l := range layers {
		if l.window.Kind == KindPopup && len(l.parts) == 0 && l.window.Bounds.Height() <= oneLine &&
			slices.ContainsFunc(layers, func(owner *layer) bool { return owner.window.ID == l.window.Owner && len(owner.treeParts()) > 0 }) {
			l.window.Kind = KindTooltip
		}
	}
}

// publish lists every layer's elements in snap.
func (o *Observer) publish(snap *Snapshot, layers []*layer) error {
	o.fusion = fusion{level: snap.Level, captured: o.screen.captured, windows: make(map[string]*fusedWindow, len(layers))}
	front := make([]Window, 0, len(layers))
	snap.Windows = make([]Window, 0, len(layers))
	var shown []*fusedWindow
	for _, l := range layers {
		if !l.masked {
			if err := o.finish(l, front); err != nil {
				return err
			}
			if shown = append(shown, l.fused); l.reusable() {
				o.fusion.windows[l.window.ID] = l.fused
			}
			if l.window.ID != "" {
				snap.Windows = append(snap.Windows, l.window)
			}
		}
		front = append(front, l.window)
	}
	snap.fill(shown)
	for _, e := range o.ids.adoptedStill(&o.screen) {
		if w, _ := snap.WindowAt(e.Spot); w.ID == e.Window {
			snap.add(e)
		}
	}
	o.ids.prune()
	return nil
}

// finish gives every part its spot and id, unless the layer is as it was.
func (o *Observer) finish(l *layer, front []Window) error {
	if l.fused != nil {
		o.ids.seeAgain(l.fused.records)
		return nil
	}
	nameTheRest(l.treeParts())
	l.parts = slices.DeleteFunc(l.parts, func(p *part) bool { return p.folded || p.mute })
	l.placeParts(front)
	if err := o.ids.nameParts(l); err != nil {
		return err
	}
	made := &fusedWindow{window: l.window, root: l.root, patches: l.patches, lookedAgain: l.lookedAgain, elements: make([]Element, len(l.parts)), records: make([]*record, len(l.parts))}
	for i, p := range l.parts {
		p.Window = l.window.ID
		if holder := p.holder(); holder != nil {
			p.Parent = holder.ID
		}
		if made.elements[i], made.records[i] = p.Element, p.record; p.inView() {
			made.reach = made.reach.Union(p.Bounds)
		}
	}
	made.covers, l.fused = coversOf(made.reach, front), made
	return nil
}

func (s *Snapshot) fill(windows []*fusedWindow) {
	all, unseen := 0, 0
	for _, w := range windows {
		for i := range w.elements {
			if all++; w.elements[i].unseen() {
				unseen++
			}
		}
	}
	s.Elements, s.Unseen = slices.Grow(s.Elements, all-unseen), slices.Grow(s.Unseen, unseen)
	for _, w := range windows {
		for i := range w.elements {
			s.add(w.elements[i])
		}
	}
}

func (e *Element) unseen() bool { return e.States.Has(Covered | Offscreen) }

func (s *Snapshot) add(e Element) {
	if e.unseen() {
		s.Unseen = append(s.Unseen, e)
	} else {
		s.Elements = append(s.Elements, e)
	}
}

// modalSheet returns the topmost modal dialog that is drawn inside the window,
// as on a web page, and the box that it blocks.
func (l *layer) modalSheet() (sheet *part, blocked Rect) {
	for _, p := range slices.Backward(l.parts) {
		if (p.Role == RoleDialog || p.Role == RoleAlert) && p.States.Has(Modal) && p.inView() {
			return p, p.View
		}
	}
	return nil, Rect{}
}

// listDroppedFrom returns the open list of a control in a modal dialog, where a page has put that outside the dialog.
func (l *layer) listDroppedFrom(modal *part) *part {
	const reach = 16
	for _, list := range slices.Backward(l.parts) {
		if modal == nil || list.Role != RoleMenu && list.Role != RoleListbox || !list.inView() || list.within(modal) {
			continue
		}
		if slices.ContainsFunc(l.parts, func(opener *part) bool {
			box := opener.Bounds
			adjoins := min(abs(list.Bounds.Top-box.Bottom), abs(box.Top-list.Bounds.Bottom)) <= reach
			return opener.States.Has(Expanded) && opener.within(modal) && box.Grow(reach).Overlaps(list.Bounds) &&
				(opener.Role == RoleCombobox || opener.Role == RoleButton && adjoins)
		}) {
			return list
		}
	}
	return nil
}

// placeParts finds each part's spot, given the windows in front of the layer.
func (l *layer) placeParts(front []Window) {
	inner := map[*part][]Rect{}
	var pictures []Rect
	var sheets []*part // dialogs and menus that are drawn inside the window
	for _, p := range l.parts {
		if !l.guessed {
			p.drawn = Rect{}
		}
		if !p.inView() {
			continue
		}
		if p.Role == RoleDialog || p.Role == RoleMenu {
			sheets = append(sheets, p)
		}
		if p.fromTree() && p.picture() && p.opaque {
			pictures = append(pictures, p.Bounds)
		}
		if p.Role.Control() && p.Role != RoleCell {
			for around := p.holder(); around != nil; around = around.holder() {
				inner[around] = append(inner[around], p.Bounds)
			}
		}
	}
	modal, blocked := l.modalSheet()
	dropped := l.listDroppedFrom(modal)
	for _, p := range l.parts {
		if p.buried {
			p.States &^= Offscreen
		}
		onTop := dropped != nil && (p == dropped || p.within(dropped))
		obstacles := slices.Clip(front)
		for _, box := range slices.Concat(l.doubted, p.behind) {
			if p.fromTree() {
				obstacles = append(obstacles, Window{Bounds: box})
			}
		}
		// Of two sheets, the later one is on top.
		for _, sheet := range slices.Backward(sheets) {
			if p == sheet || p.within(sheet) || onTop && sheet == modal {
				break
			}
			if p.fromTree() && !sheet.within(p) {
				obstacles = append(obstacles, Window{Bounds: sheet.Bounds})
			}
		}
		if !p.fromTree() && p.Role.Control() { // a picture that lies on it could take the click
			inner[p] = append(inner[p], pictures...)
		}
		for _, box := range l.floating {
			if p.Role.Control() && box.Overlaps(p.Bounds) && p.Bounds.Share(box) < 0.9 {
				inner[p] = append(inner[p], box)
			}
		}
		p.place(obstacles, inner[p])
		if p.inView() && !p.Role.Container() && modal != nil && !p.within(modal) && !onTop && p.Bounds.Center().In(blocked) {
			p.States |= Covered
		}
	}
}
