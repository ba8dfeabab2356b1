package observe

import (
	"cmp"
	"context"
	"image"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"saccade/internal/fault"
	"saccade/internal/sheet"
)

const alikeInBothCases = "COSUVWXZ"

var longMinus = regexp.MustCompile(`^[−–—](\d)`)

// A drawnSheet is a spreadsheet that is known from pixels.
type drawnSheet struct {
	*sheet.Sheet
	// frame has no pixels, and only maps boxes.
	frame Frame
	cells []Element
	// page counts how often another sheet has come in its place.
	page int
}

// A sheetSearch is how a layer's spreadsheet is sought, and what came of it.
type sheetSearch struct {
	area image.Rectangle
	// isClear reports whether no window lies on a box, and isUnknown whether the tree leaves it out.
	isClear, isUnknown func(image.Rectangle) bool
	last               *drawnSheet
	found              *drawnSheet
}

func (o *Observer) sheetSearchIn(f Frame, layers []*layer, l *layer) *sheetSearch {
	if l.window.Kind == KindPopup || slices.ContainsFunc(l.parts, func(p *part) bool { return p.Role == RoleGrid && p.fromTree() }) {
		return nil
	}
	return &sheetSearch{
		area: f.ToPixels(cmp.Or(l.window.Bounds, f.Monitor.Bounds)), last: o.sheets[backdropKey{l.window.ID, f.Monitor}],
		isClear: func(box image.Rectangle) bool {
			return !slices.ContainsFunc(layers[:slices.Index(layers, l)], func(front *layer) bool {
				return !front.window.Hidden && front.window.extent().Overlaps(f.ToDesktop(box))
			})
		},
		isUnknown: func(box image.Rectangle) bool { return !l.explains(f.ToDesktop(box)) },
	}
}

// run looks for the sheet. seen is all that was recognised in the layer.
func (search *sheetSearch) run(ctx context.Context, r *reader, f Frame, seen []Sighting) error {
	var labels []sheet.Label
	var frames []image.Rectangle
	for _, s := range seen {
		if (s.Role == RoleButton || s.Role == RoleTextbox) && s.Text == "" && s.Finder != BySpotter {
			frames = append(frames, s.Box)
		}
		if s.Role == RoleText && len(s.Text) <= 3 && search.isUnknown(s.Box) {
			labels = append(labels, sheet.Label{Text: s.Text, Box: s.Box})
		}
	}
	picture := sheet.Picture{Pix: f.Pixels.Pix, Stride: f.Pixels.Stride, Rect: f.Pixels.Bounds()}
	read := func(boxes []image.Rectangle) ([]string, error) {
		readings, err := r.readCells(ctx, f, boxes)
		texts := make([]string, len(boxes))
		for i, reading := range readings {
			texts[i] = reading.Text
		}
		return texts, err
	}
	// Where the tree knows a menu or a field on the cells, it has the last word.
	isClear := func(box image.Rectangle) bool { return search.isClear(box) && search.isUnknown(box) }
	query := sheet.Search{Picture: picture, Area: search.area, Labels: labels, Frames: frames, Read: read, IsClear: isClear}
	if search.last != nil {
		query.Last = search.last.Sheet
	}
	found, err := query.Find()
	if found == nil || err != nil {
		return err
	}
	drawn := &drawnSheet{Sheet: found, frame: Frame{Monitor: f.Monitor}}
	if err := drawn.readEntries(ctx, r, f, seen); err != nil {
		return err
	}
	if search.last != nil {
		if drawn.page = search.last.page; drawn.replaces(search.last) {
			drawn.page++
		}
	}
	search.found = drawn
	return nil
}

// replaces reports whether a third of the entries that show in both have changed, as on another tab or after sorting.
func (d *drawnSheet) replaces(last *drawnSheet) bool {
	values := map[string][2]string{}
	for i, s := range []*drawnSheet{last, d} {
		for _, cell := range s.cells {
			both := values[cell.Cell]
			both[i] = cell.Value
			values[cell.Cell] = both
		}
	}
	shows := func(s *drawnSheet, address string) bool {
		cell, err := s.cell(address)
		return err == nil && !cell.unseen()
	}
	all, changed := 0, 0
	for address, both := range values {
		if both != [2]string{} && shows(d, address) && shows(last, address) {
			if all++; both[0] != both[1] {
				changed++
			}
		}
	}
	return changed > 1 && 3*changed >= all
}

