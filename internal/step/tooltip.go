package step

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"saccade/internal/delay"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

const (
	// tooltipTime covers the delay of a tooltip: 500 ms in GTK and Chromium, 700 in Qt.
	tooltipTime = 1100 * time.Millisecond
	// tooltipReach is how far from the pointer one opens, in pixels.
	tooltipReach = 80
	// tooltipMargin is the padding around its text.
	tooltipMargin = 16
)

// shortcut matches the keys at the end of a tooltip. OCR often misreads the l of Ctrl.
var shortcut = regexp.MustCompile(`(?i)\s+(\(?(ctr\S|strg|alt|shift|super|meta) ?\+.*|\(?F\d\d?\)?)$`)

// A tooltip is the text that hovering has brought up. It is zero for none.
type tooltip struct {
	// line is its first line, and box holds all of them.
	line string
	box  observe.Rect
}

func (t tooltip) title() string { return shortcut.ReplaceAllString(t.line, "") }

// A tooltipReader hovers over icons. It takes only Minimal looks, so that what
// a tooltip covers for a moment keeps its id.
type tooltipReader struct {
	*Stage
	// snap is the look before the first hover, and bare watches from it.
	snap *observe.Snapshot
	bare *verify.Watch
	// showing is what the last hover left on screen.
	showing tooltip
	// displaced means that the icons may no longer be where they were.
	displaced bool
}

// read puts the pointer on an icon and waits for its tooltip.
func (r *tooltipReader) read(ctx context.Context, icon locate.Match) (tooltip, error) {
	// GTK 3 may spend one motion on ending the last tooltip, and merges those of one frame.
	if err := r.arrive(ctx, icon.Point.Sub(observe.Point{Y: 1}), icon.Window.Bounds); err != nil {
		return tooltip{}, err
	}
	r.Verifier.Sync(ctx, r.snap, icon.Window, time.Now().Add(tooltipTime))
	if err := delay.For(ctx, stillTime); err != nil {
		return tooltip{}, err
	}
	if err := r.Hands.MoveTo(ctx, icon.Point); err != nil {
		return tooltip{}, err
	}
	left := r.showing // it stays for a moment, or for good if the application hangs
	near, stirred, examined := icon.Bounds.Grow(tooltipReach), time.Now(), time.Time{}
	seen := stirred
	_, fresh, err := r.until(ctx, observe.Minimal, tooltipTime, func(now *observe.Snapshot) bool {
		if front, _ := now.FocusedWindow(); front.ID != icon.Window.ID || !icon.Window.Inferred && front.Bounds != icon.Window.Bounds {
			r.displaced, r.showing = true, tooltip{}
			return true
		}
		if slices.ContainsFunc(r.Observer.Damage(seen), func(d observe.Damage) bool { return d.Bounds.Overlaps(near) || d.Bounds.Overlaps(left.box) }) {
			stirred = now.Taken
		}
		if seen = now.Taken; !examined.Before(stirred) || seen.Sub(stirred) < stillTime {
			return false
		}
		examined, r.showing = stirred, r.noteTooltip(ctx, r.bare, r.snap, icon, left.box)
		return r.showing.line != "" && r.showing != left
	})
	if err == nil && !fresh && examined.Before(stirred) {
		r.showing = r.noteTooltip(ctx, r.bare, r.snap, icon, left.box)
	}
	return r.showing, err
}

