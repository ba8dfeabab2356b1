package imaging

import (
	"image"
	"slices"
)

// partAtBars cuts a line where the sides of tabs or cells stand in it, as tall as it is and clear above its letters.
// One such bar may be a caret, and is left to the reader.
func (p *page) partAtBars(line image.Rectangle) (parts []image.Rectangle) {
	whole := []image.Rectangle{line}
	if line.Dy() < p.Px(16) || line.Dy() > p.Px(32) || line.Dx() < 4*line.Dy() {
		return whole
	}
	ground := p.shadeAround(line)
	inked := func(x, y int) bool { return distance(p.gray.GrayAt(x, y).Y, ground) >= inkEdge }
	barred := make([]uint8, line.Dx())
	for x := range barred {
		y := line.Min.Y + p.Px(2)
		for y < line.Max.Y && inked(line.Min.X+x, y) {
			y++
		}
		if y >= line.Max.Y-p.Px(1) {
			barred[x] = 1
		}
	}
	bars := spans(barred, 1, p.Px(2))
	if len(bars) < 2 || slices.ContainsFunc(bars, func(bar [2]int) bool { return bar[1]-bar[0] > p.Px(3) }) {
		return whole
	}
	start, raised := line.Min.X, 0
	for _, bar := range append(bars, [2]int{line.Dx() + p.Px(2), 0}) {
		var ink image.Rectangle
		for y := line.Min.Y; y < line.Max.Y; y++ {
			for x := start; x < line.Min.X+bar[0]-p.Px(2); x++ {
				if inked(x, y) {
					ink = ink.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
		if start = line.Min.X + bar[1] + p.Px(1); ink.Empty() {
			continue
		}
		if ink.Min.Y < line.Min.Y+p.Px(3) {
			return whole
		}
		if ink.Max.Y < line.Max.Y && ink.Dx() >= line.Dy()/2 { // the stem of a letter would end on their baseline
			raised++
		}
		parts = append(parts, ink.Inset(-1).Intersect(line))
	}
	if 2*raised <= len(parts) {
		return whole
	}
	return parts
}
