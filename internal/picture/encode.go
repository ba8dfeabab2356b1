package picture

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"image"
	"image/jpeg"
	"math"

	"saccade/internal/fault"
)

// Limits bounds a picture. A zero field means what model APIs take without rescaling.
type Limits struct {
	MaxSide, MaxPixels int
	// MaxBytes counts base64.
	MaxBytes int
}

func (l Limits) orDefaults() Limits {
	return Limits{MaxSide: cmp.Or(l.MaxSide, 1568), MaxPixels: cmp.Or(l.MaxPixels, 1_150_000), MaxBytes: cmp.Or(l.MaxBytes, 1_000_000)}
}

// Within returns the limits with no side longer than side, unless that is 0.
func (l Limits) Within(side int) Limits {
	l = l.orDefaults()
	l.MaxSide = min(l.MaxSide, cmp.Or(side, l.MaxSide))
	return l
}

// Size returns the size of a picture of width by height at the scale, or the
// largest of that shape that is within the limits.
func (l Limits) Size(width, height int, scale float64) image.Point {
	const slack = 1e-6 // keeps a side that is whole from rounding down
	l = l.orDefaults()
	w, h := float64(width), float64(height)
	scale = min(scale, float64(l.MaxSide)/max(w, h), math.Sqrt(float64(l.MaxPixels)/(w*h)))
	return image.Pt(max(1, int(w*scale+slack)), max(1, int(h*scale+slack)))
}

// Encoded is a picture in a file format.
type Encoded struct {
	MediaType string
	Data      []byte
	Size      image.Point
}

// Encode encodes what paint draws at the given size: as PNG if that is within
// the limit of bytes, else as JPEG, else at a smaller size.
func (l Limits) Encode(size image.Point, paint func(size image.Point) *image.RGBA) (Encoded, error) {
	most := base64.StdEncoding.DecodedLen(l.orDefaults().MaxBytes)
	for ; ; size = image.Pt(max(1, size.X*3/4), max(1, size.Y*3/4)) {
		img := paint(size)
		out := &boundedBuffer{most: most}
		if writePNG(out, img) == nil {
			return Encoded{MediaType: "image/png", Data: out.data.Bytes(), Size: size}, nil
		}
		for _, quality := range []int{85, 60} {
			out.data.Reset()
			if jpeg.Encode(out, img, &jpeg.Options{Quality: quality}) == nil {
				return Encoded{MediaType: "image/jpeg", Data: out.data.Bytes(), Size: size}, nil
			}
		}
		if size == image.Pt(1, 1) {
			return Encoded{}, fault.New(fault.InvalidArgument, "raise the setting screenshot.max_bytes", "no picture fits in %d bytes", l.MaxBytes)
		}
	}
}

// A boundedBuffer stops an encoder as soon as its output is too long.
type boundedBuffer struct {
	data bytes.Buffer
	most int
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.data.Len()+len(p) > b.most {
		return 0, errors.New("too long")
	}
	return b.data.Write(p)
}
