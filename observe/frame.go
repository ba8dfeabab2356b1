package observe

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"math"
)

// A Monitor is one output of the desktop.
type Monitor struct {
	Name   string `json:"name"`
	Bounds Rect   `json:"bbox"`
	// Scale is device pixels per logical pixel.
	Scale float64 `json:"scale"`
}

// Pixels is an opaque picture with four bytes a pixel: blue, green, red and
// one that means nothing. That is what display servers deliver, so a capture
// needs no conversion. The top left pixel is at (0, 0).
type Pixels struct {
	Pix           []byte
	Stride        int // bytes from one row to the next
	Width, Height int
}

// NewPixels returns a black picture.
func NewPixels(width, height int) *Pixels {
	return &Pixels{Pix: make([]byte, 4*width*height), Stride: 4 * width, Width: width, Height: height}
}

// PixelsOf copies img, laying whatever is transparent over white.
func PixelsOf(img image.Image) *Pixels {
	rgba := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	draw.Draw(rgba, rgba.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(rgba, rgba.Rect, img, img.Bounds().Min, draw.Over)
	swapRedAndBlue(rgba.Pix, rgba.Pix)
	return &Pixels{Pix: rgba.Pix, Stride: rgba.Stride, Width: rgba.Rect.Dx(), Height: rgba.Rect.Dy()}
}

// ColorModel implements image.Image.
func (p *Pixels) ColorModel() color.Model { return color.RGBAModel }

// Bounds implements image.Image.
func (p *Pixels) Bounds() image.Rectangle { return image.Rect(0, 0, p.Width, p.Height) }

// At implements image.Image. Use Row or RGBA for more than a few pixels.
func (p *Pixels) At(x, y int) color.Color {
	if !image.Pt(x, y).In(p.Bounds()) {
		return color.RGBA{}
	}
	bgr := p.Row(y, x, x+1)
	return color.RGBA{R: bgr[2], G: bgr[1], B: bgr[0], A: math.MaxUint8}
}

// Row returns the bytes of row y from column x0 up to x1, without copying.
func (p *Pixels) Row(y, x0, x1 int) []byte { return p.Pix[y*p.Stride+4*x0 : y*p.Stride+4*x1] }

// RGBA copies the part of p within area into a picture that starts at (0, 0).
func (p *Pixels) RGBA(area image.Rectangle) *image.RGBA {
	area = area.Intersect(p.Bounds())
	out := image.NewRGBA(image.Rectangle{Max: area.Size()})
	for y := range area.Dy() {
		swapRedAndBlue(out.Pix[y*out.Stride:], p.Row(area.Min.Y+y, area.Min.X, area.Max.X))
	}
	return out
}

func swapRedAndBlue(dst, src []byte) {
	for i := 0; i+3 < len(src); i += 4 {
		dst[i], dst[i+1], dst[i+2], dst[i+3] = src[i+2], src[i+1], src[i], math.MaxUint8
	}
}

// A Frame is an upright capture of one monitor, without the pointer.
type Frame struct {
	Monitor Monitor
	// Pixels is nil for a monitor that cannot be captured now, such as one asleep.
	Pixels *Pixels
	// Unchanged promises that Pixels equals the previous capture of this
	// monitor. A back end without damage events leaves it false.
	Unchanged bool
}

// SameShape reports whether f and g show the same monitor at the same size.
func (f Frame) SameShape(g Frame) bool {
	if f.Pixels == nil || g.Pixels == nil {
		return f.Monitor == g.Monitor && f.Pixels == g.Pixels
	}
	return f.Monitor == g.Monitor && f.Pixels.Bounds() == g.Pixels.Bounds()
}

// CopyInto returns a copy of f that reuses the pixels of spare if they fit.
func (f Frame) CopyInto(spare Frame) Frame {
	if f.Pixels == nil {
		return Frame{Monitor: f.Monitor}
	}
	into := spare.Pixels
	if into == nil || into.Bounds() != f.Pixels.Bounds() {
		into = NewPixels(f.Pixels.Width, f.Pixels.Height)
	}
	for y := range into.Height {
		copy(into.Row(y, 0, into.Width), f.Pixels.Row(y, 0, into.Width))
	}
	return Frame{Monitor: f.Monitor, Pixels: into}
}

// ToDesktop returns the smallest logical box that holds the device pixels r.
func (f Frame) ToDesktop(r image.Rectangle) Rect {
	box := scaleOutwards(r, 1/f.Monitor.Scale)
	return Rect{box.Min.X, box.Min.Y, box.Max.X, box.Max.Y}.Add(f.Monitor.Bounds.Origin())
}

// ToPixels returns the device pixels that show r, which may be none.
func (f Frame) ToPixels(r Rect) image.Rectangle {
	r = r.Intersect(f.Monitor.Bounds)
	if r.Empty() || f.Pixels == nil {
		return image.Rectangle{}
	}
	r = r.Add(Point{}.Sub(f.Monitor.Bounds.Origin()))
	return scaleOutwards(image.Rect(r.Left, r.Top, r.Right, r.Bottom), f.Monitor.Scale).Intersect(f.Pixels.Bounds())
}

func scaleOutwards(r image.Rectangle, by float64) image.Rectangle {
	const slack = 1e-6 // keeps 3 * (1/1.5) from rounding up to 3
	down := func(v int) int { return int(math.Floor(float64(v)*by + slack)) }
	up := func(v int) int { return int(math.Ceil(float64(v)*by - slack)) }
	return image.Rect(down(r.Min.X), down(r.Min.Y), up(r.Max.X), up(r.Max.Y))
}

// A Capturer supplies the screen's pixels. Calls are never concurrent.
type Capturer interface {
	// Capture returns one frame for each monitor, as it is now. The pixels
	// belong to the back end and stay valid until the next call. A back end
	// whose frames are pushed to it returns the newest.
	Capture(ctx context.Context) ([]Frame, error)
}

// A CursorSource knows where the pointer is.
type CursorSource interface {
	// Cursor returns known = false when the position cannot be had.
	Cursor(ctx context.Context) (at Point, known bool, err error)
}
