package sheet

import (
	"image"
	"slices"
)

const (
	fewestColumns, fewestRows = 3, 3
	// usualCapital is the height of a header's letter at a unit of 1.
	usualCapital = 10
	// The limits of the strip of row numbers, in units.
	narrowestStrip, widestStrip = 14, 90
)

func findHeaders(p Picture, area image.Rectangle, labels []Label, read Reader) (*Sheet, error) {
	for _, letters := range rowsOfLetters(labels) {
		s := &Sheet{unit: float64(letters.Dy()) / usualCapital}
		if found, err := s.measure(p, area, letters, read); found || err != nil {
			return s, err
		}
	}
	return nil, nil
}

// rowsOfLetters returns the box of each row of labels in which some follow each other as columns do.
func rowsOfLetters(labels []Label) (rows []image.Rectangle) {
	labels = slices.DeleteFunc(slices.Clone(labels), func(l Label) bool { return columnNumber(l.Text) == 0 })
	slices.SortFunc(labels, func(a, b Label) int { return a.Box.Min.X - b.Box.Min.X })
	for len(labels) > 0 {
		var tops, bottoms []int
		last, middle := labels[0], (labels[0].Box.Min.Y+labels[0].Box.Max.Y)/2
		span := last.Box
		labels = slices.DeleteFunc(labels, func(l Label) bool {
			if l.Box.Min.Y > middle || l.Box.Max.Y <= middle {
				return false
			}
			if step := columnNumber(l.Text) - columnNumber(last.Text); step == 1 || step == 2 {
				tops, bottoms = append(tops, l.Box.Min.Y, last.Box.Min.Y), append(bottoms, l.Box.Max.Y, last.Box.Max.Y)
			}
			last, span = l, span.Union(l.Box)
			return true
		})
		if len(tops) > 0 {
			slices.Sort(tops)
			slices.Sort(bottoms)
			rows = append(rows, image.Rect(span.Min.X, tops[len(tops)/2], span.Max.X, bottoms[(len(bottoms)-1)/2]))
		}
	}
	return rows
}

// measure fills in the columns and rows, if letters are in the headers of a sheet.
func (s *Sheet) measure(p Picture, area, letters image.Rectangle, read Reader) (found bool, err error) {
	margin := s.px(2)
	top, bottom := letters.Min.Y-margin, letters.Max.Y+margin
	sides := p.divisions(upright, area.Min.X+margin, area.Max.X-margin, top, bottom, s.px(4))
	sides = slices.DeleteFunc(sides, func(x int) bool { // the stem of a J that goes below the line
		steps := func(y int) bool { return len(p.divisions(upright, x-margin, x+margin+1, y, y+1, 1)) > 0 }
		return !steps(top) && !steps(bottom+margin)
	})
	if len(sides) < fewestColumns {
		return false, nil
	}
	sides = slices.Concat([]int{area.Min.X}, sides, []int{area.Max.X})
	header := func(from, to int) image.Rectangle {
		return image.Rect(from, top-margin, to, bottom+margin).Intersect(area)
	}
	if s.Columns, err = s.readBands(p, sides, header, read, columnNumber); len(s.Columns) < fewestColumns {
		return false, err
	}

	right := s.Columns[0].From
	left := sides[max(slices.Index(sides, right)-1, 0)]
	if left == area.Min.X || right-left > s.px(widestStrip) { // the corner has no side of its own
		left = s.sideOfStrip(p, max(left, right-s.px(widestStrip)), right, bottom, area.Max.Y)
	}
	if right-left < s.px(narrowestStrip) {
		return false, nil
	}
	sides = p.divisions(level, letters.Max.Y+1, area.Max.Y, left+(right-left)/3, right-s.px(3), s.px(3))
	if len(sides) <= fewestRows || sides[0] > letters.Max.Y+2*letters.Dy() {
		return false, nil
	}
	header = func(from, to int) image.Rectangle { return image.Rect(left, from, right, to) }
	if s.Rows, err = s.readBands(p, sides, header, read, rowNumber); len(s.Rows) < fewestRows {
		return false, err
	}
	s.stopAtScrollBars(p)
	s.Letters = image.Rect(right, top-margin, s.Columns[len(s.Columns)-1].To, sides[0])
	s.Numbers = image.Rect(left, sides[0], right, s.Rows[len(s.Rows)-1].To)
	return s.hasHeadersAlike(p), nil
}

// stopAtScrollBars shortens the last column and row, whose headers may run on beside a scroll bar.
func (s *Sheet) stopAtScrollBars(p Picture) {
	body := s.Body()
	shorten := func(a axis, last *Band, from, to int) {
		eighth := (to - from) / 8
		if sides := p.divisions(a, last.From+s.px(usualCapital), last.To-s.px(3), from+eighth, to-eighth, s.px(3)); len(sides) > 0 {
			last.To = sides[0]
		}
	}
	shorten(upright, &s.Columns[len(s.Columns)-1], body.Min.Y, body.Max.Y)
	shorten(level, &s.Rows[len(s.Rows)-1], body.Min.X, body.Max.X)
}

