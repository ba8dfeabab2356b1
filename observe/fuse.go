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
	parts  []*part
	// doubted lists boxes where the tree explains nothing, because a popup
	// that could not be placed may be there.
	doubted []Rect
	// guessed means that the parts' boxes were fitted to the pixels.
	guessed bool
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
		sightErr = o.addPixels(budget, layers, snap.Level)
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
		layers[i].parts = flatten(tree.Root, cmp.Or(w.Bounds, everywhere), Point{})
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
			slices.ContainsFunc(layers, func(owner *layer) bool { return owner.window.ID == l.window.Owner && len(owner.parts) > 0 }) {
			l.window.Kind = KindTooltip
		}
	}
}

// publish gives every part its spot and id, and lists it in snap.
func (o *Observer) publish(snap *Snapshot, layers []*layer) error {
	windows := make([]Window, 0, len(layers))
	snap.Windows = make([]Window, 0, len(layers))
	for _, l := range layers {
		if !l.masked {
			nameTheRest(l.parts)
			l.parts = slices.DeleteFunc(l.parts, func(p *part) bool { return p.folded || p.mute })
			l.placeParts(windows)
			if err := o.ids.nameParts(l); err != nil {
				return err
			}
			for _, p := range l.parts {
				p.Window = l.window.ID
				if holder := p.holder(); holder != nil {
					p.Parent = holder.ID
				}
				snap.add(p.Element)
			}
			if l.window.ID != "" {
				snap.Windows = append(snap.Windows, l.window)
			}
		}
		windows = append(windows, l.window)
	}
	for _, e := range o.ids.adoptedStill(&o.screen) {
		if w, _ := snap.WindowAt(e.Spot); w.ID == e.Window {
			snap.add(e)
		}
	}
	o.ids.prune()
	return nil
}

func (s *Snapshot) add(e Element) {
	if e.States.Has(Covered | Offscreen) {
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
	for _, p := range l.parts {
		obstacles := slices.Clip(front)
		for _, box := range l.doubted {
			if p.fromTree() {
				obstacles = append(obstacles, Window{Bounds: box})
			}
		}
		// Of two sheets, the later one is on top.
		for _, sheet := range slices.Backward(sheets) {
			if p == sheet || p.within(sheet) {
				break
			}
			if p.fromTree() && !sheet.within(p) {
				obstacles = append(obstacles, Window{Bounds: sheet.Bounds})
			}
		}
		if !p.fromTree() && p.Role.Control() { // a picture that lies on it could take the click
			inner[p] = append(inner[p], pictures...)
		}
		p.place(obstacles, inner[p])
		if p.inView() && !p.Role.Container() && modal != nil && !p.within(modal) && p.Bounds.Center().In(blocked) {
			p.States |= Covered
		}
	}
}