// readCells returns what each box reads as, which may be nothing.
func (r *reader) readCells(ctx context.Context, f Frame, boxes []image.Rectangle) ([]Sighting, error) {
	patches := make([]Patch, len(boxes))
	for i, box := range boxes {
		patches[i] = Patch{Box: box, Role: RoleCell}
	}
	seen, err := r.read(ctx, f, patches)
	readings := make([]Sighting, len(boxes))
	for i, box := range boxes {
		if len(seen) > 0 && seen[0].Box.In(box) {
			readings[i], seen = seen[0], seen[1:]
		}
	}
	return readings, err
}

// readEntries lists the cells that hold something, and the current one.
func (d *drawnSheet) readEntries(ctx context.Context, r *reader, f Frame, seen []Sighting) error {
	readings := map[image.Rectangle]Sighting{}
	var unread []image.Rectangle
	for _, e := range d.Entries {
		for _, line := range e.Lines {
			if known, ok := readingOf(line, seen); ok {
				readings[line] = known
			} else {
				unread = append(unread, line)
			}
		}
	}
	again, err := r.readCells(ctx, f, unread)
	for i, line := range unread {
		if readings[line] = again[i]; again[i].Text == "" {
			readings[line] = wordsIn(line, seen)
		}
	}
	settleCase(readings, d.Capital())
	listsCurrent := !d.HasCurrent || d.IsOverlaid(d.Current)
	for _, e := range d.Entries {
		if before := d.Current.Y < e.At.Y || d.Current.Y == e.At.Y && d.Current.X <= e.At.X; before && !listsCurrent {
			if listsCurrent = true; d.Current != e.At {
				d.cells = append(d.cells, d.cellAt(d.Current))
			}
		}
		cell := d.cellAt(e.At)
		for _, line := range e.Lines {
			reading := readings[line]
			reading.Text = longMinus.ReplaceAllString(reading.Text, "-$1")
			cell.Value, cell.Confidence = strings.TrimSpace(cell.Value+" "+reading.Text), min(cell.Confidence, reading.Confidence)
			for _, word := range reading.Words {
				cell.Words = append(cell.Words, Word{Text: word.Text, Bounds: f.ToDesktop(word.Box), Coloured: word.Coloured})
			}
		}
		// A number that does not fit is shown as ###.
		if cell.Clipped = e.Full && len(e.Lines) == 1 && strings.ContainsFunc(cell.Value, unicode.IsLetter); cell.Clipped {
			cell.Value = strings.TrimRight(cell.Value, ".… \uFFFD") + "…"
		}
		d.cells = append(d.cells, cell)
	}
	if !listsCurrent {
		d.cells = append(d.cells, d.cellAt(d.Current))
	}
	return err
}

// settleCase tells a lone x from an X by the height of the sheet's numbers, or else by that of a capital.
func settleCase(readings map[image.Rectangle]Sighting, capital int) {
	var heights []int
	for line, s := range readings {
		if s.Text != "" && strings.Trim(s.Text, "0123456789") == "" {
			heights = append(heights, line.Dy())
		}
	}
	if slices.Sort(heights); len(heights) > 0 {
		capital = heights[len(heights)/2]
	}
	for line, s := range readings {
		if len(s.Text) == 1 && strings.Contains(alikeInBothCases, s.Text) && 8*line.Dy() < 7*capital {
			s.Text = strings.ToLower(s.Text)
			s.Words = []SeenWord{{Text: s.Text, Box: s.Box}}
			readings[line] = s
		}
	}
}

// readingOf returns the sure text that is all of a line's ink.
func readingOf(line image.Rectangle, seen []Sighting) (Sighting, bool) {
	const sure = 0.9
	at := slices.IndexFunc(seen, func(s Sighting) bool {
		return s.Role == RoleText && s.Confidence >= sure && len(s.Text) > 2 && middleOf(s.Box).In(line) &&
			abs(s.Box.Min.X-line.Min.X) <= 1 && abs(s.Box.Max.X-line.Max.X) <= 1
	})
	if at < 0 {
		return Sighting{}, false
	}
	return seen[at], true
}

// wordsIn joins the words that are known in a line which has a picture too. What shows but cannot be read is U+FFFD.
func wordsIn(line image.Rectangle, seen []Sighting) (all Sighting) {
	all.Confidence = 1
	for _, s := range seen {
		for _, word := range s.Words {
			if s.Role == RoleText && middleOf(word.Box).In(line) {
				all.Words, all.Confidence = append(all.Words, word), min(all.Confidence, s.Confidence)
			}
		}
	}
	if len(all.Words) == 0 {
		return Sighting{Text: string(unicode.ReplacementChar)}
	}
	slices.SortFunc(all.Words, func(a, b SeenWord) int { return a.Box.Min.X - b.Box.Min.X })
	for _, word := range all.Words {
		all.Text = strings.TrimSpace(all.Text + " " + word.Text)
	}
	return all
}

