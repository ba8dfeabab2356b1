package atspi

import (
	"math"

	"saccade/observe"
)

// maxShadow is the most that a frame can exceed its window by, in each dimension.
const maxShadow = 140

// A layout turns a toolkit's window coordinates into desktop coordinates.
type layout struct {
	// corner is the toolkit's point that lies at origin on the desktop.
	corner, origin observe.Point
	// zoom is desktop pixels per toolkit unit, and webScale a web page's pixels per toolkit unit.
	zoom, webScale float64
}

func (l layout) place(box observe.Rect, inWeb bool) observe.Rect {
	if box.Empty() {
		return observe.Rect{}
	}
	scale := 1.0
	if inWeb {
		scale = l.webScale
	}
	at := func(v, corner int) int { return int(math.Round((float64(v)/scale - float64(corner)) * l.zoom)) }
	return observe.Rect{
		Left: at(box.Left, l.corner.X), Top: at(box.Top, l.corner.Y),
		Right: at(box.Right, l.corner.X), Bottom: at(box.Bottom, l.corner.Y),
	}.Add(l.origin)
}

func layoutOf(frame *object, request observe.TreeRequest, t toolkit) layout {
	bounds := request.Window.Bounds
	l := layout{origin: bounds.Origin(), webScale: 1, corner: contentOf(frame, bounds).Origin()}
	l.zoom, _ = zoomOf(frame.box, bounds)
	if t == toolkitChromium && request.Scale > 0 {
		l.webScale = request.Scale
	}
	return l
}

// zoomOf returns the scale of its own that a toolkit must have for the frame
// to be the window, and whether there is such a scale.
func zoomOf(frame, window observe.Rect) (float64, bool) {
	if window.Empty() {
		return 1, true
	}
	for _, zoom := range []float64{1, 2, 3} {
		wider := float64(frame.Width()) - float64(window.Width())/zoom
		taller := float64(frame.Height()) - float64(window.Height())/zoom
		if min(wider, taller) >= -1 && max(wider, taller) <= maxShadow {
			return zoom, true
		}
	}
	return 1, false
}

// contentOf returns the part of the frame that is the window, without its shadows.
func contentOf(frame *object, window observe.Rect) observe.Rect {
	if window.Empty() || sameSize(frame.box, window) {
		return frame.box
	}
	var content observe.Rect
	for _, kid := range frame.kids {
		if kid.complete {
			content = content.Union(kid.box)
		}
	}
	return content
}

// knowsPlace reports whether screen coordinates are real, as on X11.
func knowsPlace(frame *object) bool { return frame.screen.Origin() != frame.box.Origin() }
