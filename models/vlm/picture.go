package vlm

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"math"
	"strconv"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"saccade/observe"
)

// Endpoints shrink anything larger, so sending it only costs time.
const maxSide, maxPixels = 1568, 1_150_000

// fit shrinks size, never enlarges it, to the given long and short sides and to maxPixels.
func fit(size image.Point, long, short int) image.Point {
	scale := min(1, float64(long)/float64(max(size.X, size.Y)), float64(short)/float64(min(size.X, size.Y)),
		math.Sqrt(maxPixels/float64(size.X*size.Y)))
	return image.Pt(max(1, int(float64(size.X)*scale)), max(1, int(float64(size.Y)*scale)))
}

// A shot is a picture of part of the desktop, across monitors.
type shot struct {
	*image.RGBA
	area observe.Rect
}

// newShot draws the part of area that the frames show, if there is any.
func newShot(frames []observe.Frame, area observe.Rect, c convention) (shot, bool) {
	var s shot
	scale := 1.0
	for _, f := range frames {
		if !f.ToPixels(area).Empty() {
			s.area, scale = s.area.Union(area.Intersect(f.Monitor.Bounds)), max(scale, f.Monitor.Scale)
		}
	}
	if s.area.Empty() {
		return s, false
	}
	size := image.Pt(int(float64(s.area.Width())*scale), int(float64(s.area.Height())*scale))
	s.RGBA = image.NewRGBA(image.Rectangle{Max: c.pictureSize(size)})
	draw.Draw(s.RGBA, s.Rect, image.Black, image.Point{}, draw.Src)
	for _, f := range frames {
		if pixels := f.ToPixels(area); !pixels.Empty() {
			part := f.Pixels.RGBA(pixels)
			draw.BiLinear.Scale(s.RGBA, s.place(area.Intersect(f.Monitor.Bounds)), part, part.Rect, draw.Src, nil)
		}
	}
	return s, true
}

// place returns where a desktop box is in the picture.
func (s shot) place(box observe.Rect) image.Rectangle {
	at := func(x, y int) image.Point {
		return image.Pt((x-s.area.Left)*s.Rect.Dx()/s.area.Width(), (y-s.area.Top)*s.Rect.Dy()/s.area.Height())
	}
	return image.Rectangle{Min: at(box.Left, box.Top), Max: at(box.Right, box.Bottom)}
}

// tag draws a number just above the top left corner of a box, clear of its content.
func (s shot) tag(number int, box observe.Rect) {
	const height = 11
	text, face := strconv.Itoa(number), basicfont.Face7x13
	corner := s.place(box.Intersect(s.area)).Min
	label := image.Rect(0, 0, len(text)*face.Advance+1, height).Add(image.Pt(corner.X, max(0, corner.Y-height+2)))
	draw.Draw(s.RGBA, label, image.NewUniform(color.RGBA{R: 200, B: 160, A: 255}), image.Point{}, draw.Src)
	(&font.Drawer{Dst: s.RGBA, Src: image.White, Face: face, Dot: fixed.P(label.Min.X+1, label.Max.Y-1)}).DrawString(text)
}

// flatten shrinks a picture for sending, and lays it over white.
func flatten(picture image.Image) *image.RGBA {
	if pixels, ok := picture.(*observe.Pixels); ok {
		picture = pixels.RGBA(pixels.Bounds()) // which scales many times faster
	}
	out := image.NewRGBA(image.Rectangle{Max: fit(picture.Bounds().Size(), maxSide, maxSide)})
	draw.Draw(out, out.Rect, image.White, image.Point{}, draw.Src)
	draw.BiLinear.Scale(out, out.Rect, picture, picture.Bounds(), draw.Over, nil)
	return out
}

func dataURL(picture *image.RGBA) (string, error) {
	var out bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, picture)
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(out.Bytes()), err
}
