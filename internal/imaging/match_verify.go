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
	mean, spot := p.errorsAt(px, box)
	allowed := maxSpotError
	if box.Size() != p.img.Rect.Size() {
		allowed = maxRescaledSpotError
	}
	return 1 - mean/2, mean <= maxMeanError && spot <= allowed
}

// realignReach is how far a tile may have moved, in pixels of the comparison.
const realignReach = 2

// errorsAt returns the differences between p and box, at their best alignment.
func (p *Pattern) errorsAt(px *observe.Pixels, box image.Rectangle) (mean, spot float64) {
	// Compare at the lower resolution: enlarging cannot restore detail.
	own := p.img.Rect.Size()
	size := image.Pt(min(own.X, box.Dx()), min(own.Y, box.Dy()))
	// The outermost pixels blur with what the pattern does not hold.
	inner := image.Rectangle{Max: size}.Inset(1)
	want := sampleSwatch(inner, 0, 0, float64(own.X)/float64(size.X), float64(own.Y)/float64(size.Y), func(x, y int) [4]float32 {
		c := p.img.NRGBAAt(min(x, own.X-1), min(y, own.Y-1))
		alpha := float32(c.A) / math.MaxUint8
		return [4]float32{float32(c.R) * alpha, float32(c.G) * alpha, float32(c.B) * alpha, alpha}
	})
	stepX, stepY := float64(box.Dx())/float64(size.X), float64(box.Dy())/float64(size.Y)
	screen := func(cells image.Rectangle, dx, dy float64) swatch {
		return sampleSwatch(cells, float64(box.Min.X)+dx*stepX, float64(box.Min.Y)+dy*stepY, stepX, stepY, func(x, y int) [4]float32 {
			x = min(max(x, 0), px.Width-1)
			bgr := px.Row(min(max(y, 0), px.Height-1), x, x+1)
			return [4]float32{float32(bgr[2]), float32(bgr[1]), float32(bgr[0]), 1}
		})
	}
	elastic, hopeless := box.Size() != own && p.kind == solidPattern, 1.5*maxMeanError
	if elastic {
		hopeless = 1 // no better than a plain patch
	}
	if mean, spot = p.differences(want, screen(inner, 0, 0)); spot <= maxSpotError || mean > hopeless {
		return mean, spot
	}

	consider := func(got swatch) {
		if m, s := p.differences(want, got); s < spot {
			mean, spot = m, s
		}
	}
	// The copy may lie between whole pixels.
	var phases []swatch
	for _, dy := range []float64{-1.0 / 3, 0, 1.0 / 3} {
		for _, dx := range []float64{-1.0 / 3, 0, 1.0 / 3} {
			phase := screen(inner.Inset(-realignReach), dx, dy)
			phases = append(phases, phase)
			consider(phase.inset(realignReach))
		}
	}
	if elastic && spot > maxRescaledSpotError {
		if got, ok := realign(want, phases); ok {
			consider(got)
		}
	}
	return mean, spot
}

// realign rebuilds the copy tile by tile, each from where it fits want best. At
// another scale a toolkit snaps each glyph and border to the pixel grid anew.
// It gives up at the first tile that fits nowhere.
func realign(want swatch, phases []swatch) (swatch, bool) {
	const tile, margin, worstFit = 4, 3, 40 // the last is a root mean square, of 255
	whole := image.Rectangle{Max: want.size}
	out := swatch{make([][4]float32, len(want.pix)), want.size}
	for top := 0; top < want.size.Y; top += tile {
		for left := 0; left < want.size.X; left += tile {
			box := image.Rect(left, top, left+tile, top+tile).Intersect(whole)
			around := box.Inset(-margin).Intersect(whole)
			var best swatch
			var bestShift image.Point
			least := float32(3 * worstFit * worstFit * around.Dx() * around.Dy())
			for i := range (2*realignReach + 1) * (2*realignReach + 1) {
				shift := image.Pt(i%(2*realignReach+1), i/(2*realignReach+1))
				for _, phase := range phases {
					if d := want.distance(phase, around, shift, least); d < least {
						best, bestShift, least = phase, shift, d
					}
				}
			}
			if best.pix == nil {
				return out, false
			}
			for y := box.Min.Y; y < box.Max.Y; y++ {
				copy(out.row(y, box.Min.X, box.Max.X), best.row(y+bestShift.Y, box.Min.X+bestShift.X, box.Max.X+bestShift.X))
			}
		}
	}
	return out, true
}

func (s swatch) row(y, x0, x1 int) [][4]float32 { return s.pix[y*s.size.X+x0 : y*s.size.X+x1] }

// distance sums the squared differences from the shifted other over box, and gives up at limit.
func (s swatch) distance(other swatch, box image.Rectangle, shift image.Point, limit float32) float32 {
	var sum float32
	for y := box.Min.Y; y < box.Max.Y && sum < limit; y++ {
		theirs := other.row(y+shift.Y, box.Min.X+shift.X, box.Max.X+shift.X)
		for x, a := range s.row(y, box.Min.X, box.Max.X) {
			b := &theirs[x]
			sum += (a[0]-b[0])*(a[0]-b[0]) + (a[1]-b[1])*(a[1]-b[1]) + (a[2]-b[2])*(a[2]-b[2])
		}
	}
	return sum
}

func (s swatch) inset(n int) swatch {
	out := swatch{size: s.size.Sub(image.Pt(2*n, 2*n))}
	for y := n; y < s.size.Y-n; y++ {
		out.pix = append(out.pix, s.row(y, n, s.size.X-n)...)
	}
	return out
}

// sampleSwatch averages a picture over some cells of the grid with the given
// origin and steps, and blurs them so that antialiasing matters little.
func sampleSwatch(cells image.Rectangle, left, top, stepX, stepY float64, at func(x, y int) [4]float32) swatch {
	cells = cells.Inset(-1)
	s := swatch{make([][4]float32, cells.Dx()*cells.Dy()), cells.Size()}
	for i := range s.pix {
		x0, y0 := left+float64(cells.Min.X+i%s.size.X)*stepX, top+float64(cells.Min.Y+i/s.size.X)*stepY
		for y := math.Floor(y0); y < y0+stepY; y++ {
			for x := math.Floor(x0); x < x0+stepX; x++ {
				weight := float32((min(x+1, x0+stepX) - max(x, x0)) * (min(y+1, y0+stepY) - max(y, y0)) / (stepX * stepY))
				for c, v := range at(int(x), int(y)) {
					s.pix[i][c] += weight * v
				}
			}
		}
	}
	// The ring that this spoils is the one added above.
	for _, step := range []int{1, s.size.X} {
		sharp := slices.Clone(s.pix)
		for i := step; i < len(sharp)-step; i++ {
			for c, v := range sharp[i] {
				s.pix[i][c] = (sharp[i-step][c] + 2*v + sharp[i+step][c]) / 4
			}
		}
	}
	return s.inset(1)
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
