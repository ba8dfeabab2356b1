package observe

import (
	"cmp"
	"context"
	"image"
	"slices"

	"saccade/internal/sheet"
)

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
