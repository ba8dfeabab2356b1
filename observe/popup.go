package observe

import (
	"context"
	"image"
	"slices"
	"strings"
	"time"
)

// addPopups puts a layer for each popup of each tree in front of the windows.
func (o *Observer) addPopups(ctx context.Context, snap *Snapshot, layers []*layer, trees []Tree, canSee bool) ([]*layer, error) {
	var popups []*layer
	open := map[string]bool{}
	fits := map[string]popupFit{}
	for i, tree := range trees {
		owner := layers[i]
		for _, popup := range tree.Popups {
			var fit popupFit
			placed := popup.Placed
			if !placed && canSee {
				if fit, placed = o.fitPopup(ctx, popup.Root); placed {
					fits[popup.Root.Key] = fit
				}
			}
			box := popup.Root.Bounds.Add(fit.shift)
			if !placed {
				owner.doubted = append(owner.doubted, box)
				snap.Degraded = append(snap.Degraded, Degradation{
					Source: "a11y", Window: owner.window.ID, Lasting: true,
					Reason: "an open popup could not be found on screen, so it is known from pixels alone",
				})
				continue
			}

			l := listedPopup(layers, box)
			if l == nil {
				handle := popupHandle + popup.Root.Key
				open[handle] = true
				l = &layer{window: Window{Kind: KindPopup, App: owner.window.App, PID: owner.window.PID, Bounds: box, Handle: handle}}
				popups = slices.Insert(popups, 0, l)
			}
			l.window.Owner, l.guessed = owner.window.ID, !popup.Placed
			if !fit.lost {
				l.parts = append(l.parts, flatten(popup.Root, box, fit.shift)...)
			}
		}
	}

	o.fits = fits

	o.mu.Lock()
	defer o.mu.Unlock()
	if err := o.ids.namePopups(popups, open); err != nil {
		return nil, err
	}
	// Submenus stay in front of their menus, whichever of them the back end lists.
	return append(popups, layers...), nil
}

// listedPopup returns the popup at box if the display server lists it.
func listedPopup(layers []*layer, box Rect) *layer {
	for _, l := range layers {
		if l.window.Kind == KindPopup && box.Share(l.window.Bounds) >= inside && len(l.parts) == 0 {
			return l
		}
	}
	return nil
}

// A popupFit is how far a popup was found to be from the box that its tree guessed.
type popupFit struct {
	guess Rect
	shift Point
	// seen is the last capture that showed most of its labels there.
	seen time.Time
	// lost means that none is there now. It still covers the place, but its items are not offered.
	lost bool
}

// voteTolerance allows for capitals and descenders, which move a word's middle.
const voteTolerance = 4

// A vote is the claim that an item of a popup or window is drawn as a certain text.
type vote struct {
	item *part
	dy   int
	// minDX and maxDX bound the shifts that keep the text inside the item.
	minDX, maxDX int
}

func (v vote) allows(shift Point) bool {
	return v.item != nil && abs(v.dy-shift.Y) <= voteTolerance && v.minDX <= shift.X && shift.X <= v.maxDX
}

// fitPopup finds how far a popup really is from where its tree puts it.
// Wayland tells an application nothing of where its popups went, so the
// popup's labels are sought on screen, first near the guess and then anywhere.
func (o *Observer) fitPopup(ctx context.Context, root *Node) (popupFit, bool) {
	items := slices.DeleteFunc(flatten(root, root.Bounds, Point{}), func(p *part) bool {
		return !p.inView() || p.Role.Container() || gist(p.Name) == ""
	})
	if len(items) == 0 {
		return popupFit{}, false
	}
	f := o.screen.frameOf(root.Bounds)
	votesIn := func(areas ...Rect) []vote {
		patches := slices.DeleteFunc(slices.Clone(o.reader.patches[f.Monitor]), func(p Patch) bool {
			return !slices.ContainsFunc(areas, f.ToDesktop(p.Box).Overlaps)
		})
		seen, _ := o.reader.read(ctx, f, patches) // the main reading reports a failure
		return votesFor(items, linesOf(f, seen))
	}
	elect := func(votes []vote) (popupFit, bool) {
		best, count := tally(votes)
		if 2*count <= len(items) && count < 3 {
			return popupFit{}, false
		}
		dx := bestEdges(f, root.Bounds.Add(Point{Y: best.dy}), best.minDX, best.maxDX)
		return popupFit{guess: root.Bounds, shift: Point{X: dx, Y: best.dy}, seen: o.screen.captured}, true
	}

	known, found := o.fits[root.Key]
	if !found || known.guess != root.Bounds {
		if fit, ok := elect(votesIn(root.Bounds.Grow(2 * labelGapAbove))); ok {
			return fit, true
		}
		return elect(votesIn(f.Monitor.Bounds))
	}

	place := root.Bounds.Add(known.shift)
	votes := votesIn(place)
	best, count := tally(votes)
	if 2*count > len(items) && best.allows(known.shift) {
		return popupFit{guess: known.guess, shift: known.shift, seen: o.screen.captured}, true
	}
	// GTK 4 draws a menu once where it asked for it, and then where it fits.
	votes = votesIn(append(o.screen.dirty(known.seen), place)...)
	if best, _ = tally(votes); !best.allows(known.shift) {
		if fit, ok := elect(votes); ok {
			return fit, true
		}
	}
	// A highlight can make one label hard to read, but not all of several.
	known.lost = len(items) > 1 && !slices.ContainsFunc(votes, func(v vote) bool { return v.allows(known.shift) })
	return known, true
}

