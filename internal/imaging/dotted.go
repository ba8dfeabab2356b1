package imaging

import "image"

// minDots is the fewest dots and gaps that make a dotted line.
const minDots = 9

// eraseDotted removes from g the lines of single dots that ring what has the
// focus. They touch its letters, or join it to its border.
func eraseDotted(g *image.Gray, scale Scale) {
	for dot := 1; dot <= scale.Px(1); dot++ {
		rows := dottedScan{g.Pix, 1, g.Stride, g.Rect.Dx(), g.Rect.Dy(), dot}
		columns := dottedScan{g.Pix, g.Stride, 1, g.Rect.Dy(), g.Rect.Dx(), dot}
		// Both are found before either is erased, as they meet at the corners.
		level, upright := rows.find(), columns.find()
		rows.erase(level)
		columns.erase(upright)
	}
}

// A dottedScan looks along the rows of a picture, or its columns, for dots of one size.
type dottedScan struct {
	pix                []uint8
	along, across      int // steps in pix
	length, lines, dot int
}

// A dottedLine is a stretch of a row or column, and the shade of its gaps.
type dottedLine struct {
	line, from, to int
	ground         uint8
}

func (s dottedScan) at(line, i int) uint8 { return s.pix[line*s.across+i*s.along] }

func (s dottedScan) alternates(line, i int) bool {
	return i >= 0 && i+2*s.dot < s.length && distance(s.at(line, i), s.at(line, i+s.dot)) >= inkEdge && s.at(line, i) == s.at(line, i+2*s.dot)
}

func (s dottedScan) find() (found []dottedLine) {
	step := (minDots - 2) * s.dot
	for i := 0; i < s.length; i += step {
		for line := range s.lines {
			if !s.alternates(line, i) {
				continue
			}
			from, to := i, i
			for from > i-step && s.alternates(line, from-1) {
				from--
			}
			if from == i-step {
				continue // it was found from there
			}
			for s.alternates(line, to) {
				to++
			}
			if to += 2 * s.dot; to-from >= minDots*s.dot {
				if ground, ok := s.groundOf(line, from, to); ok {
					found = append(found, dottedLine{line, from, to, ground})
				}
			}
		}
	}
	return found
}

// groundOf returns which of the two shades of a stretch also lies beside it. It
// is no line if more stripes do, as in a stippled surface or the stems of an m.
func (s dottedScan) groundOf(line, from, to int) (ground uint8, ok bool) {
	first, second, lead := s.at(line, from), s.at(line, from+s.dot), 0
	for _, beside := range []int{line - s.dot, line + s.dot} {
		if beside < 0 || beside >= s.lines {
			continue
		}
		stripes := 0
		for i := from; i < to; i++ {
			if s.alternates(beside, i) {
				stripes++
			}
			switch s.at(beside, i) {
			case first:
				lead++
			case second:
				lead--
			}
		}
		if 2*stripes > to-from {
			return 0, false
		}
	}
	if lead < 0 {
		return second, true
	}
	return first, true
}

func (s dottedScan) erase(lines []dottedLine) {
	for _, l := range lines {
		for i := l.from; i < l.to; i++ {
			s.pix[l.line*s.across+i*s.along] = l.ground
		}
	}
}
