package saccade

import (
	"cmp"
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"strings"

	"saccade/internal/fault"
	"saccade/internal/reading"
	"saccade/locate"
	"saccade/observe"
)

// A textGatherer collects the text of one look.
type textGatherer struct {
	*Client
	// whole is the look, and part what the target holds of it.
	whole, part *observe.Snapshot
	// scope is zero without a target.
	scope    locate.Match
	degraded []observe.Degradation
}

func (c *Client) gatherText(ctx context.Context, target, source string) (*reading.Document, []observe.Degradation, error) {
	g := textGatherer{Client: c}
	scene := c.scene()
	if target != "" {
		found, err := c.locateOne(ctx, scene, target, nil)
		if err != nil {
			return nil, nil, err
		}
		g.scope = found.Matches[0]
		if g.scope.Window.Hidden || (source == "pixels" || g.scope.Element.Cell != "" && g.scope.Element.Key == "") && !g.scope.Visible() {
			return nil, nil, notShown(target, g.scope)
		}
	}
	var err error
	if g.whole, err = scene.Look(ctx, observe.Options{Offscreen: source != "pixels"}); err != nil {
		return nil, nil, err
	}
	part := *g.whole
	part.Elements = slices.Concat(part.Elements, part.Unseen)
	g.part = &part
	if target != "" {
		g.narrow()
	}
	g.degraded = slices.Clone(g.part.Degraded)

	var blocks map[string][]reading.Block
	if source == "pixels" {
		blocks, err = g.fromPixels(ctx)
	} else {
		blocks, err = g.fromElements(ctx, source == "tree")
	}
	if err != nil {
		return nil, nil, err
	}
	doc := &reading.Document{}
	for _, w := range append(slices.Clone(g.whole.Windows), observe.Window{}) {
		lines := reading.Order(blocks[w.ID])
		if len(blocks) > 1 && len(lines) > 0 && w.Title != "" {
			lines = slices.Insert(lines, 0, reading.Line{{ID: w.ID, Text: w.Title}})
		}
		doc.Add(lines)
	}
	return doc, g.degraded, nil
}

// narrow keeps what the target holds, seen or not.
func (g *textGatherer) narrow() {
	all, target := g.part.Elements, g.scope.Element
	if g.part = within(g.part, g.scope); target.ID == "" {
		return
	}
	// Unseen elements are not listed next to their containers.
	held := descendants(all, target.ID)
	for _, e := range g.part.Elements {
		held[e.ID] = true
	}
	g.part.Elements = slices.DeleteFunc(slices.Clone(all), func(e observe.Element) bool { return !held[e.ID] })
	if len(g.part.Elements) == 0 {
		g.part.Elements = []observe.Element{target} // a cell that is found only on demand
	}
}

// descendants returns the ids of an element and of all that it holds.
func descendants(elements []observe.Element, id string) map[string]bool {
	children := map[string][]string{}
	for _, e := range elements {
		children[e.Parent] = append(children[e.Parent], e.ID)
	}
	held := map[string]bool{}
	for queue := []string{id}; len(queue) > 0; queue = queue[1:] {
		if !held[queue[0]] {
			held[queue[0]], queue = true, append(queue, children[queue[0]]...)
		}
	}
	return held
}

// fromElements returns each window's blocks. A scrolling area is one block.
func (g *textGatherer) fromElements(ctx context.Context, treeOnly bool) (map[string][]reading.Block, error) {
	type area struct {
		window string
		view   observe.Rect
	}
	scrolled, blocks, done := map[area][]reading.Block{}, map[string][]reading.Block{}, map[string]bool{}
	var views []area
	for _, e := range g.part.Elements {
		if e.Key == "" && treeOnly || e.Key != "" && done[e.ID] || g.scope.Rung == "" && e.States.Has(observe.Covered) {
			continue
		}
		text, whole, err := g.textOf(ctx, e)
		if err != nil {
			return nil, err
		}
		if whole {
			for id := range descendants(g.part.Elements, e.ID) {
				done[id] = true
			}
		}
		if text == "" {
			continue
		}
		g.tell(e)
		block, in := reading.Block{ID: e.ID, Text: text, Bounds: e.Bounds.Union(e.Label)}, area{e.Window, e.View}
		if e.View.Empty() {
			blocks[e.Window] = append(blocks[e.Window], block)
			continue
		}
		if scrolled[in] == nil {
			views = append(views, in)
		}
		if block.Bounds.Empty() { // out of view, nobody knows where: keep the tree's order
			block.Bounds = observe.RectAt(e.View.Left, math.MaxInt32/2+len(scrolled[in]), e.View.Width(), 1)
		}
		scrolled[in] = append(scrolled[in], block)
	}
	for _, in := range views {
		blocks[in.window] = append(blocks[in.window], reading.Block{Bounds: in.view, Inner: scrolled[in]})
	}
	if g.whole.Truncated && !slices.ContainsFunc(g.part.Elements, func(e observe.Element) bool { return done[e.ID] }) {
		g.degraded = append(g.degraded, observe.Degradation{Source: "a11y", Reason: "the application has more than can be listed; scroll and read again"})
	}
	return blocks, nil
}

