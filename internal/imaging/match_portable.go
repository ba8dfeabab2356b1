//go:build !(cgo && gocv_specific_modules) || portable_imaging

package imaging

import (
	"image"
	"math"
	"math/bits"
	"math/cmplx"
)

// correlate passes use the likeness of p at every place in plane, row by row:
// 1 for a copy and about 0 for a plain background. The scores die with the call.
func (p patternProbe) correlate(plane *image.Gray, use func(scores []float32)) error {
	size, n := p.gray.Rect.Size(), float64(p.pixels)
	places := plane.Rect.Size().Sub(size).Add(image.Pt(1, 1))
	pattern, shown := make([]float64, size.X*size.Y), make([]float64, size.X*size.Y)
	var sum, squares float64
	for i := range pattern {
		if x, y := i%size.X, i/size.X; p.mask == nil || p.mask.Pix[y*p.mask.Stride+x] != 0 {
			pattern[i], shown[i] = float64(p.gray.Pix[y*p.gray.Stride+x]), 1
			sum, squares = sum+pattern[i], squares+pattern[i]*pattern[i]
		}
	}
	scores := slide(plane, pattern, size, func(v float64) float64 { return v })
	if p.mask != nil {
		// The sum of the squared differences, multiplied out.
		energy := p.deviation * p.deviation * n
		for i, under := range slide(plane, shown, size, func(v float64) float64 { return v * v }) {
			scores[i] = 1 - (under-2*scores[i]+squares)/energy
		}
	} else {
		n = float64(len(pattern)) // a halved probe keeps the count of the whole one
		eachWindow(plane, size, func(at int, under, underSquares float64) {
			const flat = 0.5 // any two different pixels give more
			spread := (underSquares - under*under/n) * (squares - sum*sum/n)
			if scores[at] = (scores[at] - under*sum/n) / math.Sqrt(spread); spread <= flat {
				scores[at] = 0
			}
		})
	}
	rounded := make([]float32, places.X*places.Y)
	for i, score := range scores {
		rounded[i] = float32(score)
	}
	use(rounded)
	return nil
}

// eachWindow visits every place of a box of that size, with the sums of the pixels in it and of their squares.
func eachWindow(plane *image.Gray, size image.Point, visit func(at int, sum, squares float64)) {
	columns, at := make([][2]int, plane.Rect.Dx()), 0
	add := func(y, sign int) {
		for x, v := range plane.Pix[y*plane.Stride:][:len(columns)] {
			columns[x][0] += sign * int(v)
			columns[x][1] += sign * int(v) * int(v)
		}
	}
	for y := range plane.Rect.Dy() {
		if add(y, 1); y < size.Y-1 {
			continue
		}
		var sum, squares int
		for x, column := range columns {
			if sum, squares = sum+column[0], squares+column[1]; x >= size.X-1 {
				visit(at, float64(sum), float64(squares))
				leaving := columns[x-size.X+1]
				at, sum, squares = at+1, sum-leaving[0], squares-leaving[1]
			}
		}
		add(y-size.Y+1, -1)
	}
}