// noteTooltip returns the text beside m that the latest look has and bare's
// baseline lacks, and tells the verifier of it. It may instead be where the last
// tooltip was, since Qt 5 cannot move one on Wayland.
func (s *Stage) noteTooltip(ctx context.Context, bare *verify.Watch, snap *observe.Snapshot, m locate.Match, last observe.Rect) tooltip {
	const highlight, widest, tallest = 4, 2000, 200
	band := observe.Rect{Left: m.Point.X - widest, Top: m.Point.Y - tallest, Right: m.Point.X + widest, Bottom: m.Point.Y + tallest}
	frames := s.Observer.Frames()
	for _, frame := range frames {
		levelShadows(frame, band)
	}
	lines := onlyText(s.sightingsIn(ctx, snap, frames, band, func(box observe.Rect) bool {
		return box.Share(m.Bounds.Grow(highlight)) < 0.5 && bare.Reshaped(box)
	}))
	tip := nearestText(lines, m.Point)
	if tip.line == "" && !last.Empty() {
		tip = nearestText(lines, last.Origin())
	}
	if tip.line != "" && tip.box.Height() <= tallest/2 { // more is a menu or a panel
		bare.NoteTooltip(tip.box)
	}
	return tip
}

// levelShadows makes all that is dark in area one shade. GTK's tooltips are
// black, and let through a fifth of what lies under them.
func levelShadows(frame observe.Frame, area observe.Rect) {
	const shade = 56
	pixels := frame.ToPixels(area)
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		row := frame.Pixels.Row(y, pixels.Min.X, pixels.Max.X)
		for i, v := range row {
			row[i] = max(v, shade)
		}
	}
}

// nearestText returns the block of lines that is nearest to the pointer, if it is within reach.
func nearestText(lines []observe.Element, pointer observe.Point) (tip tooltip) {
	if len(lines) == 0 {
		return tip
	}
	first := slices.MinFunc(lines, func(a, b observe.Element) int { return gapTo(a.Bounds, pointer) - gapTo(b.Bounds, pointer) })
	if gapTo(first.Bounds, pointer) > tooltipReach {
		return tip
	}
	tip.box = first.Bounds
	for range lines {
		for _, line := range lines {
			if line.Bounds.Grow(2 * line.Bounds.Height()).Overlaps(tip.box) {
				tip.box = tip.box.Union(line.Bounds)
			}
		}
	}
	lines = slices.DeleteFunc(slices.Clone(lines), func(line observe.Element) bool {
		return !tip.box.Contains(line.Bounds) || line.Bounds.Top > tip.box.Top+line.Bounds.Height()/2
	})
	slices.SortFunc(lines, func(a, b observe.Element) int { return cmp.Compare(a.Bounds.Left, b.Bounds.Left) })
	for _, line := range lines {
		tip.line = strings.TrimSpace(tip.line + " " + line.Name)
	}
	return tip
}

func gapTo(box observe.Rect, p observe.Point) int {
	return max(box.Left-p.X, p.X-box.Right, 0) + max(box.Top-p.Y, p.Y-box.Bottom, 0)
}

// moveOff puts the pointer on a part of a window that shows and is clear of box, if there is one.
func (s *Stage) moveOff(ctx context.Context, snap *observe.Snapshot, box observe.Rect, w observe.Window) error {
	window := cmp.Or(w.Bounds, box.Grow(tooltipReach))
	for _, eighths := range []observe.Point{{X: 4, Y: 4}, {X: 1, Y: 6}, {X: 7, Y: 6}, {X: 1, Y: 1}, {X: 7, Y: 1}} {
		away := window.Origin().Add(observe.Point{X: window.Width() * eighths.X / 8, Y: window.Height() * eighths.Y / 8})
		front, _ := snap.WindowAt(away)
		if front.ID == w.ID && snap.Screen.Shows(away) && !away.In(box.Grow(tooltipMargin)) && s.Fence.checkPoint(ctx, away) == nil {
			return s.arrive(ctx, away, window)
		}
	}
	return nil
}

// leave takes the pointer away from an icon, and reports whether the tooltip went.
func (r *tooltipReader) leave(ctx context.Context, icon locate.Match) (gone bool, err error) {
	if err := r.moveOff(ctx, r.snap, icon.Bounds.Union(r.showing.box), icon.Window); err != nil {
		return false, err
	}
	_, gone, err = r.until(ctx, observe.Minimal, tooltipTime, func(*observe.Snapshot) bool { return !r.bare.Reshaped(r.showing.box) })
	r.showing = tooltip{}
	return gone, err
}
