package icons

import (
	"image"
	"math"
	"sync"
)

const (
	shapeSide = glyphSide / 2
	shapeSize = shapeSide * shapeSide
	// shapeNorm is the length of a shape as a vector. It lets all but the
	// sparsest drawings fit in signed bytes.
	shapeNorm = 400
)

// A shape is a glyph's ink, blurred, halved, and scaled to a mean of zero and a
// fixed length, so that the distance between two gives their correlation.
type shape [shapeSize]byte // two's complement

func (g *glyph) shape() (s shape) {
	kernel := [4]float32{1, 3, 3, 1}
	var cells [shapeSize]float64
	var mean float64
	for i := range cells {
		left, top := i%shapeSide*2-1, i/shapeSide*2-1
		for y := max(top, 0); y < min(top+len(kernel), glyphSide); y++ {
			for x := max(left, 0); x < min(left+len(kernel), glyphSide); x++ {
				cells[i] += float64(kernel[x-left] * kernel[y-top] * g.values[y*glyphSide+x])
			}
		}
		mean += cells[i] / shapeSize
	}
	var squares float64
	for _, v := range cells {
		squares += (v - mean) * (v - mean)
	}
	scale := shapeNorm / math.Sqrt(squares)
	for i := range s {
		v := (cells[i] - mean) * scale
		s[i] = byte(int8(max(min(math.Round(v), math.MaxInt8), math.MinInt8)))
	}
	return s
}

var disc = sync.OnceValue(func() *shape {
	var g glyph
	eachPixel(image.Rect(0, 0, glyphSide, glyphSide), func(x, y int) {
		fromRim := inkSpan/2 - math.Hypot(float64(x)+0.5-glyphSide/2, float64(y)+0.5-glyphSide/2)
		g.values[y*glyphSide+x] = float32(min(max(fromRim+0.5, 0), 1))
	})
	s := g.shape()
	return &s
})

func (s *shape) isDisc() bool {
	limit := distanceAt(sameDrawing)
	return s.distance(disc(), limit) <= limit
}

// A sketch holds the sums of a shape's sixteen blocks of sixteen cells.
type sketch [sketchSize]int16

const sketchSize = 16

func (s *shape) sketch() (k sketch) {
	for i, cell := range s {
		k[i/(4*shapeSide)*4+i%shapeSide/4] += int16(int8(cell))
	}
	return k
}

// within reports whether the two sketches' shapes could lie within limit of
// each other. It rules out nearly all of a theme, and has few branches, as they cost more than its sums.
func (k *sketch) within(other *sketch, limit int) bool {
	apart := func(block int) int {
		d := int(k[block]) - int(other[block])
		return d * d
	}
	room := limit*shapeSize/sketchSize - apart(5) - apart(6) - apart(9) - apart(10) - apart(1) - apart(7) - apart(8) - apart(14)
	return room >= 0 && room >= apart(0)+apart(2)+apart(3)+apart(4)+apart(11)+apart(12)+apart(13)+apart(15)
}

// distance returns the squared distance to other, or any value above limit
// once it is known to exceed that.
func (s *shape) distance(other *shape, limit int) (sum int) {
	const run = 16
	for start := 0; start < shapeSize && sum <= limit; start += run {
		for i := start; i < start+run; i++ {
			d := int(int8(s[i])) - int(int8(other[i]))
			sum += d * d
		}
	}
	return sum
}

func distanceAt(correlation float64) int { return int((1 - correlation) * 2 * shapeNorm * shapeNorm) }

func correlationAt(distance int) float64 { return 1 - float64(distance)/(2*shapeNorm*shapeNorm) }
