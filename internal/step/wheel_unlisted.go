package step

import (
	"image"
	"image/color"
	"slices"

	"saccade/observe"
)

// Some controls that take the wheel are in no listing: sight knows no sliders or dials, and Qt's tree leaves out the widgets in a table.

// unlistedControls returns stand-ins for those in w, as of the latest look.
func (s *Stage) unlistedControls(snap *observe.Snapshot, w observe.Window) (controls []observe.Element) {
	var areas []observe.Rect
	hasTree := false
	for _, e := range snap.Elements {
		if e.Window != w.ID || e.Key == "" {
			continue
		}
		if hasTree = true; (e.Role == observe.RoleTable || e.Role == observe.RoleTree) && !inPage(snap, e) {
			areas = append(areas, e.Bounds)
			for _, column := range widgetColumns(snap, e) {
				controls = append(controls, observe.Element{Role: observe.RoleCombobox, Window: w.ID, Bounds: column, View: e.Bounds})
			}
		}
	}
	if !hasTree {
		areas = []observe.Rect{w.Bounds}
	}
	if len(areas) == 0 {
		return nil
	}
	for _, f := range s.Observer.Frames() {
		for _, area := range areas {
			pixels := f.ToPixels(area)
			if f.Pixels == nil || pixels.Empty() {
				continue
			}
			c := cutting{f.Pixels.RGBA(pixels), max(f.Monitor.Scale, 1)}
			for _, slider := range slices.Concat(c.sliders(), c.uprightSliders(), c.dials()) {
				controls = append(controls, observe.Element{Role: observe.RoleSlider, Window: w.ID, Bounds: f.ToDesktop(slider.Add(pixels.Min))})
			}
		}
	}
	return controls
}

// inPage reports whether e is part of a web page. A browser keeps the wheel for that.
func inPage(snap *observe.Snapshot, e observe.Element) bool {
	return slices.ContainsFunc(snap.Elements, func(page observe.Element) bool { return page.Role == observe.RoleDocument && isWithin(snap, e, page) })
}

// widgetColumns returns the columns of a table in which pixels show something where the tree has no cell.
func widgetColumns(snap *observe.Snapshot, table observe.Element) (columns []observe.Rect) {
	for _, header := range snap.Elements {
		if header.Role != observe.RoleColumnHeader || header.Window != table.Window || !header.Bounds.Center().In(table.Bounds) {
			continue
		}
		column := observe.Rect{Left: header.Bounds.Left, Top: header.Bounds.Bottom, Right: header.Bounds.Right, Bottom: table.Bounds.Bottom}
		if slices.ContainsFunc(snap.Elements, func(drawn observe.Element) bool {
			at := drawn.Bounds.Center()
			return drawn.Key == "" && drawn.Window == table.Window && at.In(column) && !slices.ContainsFunc(snap.Elements, func(cell observe.Element) bool {
				return cell.Key != "" && cell.Role.Item() && at.In(cell.Bounds)
			})
		}) {
			columns = append(columns, column)
		}
	}
	return columns
}

// sliders finds thin level tracks that have a knob. A rule is thinner, and a progress bar has no knob.
func (c cutting) sliders() (found []image.Rectangle) {
	const stride, thinnest, thickest, reach = 24, 3, 9, 8
	for x := 0; x < c.Rect.Dx(); x += c.scaled(stride) {
		for top := 2; top < c.Rect.Dy(); top++ {
			ground := c.RGBAAt(x, top-1)
			if alike(c.RGBAAt(x, top), ground) || !alike(c.RGBAAt(x, top-2), ground) || slices.ContainsFunc(found, image.Pt(x, top).In) {
				continue
			}
			// The inside of a groove may have the colour of the ground.
			for height := c.scaled(thinnest); height <= c.scaled(thickest); height++ {
				if box, ok := (track{c, top, top + height, ground}).slider(x); ok {
					found = append(found, box.Inset(-c.scaled(reach)))
					break
				}
			}
		}
	}
	return found
}

// uprightSliders finds the tracks that are level once rows and columns are swapped.
func (c cutting) uprightSliders() []image.Rectangle {
	swapped := image.NewRGBA(image.Rect(0, 0, c.Rect.Dy(), c.Rect.Dx()))
	for y := range c.Rect.Dy() {
		for x := range c.Rect.Dx() {
			swapped.SetRGBA(y, x, c.RGBAAt(x, y))
		}
	}
	found := cutting{swapped, c.scale}.sliders()
	for i, box := range found {
		found[i] = image.Rect(box.Min.Y, box.Min.X, box.Max.Y, box.Max.X)
	}
	return found
}

func (c cutting) scaled(length int) int { return int(float64(length) * c.scale) }

func alike(a, b color.RGBA) bool {
	const noise = 6
	return distance(a, b) <= noise
}

// A track is a band of rows that may hold a slider.
type track struct {
	cutting
	top, bottom int
	ground      color.RGBA
}

func (t track) marks(x, y int) bool {
	return image.Pt(x, y).In(t.Rect) && !alike(t.RGBAAt(x, y), t.ground)
}

// runsAt reports whether the band is drawn at x, with bare ground over and under it.
func (t track) runsAt(x int) bool {
	return t.marks(x, t.top) && t.marks(x, t.bottom-1) && !t.marks(x, t.top-2) && !t.marks(x, t.bottom+1)
}

// bulgesAt reports whether something stands out on both sides of the band.
func (t track) bulgesAt(x int) bool {
	const tallest = 10
	over, under := false, false
	for away := 1; away <= t.scaled(tallest); away++ {
		over, under = over || t.marks(x, t.top-1-away), under || t.marks(x, t.bottom+away)
	}
	return over && under
}

// slider follows the track from x to both its ends, and returns its box if it has a knob, or two for a range.
func (t track) slider(x int) (box image.Rectangle, ok bool) {
	const shortest, narrowestKnob, widestKnob, rim = 48, 6, 32, 3
	if !t.runsAt(x) {
		return box, false
	}
	length, knobs := 0, 0
	follow := func(step int) int {
		at := x
		for {
			for ; t.runsAt(at); at += step {
				length++
			}
			// The track may be rounded off before the knob begins.
			width, end := 0, at
			for next := at; (next-end)*step <= t.scaled(rim) && width <= t.scaled(widestKnob); next += step {
				if t.runsAt(next) && width > 0 {
					end = next
					break
				}
				if t.bulgesAt(next) {
					width, end = width+1, next+step
				}
			}
			if width < t.scaled(narrowestKnob) || width > t.scaled(widestKnob) {
				return at
			}
			if knobs, at = knobs+1, end; !t.runsAt(at) {
				return at
			}
		}
	}
	box = image.Rect(follow(-1), t.top, follow(1), t.bottom)
	return box, length >= t.scaled(shortest) && (knobs == 1 || knobs == 2)
}
