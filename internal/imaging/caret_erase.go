package imaging

import "image"

const (
	// caretEdge is the least step of brightness from a caret to the face of its field.
	caretEdge = 90
	// In logical pixels: the shortest and tallest caret, the most room between it and a border, and how far that border runs on.
	minCaretHeight, maxCaretHeight, caretRoom, borderRun = 13, 40, 4, 14
)

// eraseCarets removes from g each caret that comes close to the top and the bottom of its field.
// It would pass for a part of the border, and so would the letters that it touches.
func eraseCarets(g *image.Gray, scale Scale) {
	s := caretScan{g.Pix, g.Stride, g.Rect.Dx(), g.Rect.Dy(), scale}
	margin := s.Px(2) + 1
	// Each caret has a row that letters leave free, at one end or the other.
	for y := 0; y < s.height; y += max(s.Px(3), 1) {
		row := s.pix[y*s.stride:][:s.width]
		for x := margin; x < s.width-2*margin; x++ {
			if distance(row[x], row[x-1]) < caretEdge {
				continue
			}
			end := x + 1
			for end < x+s.Px(2) && row[end] == row[x] {
				end++
			}
			face := row[end]
			if face != row[x-1] || face != row[end+1] {
				continue
			}
			if bar := s.barThrough(x, end, y, face); bar.Dy() >= s.Px(minCaretHeight) && bar.Dy() <= s.Px(maxCaretHeight) && s.fillsField(bar, row[x], face) {
				s.erase(bar, face)
			}
		}
	}
}

// A caretScan is a picture whose corner is at 0,0.
type caretScan struct {
	pix                   []uint8
	stride, width, height int
	Scale
}

func (s caretScan) at(x, y int) uint8 { return s.pix[y*s.stride+x] }

// barThrough returns the bar of one shade that has the columns from left up to right in row y.
// Qt's caret inverts a letter that it crosses, so it goes on through whatever is not bare face.
func (s caretScan) barThrough(left, right, y int, face uint8) image.Rectangle {
	shade := s.at(left, y)
	last := func(step int) int {
		end := y
		for at := y + step; at >= 0 && at < s.height && (at-end)*step <= s.Px(minCaretHeight) && (at-y)*step <= s.Px(maxCaretHeight); at += step {
			before, after := s.at(left-1, at), s.at(right, at)
			switch {
			case before != face && before == after && before == s.at(left-2, at) && before == s.at(right+1, at):
				// A border, or the glow inside one, which a caret may be drawn over.
				if at != end+step || distance(s.at(left, at), before) < caretEdge {
					return end
				}
				end = at
			case s.at(left, at) == shade:
				end = at
			case before == face && after == face:
				return end
			}
		}
		return end
	}
	return image.Rect(left, last(-1), right, last(1)+1)
}

// fillsField reports whether borders run close over and under bar, and one so close that their edges meet.
// The line between two cells touches both, and is no stronger than they are.
func (s caretScan) fillsField(bar image.Rectangle, shade, face uint8) bool {
	above, top := s.borderFrom(bar, bar.Min.Y-1, -1, face)
	below, bottom := s.borderFrom(bar, bar.Max.Y, 1, face)
	if above < 0 || below < 0 || min(above, below) > 1 {
		return false
	}
	return above+below > 0 || distance(shade, face) >= max(distance(top, face), distance(bottom, face))+inkEdge
}

// borderFrom returns after how many rows from y a level line crosses the columns of bar, or -1, and the line's shade.
func (s caretScan) borderFrom(bar image.Rectangle, y, step int, face uint8) (rows int, shade uint8) {
	for ; rows <= s.Px(caretRoom) && y >= 0 && y < s.height; rows, y = rows+1, y+step {
		if shade = s.at(bar.Min.X, y); distance(shade, face) < faintEdge {
			continue
		}
		from, to := bar.Min.X, bar.Max.X
		for from > 0 && bar.Min.X-from < s.Px(borderRun) && s.at(from-1, y) == shade {
			from--
		}
		for to < s.width && to-bar.Max.X < s.Px(borderRun) && s.at(to, y) == shade {
			to++
		}
		if bar.Min.X-from >= s.Px(2) && to-bar.Max.X >= s.Px(2) && to-from > s.Px(borderRun+6) {
			return rows, shade
		}
		break
	}
	return -1, 0
}

// erase keeps a stroke that runs through bar.
func (s caretScan) erase(bar image.Rectangle, face uint8) {
	for y := bar.Min.Y; y < bar.Max.Y; y++ {
		shade, after := s.at(bar.Min.X-1, y), s.at(bar.Max.X, y)
		if distance(after, face) < distance(shade, face) {
			shade = after
		}
		for x := bar.Min.X; x < bar.Max.X; x++ {
			s.pix[y*s.stride+x] = shade
		}
	}
}