// textOf returns what e says. whole means that this includes all that it holds.
func (g *textGatherer) textOf(ctx context.Context, e observe.Element) (text string, whole bool, err error) {
	label := e.Name
	if e.Cell != "" || e.Role.Container() || e.Role == observe.RoleIcon || e.Role == observe.RoleImage || e.From(observe.SourceIcon) ||
		e.Role.Field() && e.ID == g.scope.Element.ID {
		label = ""
	}
	if e.States.Has(observe.Protected) {
		return label, true, nil
	}
	value := e.Value
	long := e.Clipped || e.Role == observe.RoleDocument || e.Role == observe.RoleTerminal
	if texts := g.engine.runner.Texts; long && e.Key != "" && texts != nil {
		all, _, err := texts.Text(ctx, e.Key, 0, math.MaxInt32)
		switch {
		case ctx.Err() != nil:
			return "", false, ctx.Err()
		case err != nil:
			reason := "only the listed part of " + e.ID + " was read: " + fault.From(err).Message
			g.degraded = append(g.degraded, observe.Degradation{Source: "a11y", Window: e.Window, Reason: reason})
		case all != "" && !e.Role.Field() && e.Cell == "":
			return all, true, nil
		case all != "":
			value, whole = all, true
		}
	}
	if label == "" || value == "" || label == value {
		return max(label, value), whole, nil
	}
	return strings.TrimSuffix(label, ":") + ": " + value, whole, nil
}

// fromPixels returns each window's lines of text, whatever the tree says.
func (g *textGatherer) fromPixels(ctx context.Context) (map[string][]reading.Block, error) {
	sources := g.engine.backends.Sources
	if sources.Sight == nil {
		return nil, fault.New(Unavailable, "call status for the remedy", "this desktop cannot read text from pixels")
	}
	budget := cmp.Or(sources.SightBudget, observe.DefaultSightBudget)
	limited, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	blocks := map[string][]reading.Block{}
	for _, f := range g.engine.runner.Observer.Frames() {
		if f.Pixels == nil {
			continue
		}
		seen, err := g.readFrame(limited, sources.Sight, f)
		for _, s := range reading.Texts(seen) {
			box := f.ToDesktop(s.Box)
			w, _ := g.whole.WindowAt(box.Center())
			blocks[w.ID] = append(blocks[w.ID], reading.Block{Text: s.Text, Bounds: box})
		}
		if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
			g.degraded = append(g.degraded, observe.Degradation{Source: "ocr", Reason: "more text than can be read in " + budget.String() + "; give a smaller target"})
			break
		} else if err != nil {
			return nil, err
		}
	}
	return blocks, nil
}

// readFrame returns what may be read of f, line by line. On an error it also returns what it had read by then.
func (g *textGatherer) readFrame(ctx context.Context, sight observe.Sight, f observe.Frame) ([][]observe.Sighting, error) {
	patches, err := sight.Detect(ctx, f, f.Pixels.Bounds())
	if err != nil {
		return nil, err
	}
	wanted := func(p observe.Patch) bool { return g.mayRead(f, p.Box) }
	lines, err := sight.Recognize(ctx, f, slices.DeleteFunc(patches, func(p observe.Patch) bool { return !wanted(p) }))
	spotter, ok := sight.(observe.Spotter)
	if err != nil || !ok {
		return lines, err
	}
	area := f.Pixels.Bounds()
	if g.scope.Rung != "" {
		area = f.ToPixels(cmp.Or(g.scope.Window.Bounds, f.Monitor.Bounds))
	}
	seen, err := spotter.Spot(ctx, f, area, slices.Concat(lines...), wanted)
	return [][]observe.Sighting{seen}, err
}

// mayRead reports whether a patch is in the target and the focus region, and in no password field.
func (g *textGatherer) mayRead(f observe.Frame, patch image.Rectangle) bool {
	box := f.ToDesktop(patch)
	middle := box.Center()
	if region := g.view().Region(); !region.Empty() && !middle.In(region) {
		return false
	}
	if front, _ := g.whole.WindowAt(middle); g.scope.Rung != "" && (front.ID != g.scope.Window.ID || !middle.In(g.scopeBox())) {
		return false
	}
	return !slices.ContainsFunc(g.whole.Elements, func(e observe.Element) bool { return e.States.Has(observe.Protected) && e.Bounds.Overlaps(box) })
}

func (g *textGatherer) scopeBox() observe.Rect {
	if g.scope.Rung == locate.Coordinate && g.scope.Element.ID == "" {
		return g.scope.Window.Bounds
	}
	return g.scope.Bounds
}
