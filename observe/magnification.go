package observe

import (
	"image"
	"slices"
)

// usualXHeight is that of an interface's small letters, in logical pixels.
const usualXHeight = 7.5

// zoomOf returns the magnification at which small letters have that height.
func zoomOf(xHeight float64) float64 {
	switch ratio := xHeight / usualXHeight; {
	case ratio < 1.3:
		return 1
	case ratio < 1.75:
		return 1.5
	case ratio < 2.5:
		return 2
	}
	return 3
}

// A magnification is how large one window is drawn, and where.
type magnification struct {
	zoom float64
	// rows leaves out bars with small text above and below the rest, such as a browser's own.
	rows image.Rectangle
	// small holds the places within rows that are drawn at the usual size after all.
	small []image.Rectangle
}

func (m magnification) holds(p Patch) bool {
	centre := p.Box.Min.Add(p.Box.Size().Div(2))
	return centre.In(m.rows) && !slices.ContainsFunc(m.small, centre.In)
}

// magnificationOf judges a window by its patches, listed from top to bottom.
func magnificationOf(f Frame, patches []Patch) (m magnification) {
	const fewest, barPadding = 2, 8
	lines := slices.DeleteFunc(slices.Clone(patches), func(p Patch) bool { return p.XHeight == 0 })
	heightOf := func(line Patch) float64 { return float64(line.XHeight) / f.Monitor.Scale }
	if len(lines) < fewest {
		return magnification{zoom: 1}
	}
	usual := heightOf(slices.SortedFunc(slices.Values(lines), func(a, b Patch) int { return a.XHeight - b.XHeight })[(len(lines)-1)/2])
	if m.zoom = zoomOf(usual); m.zoom == 1 {
		return magnification{zoom: 1}
	}
	small := func(line Patch) bool { return zoomOf(heightOf(line)) == 1 && heightOf(line) < 0.75*usual }
	// A bar may have a row of icons that pass for large letters, so it ends at the first few large lines in a row.
	isBody := func(lines []Patch) bool { return !slices.ContainsFunc(lines[:min(len(lines), 3)], small) }
	rows, padding := f.Pixels.Bounds(), int(barPadding*f.Monitor.Scale)
	for ; !isBody(lines); lines = lines[1:] {
		rows.Min.Y = max(rows.Min.Y, lines[0].Box.Max.Y+padding)
	}
	for ; len(lines) > 0 && small(lines[len(lines)-1]); lines = lines[:len(lines)-1] {
		rows.Max.Y = lines[len(lines)-1].Box.Min.Y - padding
	}
	// Headings among small text are no sign of a zoom.
	if large := len(slices.DeleteFunc(slices.Clone(lines), small)); large < fewest || 5*large < 4*len(lines) {
		return magnification{zoom: 1}
	}
	m.rows = rows
	for _, line := range lines {
		if small(line) {
			m.spare(f, line.Box, patches)
		}
	}
	return m
}

// spare leaves a small thing unmagnified, with what stands beside it and a small frame around it.
func (m *magnification) spare(f Frame, box image.Rectangle, patches []Patch) {
	const beside, above, widestMenu = 48, 10, 400
	place := scaleOutwards(image.Rect(-beside, -above, beside, above), f.Monitor.Scale)
	place.Min, place.Max = place.Min.Add(box.Min), place.Max.Add(box.Max)
	for _, p := range patches {
		if p.Role == RoleTextbox && box.In(p.Box) && f.ToDesktop(p.Box).Width() <= widestMenu {
			place = place.Union(p.Box)
		}
	}
	m.small = append(m.small, place)
}

// spareControls spares the buttons and check boxes that are too small to be found among closer, the magnified patches.
func (m *magnification) spareControls(f Frame, patches, closer []Patch) {
	const letterGap = 5 // after a large O, which looks like a radio button
	for _, p := range patches {
		if p.Role == RoleText || !m.holds(p) || slices.ContainsFunc(closer, func(q Patch) bool { return q.Role == p.Role && q.Box.Overlaps(p.Box) }) {
			continue
		}
		box := f.ToDesktop(p.Box)
		for _, line := range patches {
			text := f.ToDesktop(line.Box)
			gap := text.Left - box.Right
			switch {
			case line.Role != RoleText || !level(text, box):
			case p.Role == RoleTextbox && box.Contains(text) && 2*box.Width() >= 3*box.Height() && text.Width() > text.Height():
				m.small = append(m.small, p.Box)
			case p.Role == RoleCheckbox && line.XHeight > 0 && letterGap < gap && gap <= labelGapAfter && 2*box.Height() <= 3*text.Height():
				m.small = append(m.small, p.Box.Union(line.Box))
			}
		}
	}
}
