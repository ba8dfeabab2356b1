package atspi

import (
	"math"

	"saccade/observe"
)

const (
	// maxShadow is the most that a frame can exceed its window by, in each dimension.
	maxShadow = 140
	// maxBorder is the most that a frame can fall short of its window by.
	maxBorder = 60
	// contentDepth is how far down a frame the view that fills its window is sought.
	contentDepth = 4
)

// A layout turns a toolkit's window coordinates into desktop coordinates. No
// toolkit knows where its window is on Wayland, so all is measured from the
// corner that the compositor reports.
type layout struct {
	// corner is the toolkit's point that lies at origin on the desktop.
	corner, origin observe.Point
	// zoom is desktop pixels per toolkit unit.
	zoom float64
	// Inside a Chromium page, boxes are in device pixels, webScale to the unit,
	// yet webAnchor, the window's place on the screen, was subtracted in units.
	webScale  float64
	webAnchor observe.Point
}

func (l layout) place(box observe.Rect) observe.Rect {
	if box.Empty() {
		return observe.Rect{}
	}
	at := func(v, anchor, corner int) int {
		units := float64(v)
		if l.webScale != 0 {
			units = float64(v+anchor)/l.webScale - float64(anchor)
		}
		return int(math.Round((units - float64(corner)) * l.zoom))
	}
	return observe.Rect{
		Left: at(box.Left, l.webAnchor.X, l.corner.X), Top: at(box.Top, l.webAnchor.Y, l.corner.Y),
		Right: at(box.Right, l.webAnchor.X, l.corner.X), Bottom: at(box.Bottom, l.webAnchor.Y, l.corner.Y),
	}.Add(l.origin)
}

// enter returns the layout of o and its descendants, given that of its parent.
func (l layout) enter(o *object, in scope, monitorScale float64) layout {
	switch {
	case o.parent == nil:
	case in.toolkit == toolkitChromium && o.role == roleDocumentWeb && l.webScale == 0:
		l.webScale, l.webAnchor = pageScale(o.box, o.parent.box, monitorScale*l.zoom), o.surface()
	default:
		l.corner = l.corner.Add(in.jump(o))
	}
	return l
}

// jump returns by how much the coordinates of o and its descendants are off
// from its parent's. LibreOffice nests its own widgets in GTK's and those in its
// own, and the two count from different corners. Each joint is a child that
// fills its parent. GTK 4.18 counts from inside a frame's border, and takes the
// border off again for all that is in the frame.
func (s scope) jump(o *object) observe.Point {
	if s.toolkit == toolkitGTK4 && o.parent != nil && o.parent.parent == nil && bordered(o.parent.box) {
		return o.parent.box.Origin()
	}
	if (s.inOffice || o.role == roleRootPane) && s.toolkit == toolkitATK && o.parent != nil && sameSize(o.box, o.parent.box) && !o.box.Empty() {
		return o.box.Origin().Sub(o.parent.box.Origin())
	}
	return observe.Point{}
}

// pageScale measures a page against the view that hosts it. The monitor's
// scale is not enough: without fractional scaling Chromium draws at the next
// whole one, and it can be given a scale of its own.
func pageScale(page, host observe.Rect, expected float64) float64 {
	expected = max(expected, 1)
	if page.Empty() || host.Empty() {
		return expected
	}
	measured := max(float64(page.Width())/float64(host.Width()), float64(page.Height())/float64(host.Height()))
	for _, scale := range []float64{expected, math.Round(measured*4) / 4} {
		if scale >= 1 && math.Abs(measured/scale-1) < 0.01 {
			return scale
		}
	}
	return math.Ceil(expected)
}

// surface returns where the toolkit believes that o's surface lies on the screen.
func (f *facts) surface() observe.Point { return f.screen.Origin().Sub(f.box.Origin()) }

