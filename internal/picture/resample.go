package picture

import (
	"image"
	"runtime"
	"sync"

	"saccade/observe"
)

// The weights along one axis add up to 1<<weightBits.
const weightBits = 11

// maxBands bounds the cores that scale one picture.
const maxBands = 4

// A span is the source pixels that one target pixel covers, and by how much.
type span struct {
	first   int
	weights []uint32
}

func spans(from, to int) []span {
	all := make([]span, to)
	weights := make([]uint32, 0, from+to)
	for i := range all {
		// In units of 1/to of a source pixel.
		start, end := i*from, (i+1)*from
		covered := func(edge int) uint32 { return uint32((min(max(edge, start), end) - start) << weightBits / from) }
		begun := len(weights)
		for s := start / to; s*to < end; s++ {
			weights = append(weights, covered((s+1)*to)-covered(s*to))
		}
		all[i] = span{first: start / to, weights: weights[begun:]}
	}
	return all
}

// resample gives each target pixel the mean of the source that it covers. That
// keeps thin lines when shrinking and sharp edges when enlarging.
func resample(dst *image.RGBA, to image.Rectangle, src *observe.Pixels, from image.Rectangle) {
	outRow := func(y int) []byte { return dst.Pix[dst.PixOffset(to.Min.X, to.Min.Y+y):][:4*to.Dx()] }
	inRow := func(y int) []byte { return src.Row(from.Min.Y+y, from.Min.X, from.Max.X) }
	if to.Size() == from.Size() {
		for y := range to.Dy() {
			out, in := outRow(y), inRow(y)
			for i := 0; i+3 < len(in); i += 4 {
				out[i], out[i+1], out[i+2], out[i+3] = in[i+2], in[i+1], in[i], 0xff
			}
		}
		return
	}

	columns, rows := spans(from.Dx(), to.Dx()), spans(from.Dy(), to.Dy())
	bands := min(runtime.GOMAXPROCS(0), maxBands)
	var workers sync.WaitGroup
	for band := range bands {
		workers.Go(func() {
			sums := make([]uint32, 4*from.Dx())
			for y := band * len(rows) / bands; y < (band+1)*len(rows)/bands; y++ {
				clear(sums)
				for n, weight := range rows[y].weights {
					for i, value := range inRow(rows[y].first + n)[:len(sums)] {
						sums[i] += weight * uint32(value)
					}
				}
				narrow(outRow(y), sums, columns)
			}
		})
	}
	workers.Wait()
}

// narrow turns the weighted sums of each source column into a row of the target.
func narrow(out []byte, sums []uint32, columns []span) {
	for x, column := range columns {
		const half = 1 << (2*weightBits - 1)
		var b, g, r uint32 = half, half, half
		for n, weight := range column.weights {
			bgr := sums[4*(column.first+n):][:3]
			b, g, r = b+weight*bgr[0], g+weight*bgr[1], r+weight*bgr[2]
		}
		pixel := out[4*x:][:4]
		pixel[0], pixel[1], pixel[2], pixel[3] = byte(r>>(2*weightBits)), byte(g>>(2*weightBits)), byte(b>>(2*weightBits)), 0xff
	}
}