// slide returns, for every place of the weights in plane, their products with
// level of each pixel, summed. It works tile by tile through the Fourier
// transform, so that its cost hardly grows with the pattern.
func slide(plane *image.Gray, weights []float64, size image.Point, level func(float64) float64) []float64 {
	whole := plane.Rect.Size()
	places := whole.Sub(size).Add(image.Pt(1, 1))
	side := func(pattern, plane int) int { return 1 << bits.Len(uint(min(3*pattern, plane)-1)) }
	t := newTransform(side(size.X, whole.X), side(size.Y, whole.Y))
	kernel := make([]complex128, t.width*t.height)
	for i, w := range weights {
		kernel[i/size.X*t.width+i%size.X] = complex(w/float64(len(kernel)), 0)
	}
	t.forward(kernel)

	step := image.Pt(t.width-size.X+1, t.height-size.Y+1)
	sums, tile := make([]float64, places.X*places.Y), make([]complex128, len(kernel))
	var levels [math.MaxUint8 + 1]float64
	for v := range levels {
		levels[v] = level(float64(v))
	}
	// Two tiles, one above the other, travel as the real and the imaginary part.
	for top := 0; top < places.Y; top += 2 * step.Y {
		for left := 0; left < places.X; left += step.X {
			clear(tile)
			for part, unit := range []complex128{1, 1i} {
				for y := range min(t.height, whole.Y-top-part*step.Y) {
					for x, v := range plane.Pix[(top+part*step.Y+y)*plane.Stride+left:][:min(t.width, whole.X-left)] {
						tile[y*t.width+x] += complex(levels[v], 0) * unit
					}
				}
			}
			t.forward(tile)
			for i, k := range kernel {
				tile[i] *= cmplx.Conj(k)
			}
			t.backward(tile)
			for y := range min(2*step.Y, places.Y-top) {
				row := sums[(top+y)*places.X+left:][:min(step.X, places.X-left)]
				for x, v := range tile[y%step.Y*t.width:][:len(row)] {
					if row[x] = real(v); y >= step.Y {
						row[x] = imag(v)
					}
				}
			}
		}
	}
	return sums
}

// A transform is a Fourier transform of a grid whose sides are powers of two.
// It leaves the frequencies in bit-reversed order, which a product does not mind.
type transform struct {
	width, height int
	// turns[half+i] is the twiddle factor of the i-th butterfly among those that span half.
	turns []complex128
}

func newTransform(width, height int) transform {
	t := transform{width, height, make([]complex128, max(width, height))}
	for half := 1; half < len(t.turns); half *= 2 {
		for i := range half {
			t.turns[half+i] = cmplx.Rect(1, -math.Pi*float64(i)/float64(half))
		}
	}
	return t
}

// forward and backward treat the grid as one line. A span of whole rows has one factor a row.
func (t transform) forward(grid []complex128) {
	for half := len(grid) / 2; half >= 1; half /= 2 {
		turns, shift := t.turnsFor(half)
		for start := 0; start < len(grid); start += 2 * half {
			low, high := grid[start:][:half], grid[start+half:][:half]
			for i, a := range low {
				low[i], high[i] = a+high[i], (a-high[i])*turns[i>>shift]
			}
		}
	}
}

// backward undoes forward, but for a factor of the grid's size.
func (t transform) backward(grid []complex128) {
	for half := 1; half < len(grid); half *= 2 {
		turns, shift := t.turnsFor(half)
		for start := 0; start < len(grid); start += 2 * half {
			low, high := grid[start:][:half], grid[start+half:][:half]
			for i, a := range low {
				b := high[i] * cmplx.Conj(turns[i>>shift])
				low[i], high[i] = a+b, a-b
			}
		}
	}
}

func (t transform) turnsFor(half int) (turns []complex128, shift uint8) {
	if half >= t.width {
		shift = uint8(bits.TrailingZeros(uint(t.width)))
	}
	return t.turns[half>>shift:], shift
}

// halveGray blurs g and halves its sides.
func halveGray(g *image.Gray) (*image.Gray, error) {
	size := g.Rect.Size()
	half := image.NewGray(image.Rect(0, 0, (size.X+1)/2, (size.Y+1)/2))
	binomial := [...]int{1, 4, 6, 4, 1}
	mirrored := func(i, length int) int { return max(0, min(max(i, -i), 2*(length-1)-max(i, -i))) }
	blurred := make([]int, size.X)
	for y := range half.Rect.Dy() {
		clear(blurred)
		for i, weight := range binomial {
			for x, v := range g.Pix[mirrored(2*y+i-2, size.Y)*g.Stride:][:size.X] {
				blurred[x] += weight * int(v)
			}
		}
		for x := range half.Rect.Dx() {
			sum := 128 // rounds
			for i, weight := range binomial {
				sum += weight * blurred[mirrored(2*x+i-2, size.X)]
			}
			half.Pix[y*half.Stride+x] = uint8(sum >> 8)
		}
	}
	return half, nil
}
