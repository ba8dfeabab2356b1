package imaging

import (
	"image"
	"math"
	"slices"

	"saccade/observe"
)

// Correlation alone takes "Invoice 47" for "Invoice 41" and a green light for a
// red one. So each candidate is compared in colour, and judged by its worst
// spot as well as by the whole.
const (
	// maxColourShift, of 255, allows for a hover highlight.
	maxColourShift = 28
	// maxMeanError is in units of the pattern's standard deviation.
	maxMeanError = 0.4
	// These are shares of the pattern's contrast. Drawing at another scale moves
	// edges by part of a pixel.
	maxSpotError, maxRescaledSpotError = 0.16, 0.26
)

// A swatch is a small picture as red, green, blue and opacity, premultiplied.
type swatch struct {
	pix  [][4]float32
	size image.Point
}

// verify reports whether box shows p, and how closely.
func (p *Pattern) verify(px *observe.Pixels, box image.Rectangle) (score float64, same bool) {
	// Compare at the lower resolution: enlarging cannot restore detail.
	own := p.img.Rect.Size()
	size := image.Pt(min(own.X, box.Dx()), min(own.Y, box.Dy()))
	want := sampleSwatch(size, 0, 0, own, func(x, y int) [4]float32 {
		c := p.img.NRGBAAt(min(x, own.X-1), min(y, own.Y-1))
		alpha := float32(c.A) / math.MaxUint8
		return [4]float32{float32(c.R) * alpha, float32(c.G) * alpha, float32(c.B) * alpha, alpha}
	})
	compareAt := func(dx, dy float64) (mean, spot float64) {
		return p.differences(want, sampleSwatch(size, float64(box.Min.X)+dx, float64(box.Min.Y)+dy, box.Size(), func(x, y int) [4]float32 {
			x = min(max(x, 0), px.Width-1)
			bgr := px.Row(min(max(y, 0), px.Height-1), x, x+1)
			return [4]float32{float32(bgr[2]), float32(bgr[1]), float32(bgr[0]), 1}
		}))
	}

	mean, spot := compareAt(0, 0)
	allowed := maxSpotError
	if box.Size() != own {
		allowed = maxRescaledSpotError
	}
	if spot > allowed && mean < 2*maxMeanError {
		// The copy may lie between whole pixels.
		for _, dy := range []float64{-0.4, 0, 0.4} {
			for _, dx := range []float64{-0.4, 0, 0.4} {
				if m, s := compareAt(dx, dy); s < spot {
					mean, spot = m, s
				}
			}
		}
	}
	return 1 - mean/2, mean <= maxMeanError && spot <= allowed
}

// sampleSwatch averages the box of the given origin and extent down to size,
// and blurs it so that hinting and antialiasing matter little.
func sampleSwatch(size image.Point, left, top float64, extent image.Point, at func(x, y int) [4]float32) swatch {
	s := swatch{make([][4]float32, size.X*size.Y), size}
	stepX, stepY := float64(extent.X)/float64(size.X), float64(extent.Y)/float64(size.Y)
	for i := range s.pix {
		x0, y0 := left+float64(i%size.X)*stepX, top+float64(i/size.X)*stepY
		for y := math.Floor(y0); y < y0+stepY; y++ {
			for x := math.Floor(x0); x < x0+stepX; x++ {
				weight := (min(x+1, x0+stepX) - max(x, x0)) * (min(y+1, y0+stepY) - max(y, y0)) / (stepX * stepY)
				for c, v := range at(int(x), int(y)) {
					s.pix[i][c] += float32(weight) * v
				}
			}
		}
	}
	return s.blurred(image.Pt(1, 0)).blurred(image.Pt(0, 1))
}

func (s swatch) blurred(along image.Point) swatch {
	out := swatch{make([][4]float32, len(s.pix)), s.size}
	for i := range s.pix {
		x, y := i%s.size.X, i/s.size.X
		before := s.pix[max(y-along.Y, 0)*s.size.X+max(x-along.X, 0)]
		after := s.pix[min(y+along.Y, s.size.Y-1)*s.size.X+min(x+along.X, s.size.X-1)]
		for c, v := range s.pix[i] {
			out.pix[i][c] = (before[c] + 2*v + after[c]) / 4
		}
	}
	return out
}

// differences returns the mean and the worst error of got as a copy of want, in
// the units of maxMeanError and maxSpotError. Another colour is infinitely wrong.
func (p *Pattern) differences(want, got swatch) (mean, spot float64) {
	var expectedEnergy, errorEnergy, contrast float64
	for c := range 3 {
		var ground float32
		if p.kind == stencilPattern {
			ground = groundOf(want, got, c)
		}
		var expected, errs []float64
		for i, w := range want.pix {
			if p.kind != maskedPattern || w[3]*math.MaxUint8 >= nearlyOpaque {
				v := w[c] + (1-w[3])*ground
				expected, errs = append(expected, float64(v)), append(errs, float64(got.pix[i][c]-v))
			}
		}
		if len(expected) == 0 {
			return math.Inf(1), math.Inf(1)
		}
		shift, energy := meanAndEnergy(errs)
		if math.Abs(shift) > maxColourShift {
			return math.Inf(1), math.Inf(1)
		}
		_, signal := meanAndEnergy(expected)
		errorEnergy, expectedEnergy = errorEnergy+energy, expectedEnergy+signal
		contrast = max(contrast, slices.Max(expected)-slices.Min(expected))
		spot = max(spot, slices.Max(errs)-shift, shift-slices.Min(errs))
	}
	if contrast < 2*flatDeviation {
		return math.Inf(1), math.Inf(1) // a stencil of the ground's own colour
	}
	return math.Sqrt(errorEnergy / expectedEnergy), spot / contrast
}

// groundOf estimates one channel of what got shows where want is transparent.
func groundOf(want, got swatch, channel int) float32 {
	var sum, weights float32
	for i, w := range want.pix {
		sum, weights = sum+(1-w[3])*(got.pix[i][channel]-w[channel]), weights+(1-w[3])*(1-w[3])
	}
	return sum / weights
}

// meanAndEnergy returns the mean and the sum of squared distances from it.
func meanAndEnergy(values []float64) (mean, energy float64) {
	for _, v := range values {
		mean += v / float64(len(values))
	}
	for _, v := range values {
		energy += (v - mean) * (v - mean)
	}
	return mean, energy
}