// cellAt returns the cell at a column and a row, by their indices, as if it were empty.
func (d *drawnSheet) cellAt(at image.Point) Element {
	cell := d.cellIn(d.Box(at), sheet.Address(d.Columns[at.X].Number, d.Rows[at.Y].Number))
	if d.HasCurrent && d.Current == at {
		cell.States = Selected
	}
	return cell
}

func (d *drawnSheet) cellIn(box image.Rectangle, address string) Element {
	return Element{
		Role: RoleCell, Name: address, Cell: address, Bounds: d.frame.ToDesktop(box), View: d.frame.ToDesktop(d.Body()),
		Sources: []Source{SourceOCR}, Confidence: 1,
	}
}

// explains reports whether the sheet accounts for a sighting. Toggles in cells stay things of their own.
func (d *drawnSheet) explains(s Sighting) bool {
	return d.IsHeader(sheet.Label{Text: s.Text, Box: s.Box}) || d.IsBare(middleOf(s.Box)) && !s.Role.Checkable() && (s.Role != RoleIcon || s.Text == "" || s.Text == "Down")
}

// mergeAround is merge, with a sheet and its cells listed in their place among what was seen.
func (l *layer) mergeAround(d *drawnSheet, seen []composite) {
	body := d.frame.ToDesktop(d.Body())
	grid := &part{Element: Element{Role: RoleGrid, Bounds: body, Sources: []Source{SourceOCR}, Confidence: 1, sheet: d}, whole: body}
	_, grid.parent = l.hostOf(l.parts, grid.Element)
	l.merge(seen)
	parts := []*part{grid}
	for _, cell := range d.cells {
		parts = append(parts, &part{Element: cell, whole: cell.Bounds, parent: grid})
	}
	at := slices.IndexFunc(l.parts, func(p *part) bool { return !p.fromTree() && p.parent == grid.parent && p.Bounds.Top >= body.Top })
	if at < 0 {
		l.insert(grid)
		at = slices.Index(l.parts, grid)
		l.parts = slices.Delete(l.parts, at, at+1)
	}
	l.parts = slices.Insert(l.parts, at, parts...)
	l.lookedAgain = l.lookedAgain.Union(d.frame.ToDesktop(d.Letters.Union(d.Numbers)))
}

// cell returns the one at an address, of those that are not listed.
func (d *drawnSheet) cell(address string) (*part, error) {
	column, row, ok := sheet.ParseAddress(address)
	if !ok {
		return nil, fault.New(fault.NotFound, `give an address such as "B7"`, "%s is no cell", Quote(address))
	}
	x, left, right, placed := placeIn(d.Columns, column)
	y, top, bottom, rowPlaced := placeIn(d.Rows, row)
	switch at := image.Pt(x, y); {
	case !placed || !rowPlaced:
		return nil, fault.New(fault.NotFound, "show its row and column", "the headers of cell %s are hidden", address)
	case x < 0 || y < 0:
		cell := d.cellIn(image.Rect(left, top, right, bottom), address)
		cell.States = Offscreen
		return &part{Element: cell}, nil
	case d.IsOverlaid(at):
		cell := d.cellAt(at)
		cell.States = Covered
		return &part{Element: cell}, nil
	default:
		return &part{Element: d.cellAt(at)}, nil
	}
}

// placeIn returns the index and the sides of a column or row. For one that is scrolled away, the index is -1 and the sides are a guess.
func placeIn(bands []sheet.Band, number int) (index, from, to int, ok bool) {
	index, shows := slices.BinarySearchFunc(bands, number, func(b sheet.Band, n int) int { return b.Number - n })
	first, last := bands[0], bands[len(bands)-1]
	size := (last.To - first.From) / len(bands)
	switch {
	case shows:
		return index, bands[index].From, bands[index].To, true
	case index == len(bands):
		from = last.To + size*(number-last.Number-1)
	case index == 0 || bands[index-1].Number == index && bands[index].Number > index+2: // the first ones may be frozen
		from = first.From - size*(bands[index].Number-number)
	default:
		return 0, 0, 0, false
	}
	return -1, from, from + size, true
}
