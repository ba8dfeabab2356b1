package imaging

import (
	"image"
	"slices"
)

// xHeight returns the height of the small letters in a line, or 0 if it has no
// word to tell by. One of even height tells nothing, as it may be all digits or capitals.
func (p *page) xHeight(line image.Rectangle) int {
	if line.Dx() < p.Px(18) {
		return 0
	}
	steps := func(y int, box image.Rectangle, each func(x, step int)) {
		row := p.gray.Pix[p.gray.PixOffset(box.Min.X, y):][:box.Dx()]
		for x := 1; x < len(row); x++ {
			each(x, distance(row[x], row[x-1]))
		}
	}
	// The start of a long line tells as much as all of it.
	line.Max.X = min(line.Max.X, line.Min.X+10*line.Dy())
	peaks := make([]uint8, line.Dx())
	for y := line.Min.Y; y < line.Max.Y; y++ {
		steps(y, line, func(x, step int) { peaks[x] = max(peaks[x], uint8(step)) })
	}
	// Icons stand further apart than letters.
	words := spans(peaks, inkEdge, max(line.Dy()/4, 3))
	if words == nil {
		return 0
	}
	longest := slices.MaxFunc(words, func(a, b [2]int) int { return a[1] - a[0] - b[1] + b[0] })
	word := image.Rect(line.Min.X+longest[0], line.Min.Y, line.Min.X+longest[1], line.Max.Y)
	busy := make([]int, word.Dy())
	for y := range busy {
		steps(word.Min.Y+y, word, func(_, step int) { busy[y] += step })
	}
	most, height, inked := slices.Max(busy), 0, 0
	for _, sum := range busy {
		if 2*sum >= most {
			height++
		}
		if sum >= 2*inkEdge {
			inked++
		}
	}
	if 5*height > 4*inked {
		return 0
	}
	// Three letters are about three times as wide as tall, and have five strokes of two sides each.
	if height < p.Px(5) || 5*height < 2*line.Dy() || 2*word.Dx() < 5*height || most < 7*int(slices.Max(peaks[longest[0]:longest[1]])) {
		return 0
	}
	return height
}
