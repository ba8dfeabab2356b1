package step

import (
	"context"
	"math"
	"slices"

	"saccade/locate"
	"saccade/observe"
)

// Sizes in pixels.
const (
	leastIcon = 9
	// toolbarGap is the most room between two icons of a toolbar.
	toolbarGap = 48
)

// withEveryIcon adds to the latest look the icons of the focused window that it
// leaves out for want of a name. Each has its point in place of an id. A letter
// or two among icons, such as the B for bold, becomes an icon as well.
func (s *Stage) withEveryIcon(ctx context.Context, snap *observe.Snapshot) *observe.Snapshot {
	all := *snap
	all.Elements = slices.Clone(snap.Elements)
	explained := func(box observe.Rect) bool {
		return slices.ContainsFunc(snap.Elements, func(e observe.Element) bool {
			// A frame from pixels may be a group of buttons.
			return box.Share(e.Bounds) > 0.5 && (e.Key != "" && !e.Role.Container() || e.Bounds.Share(box) > 0.1 && (e.Name != "" || isIcon(e)))
		})
	}
	frames := s.Observer.Frames()
	focused, _ := snap.FocusedWindow()
	for _, monitor := range snap.Screen.Monitors {
		area := monitor.Bounds
		if !focused.Bounds.Empty() {
			area = area.Intersect(focused.Bounds)
		}
		for _, e := range s.sightingsIn(ctx, snap, frames, area, func(box observe.Rect) bool { return !explained(box) }) {
			front, _ := snap.WindowAt(e.Spot)
			if e.Role == observe.RoleIcon && min(e.Bounds.Width(), e.Bounds.Height()) >= leastIcon/2 && front.ID == focused.ID {
				e.ID, e.Name, e.Window, e.Sources = e.Spot.String(), "", front.ID, []observe.Source{observe.SourceIcon}
				all.Elements = append(all.Elements, e)
			}
		}
	}
	for i, e := range all.Elements {
		if e.Key == "" && e.Role == observe.RoleText && len(e.Name) <= 2 && beside(all.Elements, e, toolbarGap, isIcon) {
			all.Elements[i].Role, all.Elements[i].Name, all.Elements[i].Words = observe.RoleIcon, "", nil
		}
	}
	return Within(&all, s.View.Region())
}

// withoutPieces drops each icon that overlaps a larger one.
func withoutPieces(icons []locate.Match) (whole []locate.Match) {
	for i, icon := range icons {
		if !slices.ContainsFunc(icons, func(other locate.Match) bool {
			return other.Bounds.Overlaps(icon.Bounds) && other.Bounds.Area() > icon.Bounds.Area()
		}) &&
			!slices.ContainsFunc(icons[:i], func(other locate.Match) bool { return other.Bounds == icon.Bounds }) {
			whole = append(whole, icon)
		}
	}
	return whole
}

// listed gives an icon that withEveryIcon added a real id, for as long as it looks as it does now.
func (s *tooltipSearch) listed(e observe.Element) string {
	if e.ID != e.Spot.String() {
		return e.ID
	}
	e.ID = ""
	if adopted, err := s.Observer.Adopt(s.snap, e); err == nil {
		return adopted.ID
	}
	return e.Spot.String()
}

func isIcon(e observe.Element) bool { return e.From(observe.SourceIcon) }

// beside reports whether a wanted element is level with e, and at most gap away.
func beside(elements []observe.Element, e observe.Element, gap int, wanted func(observe.Element) bool) bool {
	row := observe.Rect{Left: e.Bounds.Left - gap, Top: e.Spot.Y, Right: e.Bounds.Right + gap, Bottom: e.Spot.Y + 1}
	return slices.ContainsFunc(elements, func(other observe.Element) bool {
		return other.ID != e.ID && other.Bounds.Overlaps(row) && wanted(other)
	})
}

// The classes of icon, in the order in which they are asked.
const (
	looksRight = iota
	namelessInToolbar
	inToolbar
	standsAlone
	hasLabel
)

// unlikeliness puts last the icons that seldom have a tooltip, as each costs the whole wait.
func (s *tooltipSearch) unlikeliness(icon locate.Match, pictured []locate.Match) int {
	const captionGap = 14
	switch {
	case slices.ContainsFunc(pictured, func(m locate.Match) bool { return m.Bounds == icon.Bounds }):
		return looksRight
	case icon.Bounds.Height() < leastIcon || beside(s.snap.Elements, icon.Element, captionGap, func(e observe.Element) bool { return e.From(observe.SourceOCR) && len(e.Name) > 2 }):
		return hasLabel
	case !beside(s.snap.Elements, icon.Element, toolbarGap, isIcon):
		return standsAlone
	case icon.Element.Name == "":
		return namelessInToolbar
	}
	return inToolbar
}

// twins reports whether two icons look the same, as those of two rows do.
func (s *tooltipSearch) twins(a, b locate.Match) bool {
	const sample = 12
	if a.Element.Name != "" && a.Element.Name == b.Element.Name {
		return true
	}
	if !nearlySame(a.Bounds, b.Bounds.Add(a.Bounds.Origin().Sub(b.Bounds.Origin()))) {
		return false
	}
	one, other := s.shades(a.Bounds, sample), s.shades(b.Bounds, sample)
	return correlation(one, other) > 0.6
}

// shades returns the brightness of each cell of a square grid over box.
func (s *tooltipSearch) shades(box observe.Rect, side int) []float64 {
	cells := make([]float64, side*side)
	for _, frame := range s.frames {
		area := frame.ToPixels(box)
		if frame.Pixels == nil || area.Empty() {
			continue
		}
		for i := range cells {
			x, y := area.Min.X+(2*(i%side)+1)*area.Dx()/(2*side), area.Min.Y+(2*(i/side)+1)*area.Dy()/(2*side)
			pixel := frame.Pixels.Row(y, x, x+1)
			cells[i] = float64(pixel[0]) + float64(pixel[1]) + float64(pixel[2])
		}
	}
	return cells
}

// correlation runs from 0 to 1 whatever the colours, since a selected row inverts them.
func correlation(a, b []float64) float64 {
	var sumA, sumB, aa, bb, ab float64
	for i := range a {
		sumA, sumB, aa, bb, ab = sumA+a[i], sumB+b[i], aa+a[i]*a[i], bb+b[i]*b[i], ab+a[i]*b[i]
	}
	n := float64(len(a))
	spread := math.Sqrt((n*aa - sumA*sumA) * (n*bb - sumB*sumB))
	if spread == 0 {
		return 1
	}
	return math.Abs(n*ab-sumA*sumB) / spread
}
