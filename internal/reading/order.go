// Package reading puts text from the screen in reading order, and searches it.
package reading

import (
	"cmp"
	"slices"
	"strings"

	"saccade/observe"
)

const (
	// proseWords is the mean number of words in a line from which a column is prose.
	proseWords = 4
	// tableShare is the share of a column that must line up with its neighbour in a table.
	tableShare = 0.7
)

// A Block is a piece of text that stays together.
type Block struct {
	// ID is that of its element, if it has one.
	ID     string
	Text   string
	Bounds observe.Rect
	// Inner, if set, stands in for Text: the content of a scrolling area, which
	// may reach beyond Bounds.
	Inner []Block
}

// A Line is blocks that are read from left to right.
type Line []Block

// Order arranges blocks as a person reads them: columns one after the other,
// but tables and forms row by row.
func Order(blocks []Block) (lines []Line) {
	if len(blocks) == 1 && blocks[0].Inner != nil {
		return Order(blocks[0].Inner)
	}
	bands := split(blocks, vertical)
	if len(bands) == 1 {
		return orderBand(bands[0])
	}
	for len(bands) > 0 {
		// Take as many bands as have a gutter in common.
		n, group := 1, slices.Clone(bands[0])
		for shadow := shadows(group); n < len(bands); n++ {
			if shadow = shadows(append(shadow, bands[n]...)); len(shadow) < 2 {
				break
			}
			group = append(group, bands[n]...)
		}
		parts := bands[:n]
		if sides := columns(group); n > 1 && len(sides) > 1 {
			parts = sides
		}
		for _, part := range parts {
			lines = append(lines, Order(part)...)
		}
		bands = bands[n:]
	}
	return lines
}

// orderBand arranges blocks that no horizontal gap parts.
func orderBand(band []Block) (lines []Line) {
	if len(band) > 1 && slices.ContainsFunc(band, func(b Block) bool { return !sameRow(b, band[0]) || !b.oneLine() }) {
		parts := columns(band)
		if len(parts) == 1 {
			return rows(band)
		}
		for _, part := range parts {
			lines = append(lines, Order(part)...)
		}
		return lines
	}
	return []Line{sorted(band, horizontal)}
}

// rows arranges blocks that no gap parts.
func rows(blocks []Block) (lines []Line) {
	for rest := sorted(blocks, vertical); len(rest) > 0; {
		if !rest[0].oneLine() {
			lines, rest = append(lines, Order(rest[:1])...), rest[1:]
			continue
		}
		n := 1
		for n < len(rest) && rest[n].oneLine() && sameRow(rest[0], rest[n]) {
			n++
		}
		lines, rest = append(lines, sorted(rest[:n], horizontal)), rest[n:]
	}
	return lines
}

// columns parts blocks at each gutter that does not run through a table.
func columns(blocks []Block) (parts [][]Block) {
	strips := split(blocks, horizontal)
	for i, strip := range strips {
		if i > 0 && tabular(parts[len(parts)-1], strip) && (!prose(strips[i-1]) || !prose(strip)) {
			parts[len(parts)-1] = slices.Concat(parts[len(parts)-1], strip)
		} else {
			parts = append(parts, strip)
		}
	}
	return parts
}

// tabular reports whether most of either column lines up with the other.
func tabular(a, b []Block) bool { return linesUp(a, b) || linesUp(b, a) }

func linesUp(a, b []Block) bool {
	middles := map[int]bool{}
	for _, block := range b {
		if block.oneLine() {
			middles[block.Bounds.Center().Y] = true
		}
	}
	aligned := 0
	for _, block := range a {
		y, slack := block.Bounds.Center().Y, min(block.Bounds.Height()/4, 8)
		for d := -slack; d <= slack && block.oneLine(); d++ {
			if middles[y+d] {
				aligned++
				break
			}
		}
	}
	return float64(aligned) >= tableShare*float64(len(a))
}

func prose(column []Block) bool {
	words := 0
	for _, b := range column {
		words += len(strings.Fields(b.Text))
	}
	return len(column) > 1 && words >= proseWords*len(column)
}

func (b Block) oneLine() bool { return b.Inner == nil && !strings.Contains(b.Text, "\n") }

func sameRow(a, b Block) bool {
	apart := a.Bounds.Center().Y - b.Bounds.Center().Y
	return 2*max(apart, -apart) <= min(a.Bounds.Height(), b.Bounds.Height())
}

// An axis gives a box's extent in one direction.
type axis func(observe.Rect) (from, to int)

func horizontal(r observe.Rect) (from, to int) { return r.Left, r.Right }

// vertical leaves a little out, since the boxes of neighbouring lines can overlap.
func vertical(r observe.Rect) (from, to int) {
	trim := min(r.Height()/5, 3)
	return r.Top + trim, r.Bottom - trim
}

func sorted(blocks []Block, along axis) []Block {
	return slices.SortedStableFunc(slices.Values(blocks), func(a, b Block) int {
		fromA, _ := along(a.Bounds)
		fromB, _ := along(b.Bounds)
		return cmp.Compare(fromA, fromB)
	})
}

// split parts blocks at every gap along the axis.
func split(blocks []Block, along axis) (parts [][]Block) {
	reach := 0
	for i, b := range sorted(blocks, along) {
		from, to := along(b.Bounds)
		if i == 0 || from >= reach {
			parts, reach = append(parts, nil), to
		}
		parts[len(parts)-1], reach = append(parts[len(parts)-1], b), max(reach, to)
	}
	return parts
}

// shadows returns one empty block for each strip between gutters.
func shadows(blocks []Block) (strips []Block) {
	for _, strip := range split(blocks, horizontal) {
		var all observe.Rect
		for _, b := range strip {
			all = all.Union(b.Bounds)
		}
		strips = append(strips, Block{Bounds: all})
	}
	return strips
}
