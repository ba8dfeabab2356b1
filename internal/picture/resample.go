package picture

import (
	"image"

	"saccade/observe"
)

// The weights along one axis add up to 1<<weightBits.
const weightBits = 11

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

	columns := spans(from.Dx(), to.Dx())
	sums := make([]uint32, 4*from.Dx())
	for y, rows := range spans(from.Dy(), to.Dy()) {
		clear(sums)
		for n, weight := range rows.weights {
			for i, value := range inRow(rows.first + n)[:len(sums)] {
				sums[i] += weight * uint32(value)
			}
		}
		out := outRow(y)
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
}