// linesOf returns the name and the box of each sighting.
func linesOf(f Frame, seen []Sighting) []Element {
	lines := make([]Element, len(seen))
	for i, s := range seen {
		lines[i] = Element{Name: s.Text, Bounds: f.ToDesktop(s.Box)}
	}
	return lines
}

func votesFor(items []*part, seen []Element) []vote {
	const slack = 3
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = gist(item.Name)
	}
	var votes []vote
	for _, s := range seen {
		text, box := gist(s.Name), s.Bounds
		for i, item := range items {
			// A shortcut may follow the label, on screen or in the name.
			name := names[i]
			shortcut := len(name) > 2 && strings.HasPrefix(text, name) || len(text) > 3 && strings.HasPrefix(name, text)
			if (text == name || shortcut) && box.Width() <= item.Bounds.Width()+2*slack {
				votes = append(votes, vote{
					item: item, dy: box.Center().Y - item.Bounds.Center().Y,
					minDX: box.Right - item.Bounds.Right - slack, maxDX: box.Left - item.Bounds.Left + slack,
				})
			}
		}
	}
	return votes
}

// tally returns the shift that most items agree on, the smallest of equals,
// and how many they are.
func tally(votes []vote) (best vote, count int) {
	distance := func(v vote) int { return abs(v.dy) + max(v.minDX, -v.maxDX, 0) }
	for _, lead := range votes {
		agreed, sum := lead, 0
		voters := map[*part]bool{}
		for _, v := range votes {
			if !voters[v.item] && abs(v.dy-lead.dy) <= voteTolerance && v.minDX <= agreed.maxDX && agreed.minDX <= v.maxDX {
				voters[v.item] = true
				sum += v.dy
				agreed.minDX, agreed.maxDX = max(agreed.minDX, v.minDX), min(agreed.maxDX, v.maxDX)
			}
		}
		agreed.dy = sum / len(voters)
		if len(voters) > count || len(voters) == count && distance(agreed) < distance(best) {
			best, count = agreed, len(voters)
		}
	}
	return best, count
}

// bestEdges returns the sideways shift, between from and to, that lays the
// sides of box on drawn edges. Without such edges it keeps labels near the left.
func bestEdges(f Frame, box Rect, from, to int) int {
	const usualIndent = 24
	best, bestScore := max(from, to-usualIndent), 0.5
	for dx := to; dx >= from; dx-- {
		if score := (edgeAt(f, box.Left+dx, box) + edgeAt(f, box.Right+dx, box)) / 2; score > bestScore {
			best, bestScore = dx, score
		}
	}
	return best
}

// edgeAt returns the share of the rows of box in which brightness steps at x.
func edgeAt(f Frame, x int, box Rect) float64 {
	const step, green = 6, 1
	column := f.ToPixels(Rect{x - 1, box.Top, x + 1, box.Bottom})
	if column == (image.Rectangle{}) || column.Dx() < 2 {
		return 0
	}
	steps := 0
	for y := column.Min.Y; y < column.Max.Y; y++ {
		row := f.Pixels.Row(y, column.Min.X, column.Max.X)
		if abs(int(row[green])-int(row[len(row)-4+green])) >= step {
			steps++
		}
	}
	return float64(steps) / float64(column.Dy())
}
