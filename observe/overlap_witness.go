package observe

import (
	"context"
	"slices"
	"strings"
)

// maxWitnesses is how many of a pane's texts are sought on screen.
const maxWitnesses = 6

// A witness is a text that is drawn somewhere in box if its pane shows there. An icon has no text.
type witness struct {
	text string
	box  Rect
	of   *part
}

// witnessesOf picks texts of a pane's parts that lie in zone, clear of where it may be hidden already.
func witnessesOf(parts []*part, zone Rect, hidden []Rect) (all []witness) {
	for _, p := range parts {
		add := func(text string, box Rect) {
			if box.Empty() || box.Share(zone) < 0.9 || slices.ContainsFunc(hidden, box.Overlaps) {
				return
			}
			if text, _, _ = strings.Cut(strings.TrimSpace(text), "\n"); len(gist(text)) > 1 {
				all = append(all, witness{text, box, p})
			}
		}
		switch {
		case len(all) >= maxWitnesses:
			return all[:maxWitnesses]
		case !p.inView() || p.Role.Container() || p.picture() || p.whole != p.Bounds:
		case p.Role.Field():
			add(p.Name, p.Label)
			if !p.States.Has(Multiline) && p.Role != RoleSlider { // a long text may have scrolled
				add(p.Value, p.Bounds)
			}
		case !p.Label.Empty():
			add(p.Name, p.Label)
		case p.Role == RoleText || !p.iconic() && 2*p.Bounds.Width() > 3*p.Bounds.Height():
			add(p.given, p.Bounds)
		}
	}
	return all
}

// iconsOf is like witnessesOf, for the buttons that bear no words.
func iconsOf(parts []*part, zone Rect, hidden []Rect) (all []witness) {
	for _, p := range parts {
		if len(all) < maxWitnesses && p.Role == RoleButton && p.iconic() && p.inView() && zone.Contains(p.whole) &&
			!slices.ContainsFunc(hidden, p.whole.Overlaps) {
			all = append(all, witness{box: p.whole, of: p})
		}
	}
	return all
}

// blankIn reports whether box has nothing in its middle, nor an edge on both sides as a swatch has.
func blankIn(f Frame, box Rect) bool {
	const tolerance = 4
	level := func(r Rect) bool { // row by row, since themes shade buttons from top to bottom
		area := f.ToPixels(r).Intersect(f.Pixels.Bounds())
		for y := area.Min.Y; y < area.Max.Y; y++ {
			row := f.Pixels.Row(y, area.Min.X, area.Max.X)
			for i, v := range row {
				if i%4 != 3 && abs(int(v)-int(row[i%4])) > tolerance {
					return false
				}
			}
		}
		return true
	}
	middle := box.Grow(-min(box.Width(), box.Height()) / 4)
	return f.Pixels != nil && (level(Rect{box.Left - minShowing, middle.Top, middle.Right, middle.Bottom}) ||
		level(Rect{middle.Left, middle.Top, box.Right + minShowing, middle.Bottom}))
}

// testify seeks witnesses among the lines drawn in l. Those that cannot be read now count for nothing.
func (o *Observer) testify(ctx context.Context, l *layer, witnesses []witness) (t testimony) {
	for _, w := range witnesses {
		f := o.screen.frameOf(w.box)
		if !f.Monitor.Bounds.Contains(w.box) {
			continue
		}
		lines, drawn, read := o.linesOver(ctx, l, w.box)
		// A line that the tree does not know may be the witness, misread or worded otherwise.
		unknown := func(line Element) bool { return line.Bounds.Share(w.box) >= inside && !l.says(line) }
		switch {
		case !read:
		case slices.ContainsFunc(lines, w.isIn):
			t.seen++
		case w.of.States.Has(Disabled): // it may be too faint to find
		case w.text == "":
			across := func(line Element) bool {
				return w.box.Center().In(line.Bounds) && line.Bounds.Share(w.box) < inside && l.says(line)
			}
			if blankIn(f, w.box) || slices.ContainsFunc(lines, across) {
				t.missing++
			} else {
				t.icons++
			}
		case len(lines) >= drawn && !slices.ContainsFunc(lines, unknown):
			t.missing++
		}
	}
	return t
}

// linesOver reads the lines of l that overlap box, and tells how many are drawn there.
func (o *Observer) linesOver(ctx context.Context, l *layer, box Rect) (lines []Element, drawn int, read bool) {
	f := o.screen.frameOf(box)
	elsewhere := func(p Patch) bool { return p.Role != RoleText || !f.ToDesktop(p.Box).Overlaps(box) }
	texts := slices.DeleteFunc(slices.Clone(l.patches[f.Monitor]), elsewhere)
	seen, err := o.reader.read(ctx, f, texts)
	l.unread = l.unread || err != nil
	return linesOf(f, seen), len(texts), err == nil
}

// says reports whether the tree has the line's words in the line's place.
func (l *layer) says(line Element) bool {
	return slices.ContainsFunc(l.treeParts(), func(p *part) bool {
		box := p.Bounds.Union(p.Label)
		return box.Overlaps(line.Bounds) && (witness{text: p.Name, box: box}.isIn(line) || witness{text: p.Value, box: box}.isIn(line))
	})
}

// isIn reports whether line has the witness in it, or is a fair piece of one that wraps or is cut short.
func (w witness) isIn(line Element) bool {
	const fairPiece = 4
	text, read := gist(w.text), gist(line.Name)
	return text != "" && line.Bounds.Overlaps(w.box) && (strings.Contains(read, text) || len(read) >= fairPiece && strings.Contains(text, read))
}