func layoutOf(frame *object, window observe.Rect, t toolkit) layout {
	l := layout{origin: window.Origin(), zoom: 1}
	if window.Empty() {
		return l
	}
	zooms := zoomsOf(frame.box, window, t)
	if len(zooms) == 0 {
		zooms = []float64{1}
	}
	l.zoom = zooms[0]
	if bordered(frame.box) {
		// GTK 3 counts the window manager's decoration into the frame, and GTK 4 its own.
		if t == toolkitGTK4 {
			l.corner = frame.box.Origin()
		}
		return l
	}
	for _, zoom := range zooms {
		if content, ok := contentOf(frame, window, zoom); ok {
			l.corner, l.zoom = content.Origin(), zoom
			return l
		}
	}
	wider, taller := excess(frame.box, window, l.zoom)
	l.corner = observe.Point{X: int(wider / 2), Y: int(taller / 2)}
	if wider <= 0 { // a border all round, and the rest is a title bar
		l.corner.Y = int(taller - wider/2)
	}
	l.corner = l.corner.Add(frame.box.Origin())
	return l
}

// bordered reports whether a frame begins before the corner that its toolkit counts from.
func bordered(frame observe.Rect) bool { return frame.Left < 0 || frame.Top < 0 }

// excess returns by how many of its own units a box is larger than the window.
func excess(box, window observe.Rect, zoom float64) (wider, taller float64) {
	return float64(box.Width()) - float64(window.Width())/zoom, float64(box.Height()) - float64(window.Height())/zoom
}

// zoomsOf lists, likeliest first, the scales of its own that the toolkit may
// have if the frame is the window's. It is empty if the sizes rule that out.
func zoomsOf(frame, window observe.Rect, t toolkit) []float64 {
	if frame.Empty() {
		return nil
	}
	var zooms []float64
	if t == toolkitChromium || t == toolkitQt { // they scale by fractions
		zoom := float64(window.Width()) / float64(frame.Width())
		if _, taller := excess(frame, window, zoom); math.Abs(taller) <= 1.5 && (zoom > 1.02 || zoom < 0.81 && t == toolkitQt) {
			if round := math.Round(zoom*20) / 20; math.Abs(round-zoom)*float64(frame.Width()) <= 1.5*zoom {
				zoom = round
			}
			zooms = append(zooms, zoom)
		}
	}
	candidates := []float64{1, 2, 3}
	if t == toolkitChromium {
		candidates = append(candidates, 1.25, 1.5, 1.75)
	}
	for _, zoom := range candidates {
		if wider, taller := excess(frame, window, zoom); min(wider, taller) >= -maxBorder && max(wider, taller) <= maxShadow {
			zooms = append(zooms, zoom)
		}
	}
	return zooms
}

// contentOf finds the part of a frame that is the window. Shadows are deeper
// below than above, so centring the window in the frame would be wrong.
func contentOf(frame *object, window observe.Rect, zoom float64) (observe.Rect, bool) {
	level := []*object{frame}
	var widest observe.Rect // all that is exactly as wide as the window
	for range contentDepth + 1 {
		var next []*object
		for _, o := range level {
			if !o.complete {
				continue
			}
			wider, taller := excess(o.box, window, zoom)
			if math.Abs(wider) <= 1 && math.Abs(taller) <= 1 {
				return o.box, true
			}
			if math.Abs(wider) <= 1 {
				widest = widest.Union(o.box)
			}
			next = append(next, o.kids...)
		}
		level = next
	}
	if widest.Empty() {
		return widest, false
	}
	// A window that lacks a title bar of its own may have no part that begins at its top.
	wider, taller := excess(frame.box, window, zoom)
	return widest, float64(widest.Top-frame.box.Top) <= max(wider, taller)
}

// knowsPlace reports whether the frame's screen coordinates are the desktop's.
func (l layout) knowsPlace(frame *object) bool {
	const tolerance = 3
	believed := frame.surface().Add(l.corner)
	return math.Abs(float64(believed.X)*l.zoom-float64(l.origin.X)) <= tolerance &&
		math.Abs(float64(believed.Y)*l.zoom-float64(l.origin.Y)) <= tolerance
}

func sameSize(a, b observe.Rect) bool { return a.Width() == b.Width() && a.Height() == b.Height() }
