package step

import (
	"slices"

	"saccade/internal/raster"
	"saccade/observe"
)

// Some controls that take the wheel are in no listing: sight lists no dials and only some sliders, and Qt's tree leaves out the widgets in a table.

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
			picture := f.Pixels.RGBA(pixels)
			for _, slider := range raster.Of(picture.Pix, picture.Stride, pixels.Size(), max(f.Monitor.Scale, 1)).WheelTakers() {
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
