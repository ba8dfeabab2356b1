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

// Resolution returns the size at which a picture of area loses nothing, and the
// greatest scale of the monitors that show part of it, which is 0 if none does.
func Resolution(frames []observe.Frame, area observe.Rect) (size image.Point, scale float64) {
	for _, f := range frames {
		pixels := f.ToPixels(area)
		if pixels.Empty() {
			continue
		}
		if f.Monitor.Bounds.Contains(area) {
			return pixels.Size(), f.Monitor.Scale // any other size would blur it
		}
		scale = max(scale, f.Monitor.Scale)
	}
	return image.Pt(int(math.Ceil(float64(area.Width())*scale)), int(math.Ceil(float64(area.Height())*scale))), scale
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
