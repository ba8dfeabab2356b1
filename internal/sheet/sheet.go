// Package sheet finds a spreadsheet in pixels, by its column letters and row numbers.
package sheet

import (
	"image"
	"slices"
)

// A Label is a text that was read, and its box.
type Label struct {
	Text string
	Box  image.Rectangle
}

// A Reader returns the one line of text in each box, or "" where there is none that it can read.
type Reader func(boxes []image.Rectangle) ([]string, error)

// A Band is a column or a row whose header shows.
type Band struct {
	// Number counts from 1, for a column too.
	Number int
	// From and To are its sides. To is exclusive.
	From, To int

	header image.Rectangle
	pixels uint32
}

// A Sheet is the part of a spreadsheet that shows.
type Sheet struct {
	// Columns and Rows ascend, and skip what is hidden.
	Columns, Rows []Band
	// Letters and Numbers are the strips of their headers.
	Letters, Numbers image.Rectangle
	// Current is the one cell whose headers are marked, by index into Columns and Rows, if HasCurrent.
	Current    image.Point
	HasCurrent bool
	// Entries are the cells that hold something, row by row.
	Entries []Entry

	// unit is the device pixels in a pixel of lettering at its usual size.
	unit float64
	// overlaid marks, row by row, the cells that a menu, a chart or the like lies on.
	overlaid []bool
}

// A Search is for the sheet in one window.
type Search struct {
	Picture Picture
	Area    image.Rectangle
	// Labels are the texts that are known there.
	Labels []Label
	// Frames are the boxes that may be buttons or fields.
	Frames []image.Rectangle
	Read   Reader
	// IsClear reports whether no other window lies on a box.
	IsClear func(image.Rectangle) bool
	// Last is what was found before. Where a menu hides the headers' corner, those that look as they did still count.
	Last *Sheet
}

// Find returns the sheet, or nil.
func (q Search) Find() (*Sheet, error) {
	p := q.Picture
	s, err := findHeaders(p, q.Area.Intersect(p.Rect), q.Labels, q.Read)
	if s == nil && err == nil && q.Last != nil {
		s = q.Last.remainsIn(p)
	}
	if s == nil || err != nil {
		return nil, err
	}
	s.findCurrent(p)
	s.survey(p, q)
	return s, nil
}

func (s *Sheet) remainsIn(p Picture) *Sheet {
	changed := func(b Band) bool { return !b.header.In(p.Rect) || p.checksum(b.header) != b.pixels }
	rest := &Sheet{
		Columns: slices.DeleteFunc(slices.Clone(s.Columns), changed), Rows: slices.DeleteFunc(slices.Clone(s.Rows), changed),
		Letters: s.Letters, Numbers: s.Numbers, unit: s.unit,
	}
	if len(rest.Columns) < fewestColumns || len(rest.Rows) == 0 {
		return nil
	}
	return rest
}

// Box returns the cell at a column and a row, by their indices.
func (s *Sheet) Box(at image.Point) image.Rectangle {
	return image.Rect(s.Columns[at.X].From, s.Rows[at.Y].From, s.Columns[at.X].To, s.Rows[at.Y].To)
}

// Body returns the box around all cells.
func (s *Sheet) Body() image.Rectangle {
	return s.Box(image.Point{}).Union(s.Box(image.Pt(len(s.Columns)-1, len(s.Rows)-1)))
}

// IsOverlaid reports whether something lies on the cell at a column and a row, by their indices.
func (s *Sheet) IsOverlaid(at image.Point) bool { return s.overlaid[at.Y*len(s.Columns)+at.X] }

// IsHeader reports whether a label is on the header of a column or row, or on that of the next, which is cut off.
func (s *Sheet) IsHeader(l Label) bool {
	middle := l.Box.Min.Add(l.Box.Size().Div(2))
	holds := func(b Band) bool { return middle.In(b.header) }
	column, row := s.Columns[len(s.Columns)-1], s.Rows[len(s.Rows)-1]
	return slices.ContainsFunc(s.Columns, holds) || slices.ContainsFunc(s.Rows, holds) ||
		columnNumber(l.Text) == column.Number+1 && middle.In(column.header.Add(image.Pt(column.header.Dx(), 0))) ||
		rowNumber(l.Text) == row.Number+1 && middle.In(row.header.Add(image.Pt(0, row.header.Dy())))
}

// IsBare reports whether p is on a cell that nothing lies on.
func (s *Sheet) IsBare(p image.Point) bool {
	x := slices.IndexFunc(s.Columns, func(b Band) bool { return b.From <= p.X && p.X < b.To })
	y := slices.IndexFunc(s.Rows, func(b Band) bool { return b.From <= p.Y && p.Y < b.To })
	return x >= 0 && y >= 0 && !s.IsOverlaid(image.Pt(x, y))
}

// Capital returns the height of a header's letter.
func (s *Sheet) Capital() int { return s.px(usualCapital) }

// px returns a length at the size of the sheet's lettering.
func (s *Sheet) px(n float64) int { return max(int(n*s.unit+0.5), 1) }

// findCurrent goes by the headers' grounds, or else by the colour of their letters.
func (s *Sheet) findCurrent(p Picture) {
	odd := func(bands []Band) int {
		grounds, inks := make([]colour, len(bands)), make([]colour, len(bands))
		for i, b := range bands {
			inside := b.header.Inset(s.px(3))
			grounds[i] = p.ground(inside)
			inks[i] = p.hueOfInk(inside, grounds[i])
		}
		if at, n := outlier(grounds, otherGround); n > 0 {
			return at
		}
		at, _ := outlier(inks, otherInk)
		return at
	}
	s.Current = image.Pt(odd(s.Columns), odd(s.Rows))
	s.HasCurrent = s.Current.X >= 0 && s.Current.Y >= 0
}

// outlier counts the colours that are far from the usual one. at is -1 unless there is just one.
func outlier(colours []colour, far int) (at, n int) {
	usual := median(colours)
	for i, c := range colours {
		if c.distance(usual) >= far {
			at, n = i, n+1
		}
	}
	if n != 1 || len(colours) < fewestColumns {
		return -1, n
	}
	return at, n
}
