// Package picture makes the pictures that saccade returns: it scales frames
// onto a canvas, draws on it, compares and encodes. It needs no cgo.
package picture

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"saccade/observe"
)

// unseen fills what no monitor shows. It is not black, which would pass for a dark window.
var unseen = color.RGBA{R: 0x80, G: 0x80, B: 0x80, A: 0xff}

// A Canvas is a picture of a box of the desktop.
type Canvas struct {
	*image.RGBA
	Area observe.Rect
}

// Compose returns a picture of the given size that shows area, whatever the
// scale of each monitor in it.
func Compose(frames []observe.Frame, area observe.Rect, size image.Point) Canvas {
	c := Canvas{RGBA: image.NewRGBA(image.Rectangle{Max: size}), Area: area}
	if len(frames) != 1 || frames[0].Pixels == nil || !frames[0].Monitor.Bounds.Contains(area) {
		c.fill(c.Rect, unseen)
	}
	for _, f := range frames {
		shown := area.Intersect(f.Monitor.Bounds)
		if from, to := f.ToPixels(shown), c.box(shown); !from.Empty() && !to.Empty() {
			resample(c.RGBA, to, f.Pixels, from)
		}
	}
	return c
}

// Density returns the most device pixels per logical pixel of the monitors
// that show part of area, or 0 if none does.
func Density(frames []observe.Frame, area observe.Rect) (density float64) {
	for _, f := range frames {
		if f.Pixels != nil && f.Monitor.Bounds.Overlaps(area) {
			density = max(density, f.Monitor.Scale)
		}
	}
	return density
}

// point returns the picture's pixel at the top left of a desktop point.
func (c Canvas) point(p observe.Point) image.Point {
	along := func(logical, of, pixels int) int {
		return int(math.Round(float64(logical) * float64(pixels) / float64(of)))
	}
	p = p.Sub(c.Area.Origin())
	return image.Pt(along(p.X, c.Area.Width(), c.Rect.Dx()), along(p.Y, c.Area.Height(), c.Rect.Dy()))
}

func (c Canvas) box(r observe.Rect) image.Rectangle {
	return image.Rectangle{Min: c.point(r.Origin()), Max: c.point(observe.Point{X: r.Right, Y: r.Bottom})}
}

func (c Canvas) fill(r image.Rectangle, paint color.Color) {
	draw.Draw(c.RGBA, r, image.NewUniform(paint), image.Point{}, draw.Over)
}
