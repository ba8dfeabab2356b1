package windows

import (
	"image"
	"math"
	"slices"

	"saccade/observe"
)

// A screen is one monitor.
type screen struct {
	observe.Monitor
	// device is its place in Windows' virtual screen, and work that less the taskbar.
	device, work image.Rectangle
}

// screens maps between device and logical pixels. Each monitor shrinks by its
// own scale, and its corner moves by the least of the scales. So monitors of
// one scale still touch, and those of several may part but never overlap.
type screens []screen

// arrange gives each monitor its logical bounds.
func arrange(all []screen) screens {
	least := math.Inf(1)
	for _, s := range all {
		least = min(least, s.Scale)
	}
	for i, s := range all {
		all[i].Bounds = observe.RectAt(int(math.Floor(float64(s.device.Min.X)/least)), int(math.Floor(float64(s.device.Min.Y)/least)),
			int(float64(s.device.Dx())/s.Scale), int(float64(s.device.Dy())/s.Scale))
	}
	return all
}

func scaled(length int, by float64) int { return int(math.Round(float64(length) * by)) }

func (s screen) logical(r image.Rectangle) observe.Rect {
	r, by := r.Sub(s.device.Min), 1/s.Scale
	return observe.Rect{Left: scaled(r.Min.X, by), Top: scaled(r.Min.Y, by), Right: scaled(r.Max.X, by), Bottom: scaled(r.Max.Y, by)}.Add(s.Bounds.Origin())
}

// corner returns the device position of a logical pixel's top left corner.
func (s screen) corner(p observe.Point) image.Point {
	p = p.Sub(s.Bounds.Origin())
	return s.device.Min.Add(image.Pt(scaled(p.X, s.Scale), scaled(p.Y, s.Scale)))
}

// toCenter returns how far r is from the middle of the work area.
func (s screen) toCenter(r image.Rectangle) image.Point {
	return s.work.Min.Add(s.work.Max).Sub(r.Min.Add(r.Max)).Div(2)
}

// showing returns the monitor that shows most of r, or else the nearest.
func (all screens) showing(r image.Rectangle) screen {
	claim := func(s screen) int {
		if size := s.device.Intersect(r).Size(); size.X > 0 {
			return size.X * size.Y
		}
		return -max(0, s.device.Min.X-r.Max.X, r.Min.X-s.device.Max.X) - max(0, s.device.Min.Y-r.Max.Y, r.Min.Y-s.device.Max.Y)
	}
	return slices.MaxFunc(all, func(a, b screen) int { return claim(a) - claim(b) })
}

// logical returns the box of device pixels r. One that spans monitors holds its part of each.
func (all screens) logical(r image.Rectangle) observe.Rect {
	if r.Empty() {
		return observe.Rect{}
	}
	var spanned observe.Rect
	count := 0
	for _, s := range all {
		if part := r.Intersect(s.device); !part.Empty() {
			spanned, count = spanned.Union(s.logical(part)), count+1
		}
	}
	if count > 1 {
		return spanned
	}
	return all.showing(r).logical(r)
}

// at returns the monitor that holds p.
func (all screens) at(p observe.Point) (screen, bool) {
	i := slices.IndexFunc(all, func(s screen) bool { return p.In(s.Bounds) })
	if i < 0 {
		return screen{}, false
	}
	return all[i], true
}

// device returns the device pixel in the middle of p, if a monitor holds p.
func (all screens) device(p observe.Point) (image.Point, bool) {
	s, ok := all.at(p)
	p = p.Sub(s.Bounds.Origin())
	return s.device.Min.Add(image.Pt(int((float64(p.X)+0.5)*s.Scale), int((float64(p.Y)+0.5)*s.Scale))), ok
}

// point returns the logical pixel that holds the middle of the device pixel p.
func (all screens) point(p image.Point) observe.Point {
	s := all.showing(image.Rectangle{p, p.Add(image.Pt(1, 1))})
	p = p.Sub(s.device.Min)
	x, y := int((float64(p.X)+0.5)/s.Scale), int((float64(p.Y)+0.5)/s.Scale)
	return s.Bounds.Origin().Add(observe.Point{X: min(x, s.Bounds.Width()-1), Y: min(y, s.Bounds.Height()-1)})
}
