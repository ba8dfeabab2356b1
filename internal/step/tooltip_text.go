package step

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// tallestTooltip is the height past which it is rather a menu or a panel, in pixels.
const tallestTooltip = 100

// noteTooltip returns the text beside m that the latest look has and bare's
// baseline lacks, and tells the verifier of it. It may instead be where the last
// tooltip was, since Qt 5 cannot move one on Wayland.
func (s *Stage) noteTooltip(ctx context.Context, bare *verify.Watch, snap *observe.Snapshot, m locate.Match, last observe.Rect) tooltip {
	tip := s.tooltipNear(ctx, bare, snap, m, m.Point)
	if tip.line == "" && !last.Empty() {
		tip = s.tooltipNear(ctx, bare, snap, m, last.Origin())
	}
	if tip.line != "" && tip.box.Height() <= tallestTooltip {
		bare.NoteTooltip(tip.box)
	}
	return tip
}

func (s *Stage) tooltipNear(ctx context.Context, bare *verify.Watch, snap *observe.Snapshot, m locate.Match, p observe.Point) tooltip {
	const highlight, widest, border = 4, 2000, 2
	band := observe.Rect{Left: p.X - widest, Top: p.Y - 2*tallestTooltip, Right: p.X + widest, Bottom: p.Y + 2*tallestTooltip}
	read := func(area observe.Rect, prepare func(observe.Frame)) tooltip {
		frames := s.Observer.Frames()
		for _, frame := range frames {
			prepare(frame)
			levelShadows(frame, area)
		}
		return nearestText(s.linesIn(ctx, snap, frames, area, func(box observe.Rect) bool {
			return box.Share(m.Bounds.Grow(highlight)) < 0.5 && bare.Reshaped(box)
		}), p)
	}
	// A border that runs into other ink hides the text in it, or joins it to what lies beside.
	for _, box := range bare.Overlays(band, observe.Point{X: 16, Y: 16}) {
		if inside := box.Grow(-border); gapTo(box, p) <= tooltipReach && !m.Point.In(box) {
			tip := read(inside.Grow(tooltipMargin), func(frame observe.Frame) { isolate(frame, inside) })
			if tip.line != "" && inside.Left < tip.box.Left && tip.box.Right < inside.Right { // or it may have been cut
				return tip
			}
		}
	}
	return read(band, func(observe.Frame) {})
}

// isolate paints the surroundings of box in the colour of its corner.
func isolate(frame observe.Frame, box observe.Rect) {
	inside, all := frame.ToPixels(box), frame.ToPixels(box.Grow(2*tooltipMargin))
	if inside.Empty() {
		return
	}
	ground := slices.Repeat(frame.Pixels.Row(inside.Min.Y, inside.Min.X, inside.Min.X+1), all.Dx())
	for y := all.Min.Y; y < all.Max.Y; y++ {
		if y < inside.Min.Y || y >= inside.Max.Y {
			copy(frame.Pixels.Row(y, all.Min.X, all.Max.X), ground)
			continue
		}
		copy(frame.Pixels.Row(y, all.Min.X, inside.Min.X), ground)
		copy(frame.Pixels.Row(y, inside.Max.X, all.Max.X), ground)
	}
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
	lines = slices.DeleteFunc(slices.Clone(lines), func(line observe.Element) bool { return !tip.box.Contains(line.Bounds) })
	slices.SortFunc(lines, func(a, b observe.Element) int { return cmp.Compare(a.Bounds.Left, b.Bounds.Left) })
	for len(lines) > 0 {
		top := slices.MinFunc(lines, func(a, b observe.Element) int { return a.Bounds.Top - b.Bounds.Top }).Bounds.Top
		inRow := func(line observe.Element) bool { return line.Bounds.Top <= top+line.Bounds.Height()/2 }
		for _, line := range lines {
			if inRow(line) {
				tip.text = strings.TrimSpace(tip.text + " " + line.Name)
			}
		}
		tip.line, lines = cmp.Or(tip.line, tip.text), slices.DeleteFunc(lines, inRow)
	}
	return tip
}

func gapTo(box observe.Rect, p observe.Point) int {
	return max(box.Left-p.X, p.X-box.Right, 0) + max(box.Top-p.Y, p.Y-box.Bottom, 0)
}