// sideOfStrip returns the last edge before right that runs down beside the first rows, or else left.
func (s *Sheet) sideOfStrip(p Picture, left, right, top, bottom int) int {
	top += s.px(2 * usualCapital)
	sides := p.divisions(upright, left, right-s.px(narrowestStrip), top, min(top+s.px(6*usualCapital), bottom), s.px(4))
	return slices.Max(append(sides, left))
}

// hasHeadersAlike tells the row numbers from a column of numbers, which comes first where a menu hides them.
func (s *Sheet) hasHeadersAlike(p Picture) bool {
	const alike = 24
	// A selection can tint all of one strip, and then has a header in the other.
	usual := func(bands []Band) (grounds []colour) {
		for _, b := range bands {
			grounds = append(grounds, p.ground(b.header.Inset(s.px(3))))
		}
		return grounds
	}
	columns, rows := usual(s.Columns), usual(s.Rows)
	near := func(some, others []colour) bool {
		ground := median(others)
		return slices.ContainsFunc(some, func(c colour) bool { return c.distance(ground) <= alike })
	}
	return near(columns, rows) || near(rows, columns)
}

// readBands reads the headers between sides, and returns those that count up.
func (s *Sheet) readBands(p Picture, sides []int, header func(from, to int) image.Rectangle, read Reader, number func(string) int) ([]Band, error) {
	var bands []Band
	var inks []image.Rectangle
	for i := 1; i < len(sides); i++ {
		b := Band{From: sides[i-1], To: sides[i], header: header(sides[i-1], sides[i])}
		inside := b.header.Inset(s.px(2))
		inside.Min.X, inside.Max.X = inside.Min.X+s.px(1), inside.Max.X-s.px(1) // for round corners
		ground := p.ground(inside)
		ink := p.ink(inside.Intersect(s.within(p, b.header, ground)), ground)
		offCentre := ink.Min.X + ink.Max.X - inside.Min.X - inside.Max.X
		if ink.Dy() >= s.px(0.8*usualCapital) && ink.Dy() <= s.px(1.5*usualCapital) && max(offCentre, -offCentre) <= max(s.px(8), inside.Dx()/5) {
			b.pixels = p.checksum(b.header)
			bands, inks = append(bands, b), append(inks, ink)
		}
	}
	if len(bands) < fewestColumns {
		return nil, nil
	}
	readings, err := read(inks)
	if err != nil {
		return nil, err
	}
	for i, reading := range readings {
		bands[i].Number = number(reading)
	}
	return countUp(bands), nil
}

// countUp keeps the bands whose numbers their neighbours bear out, and numbers those between two that leave no choice.
func countUp(bands []Band) []Band {
	chain := longestAscent(bands)
	var kept []Band
	for n, i := range chain {
		if n > 0 {
			before := chain[n-1]
			if run := bands[before : i+1]; bands[i].Number-bands[before].Number == i-before && adjoin(run) {
				for step, b := range run[1 : len(run)-1] {
					b.Number = run[0].Number + step + 1
					kept = append(kept, b)
				}
			}
		}
		// Rows that a filter has left have no neighbours in number, but one on each side that bounds them.
		touches := func(j int) bool {
			return j >= 0 && j < len(chain) && adjoin(bands[min(i, chain[j]):max(i, chain[j])+1])
		}
		if touches(n-1) || touches(n+1) {
			kept = append(kept, bands[i])
		}
	}
	return kept
}

func adjoin(bands []Band) bool {
	for i := 1; i < len(bands); i++ {
		if bands[i].From != bands[i-1].To {
			return false
		}
	}
	return true
}

// longestAscent returns the indices of bands whose numbers rise at least as fast as their places. Steps of one count most.
func longestAscent(bands []Band) (chain []int) {
	worth, before, best := make([]int, len(bands)), make([]int, len(bands)), -1
	for i, b := range bands {
		if before[i] = -1; b.Number == 0 {
			continue
		}
		for j, a := range bands[:i] {
			gain := 1
			if b.Number-a.Number == i-j {
				gain = 3
			}
			if a.Number > 0 && b.Number > a.Number && (b.Number-a.Number >= i-j || !adjoin(bands[j:i+1])) && worth[j]+gain > worth[i] {
				worth[i], before[i] = worth[j]+gain, j
			}
		}
		if best < 0 || worth[i] > worth[best] {
			best = i
		}
	}
	for ; best >= 0; best = before[best] {
		chain = append(chain, best)
	}
	slices.Reverse(chain)
	return chain
}
