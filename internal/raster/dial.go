package raster

import (
	"image"
	"math"
	"slices"
)

// The sizes of a dial's face, in logical pixels.
const smallestDial, largestDial = 24, 160

// Dials finds discs and rings on plain ground that have a mark off their middle.
func (r *Raster) Dials() (found []image.Rectangle) {
	const stride, clear = 12, 3
	t := newTracer(r, r.scaled(largestDial))
	for top := clear; top < r.height; top++ {
		for x, step := 0, r.scaled(stride); x < r.width; x += step {
			ground := r.at(x, top-clear)
			if r.at(x, top).like(ground) || r.at(x, top-clear+1) != ground || !r.at(x, top-1).like(ground) ||
				slices.ContainsFunc(found, image.Pt(x, top).In) || !r.archesAt(x, top, ground) || !r.goesDown(x, top, ground) {
				continue
			}
			shape, box := t.trace(image.Pt(x, top), ground)
			if box.Dx() >= r.scaled(smallestDial) && isRound(shape, box) && r.marksOffCentre(box) {
				found = append(found, box.Inset(-box.Dx()/4)) // the widget reaches past its face
			}
		}
	}
	return found
}

// Tracing every letter would take most of a scan. Some column passes near the top of any dial, where these two tests hold.

// archesAt reports whether an upper outline runs on to both sides of a point without a gap or a cliff.
func (r *Raster) archesAt(x, top int, ground pixel) bool {
	const reach, steepest = 4, 2
	for _, side := range [...]int{-1, 1} {
		for away, y := 1, top; away <= r.scaled(reach); away++ {
			column, lowest := x+side*away, y+steepest
			for y -= steepest; !r.differs(column, y, ground) || r.differs(column, y-1, ground); y++ {
				if y == lowest {
					return false
				}
			}
		}
	}
	return true
}

// goesDown reports whether no bare row, as between lines of text, comes soon under a point.
func (r *Raster) goesDown(x, top int, ground pixel) bool {
	depth, reach := r.scaled(smallestDial*3/4), r.scaled(largestDial/2)
	for y := top + depth; y > top; y-- {
		for away := 0; !r.differs(x-away, y, ground) && !r.differs(x+away, y, ground); away++ {
			if away == reach {
				return false
			}
		}
	}
	return true
}

// isRound reports whether shape goes all around the circle in box, and stays within it.
func isRound(shape []image.Point, box image.Rectangle) bool {
	const sectors = 16
	x, y, radius := circleIn(box)
	slack := 1.5 + radius/16 // for a shadow
	var reached [sectors]bool
	for _, p := range shape {
		dx, dy := float64(p.X)-x, float64(p.Y)-y
		if away := math.Hypot(dx, dy); away > radius+slack {
			return false
		} else if away >= radius-slack {
			reached[int((math.Atan2(dy, dx)/(2*math.Pi)+1)*sectors)%sectors] = true
		}
	}
	return !slices.Contains(reached[:], false)
}

func circleIn(box image.Rectangle) (x, y, radius float64) {
	return float64(box.Min.X+box.Max.X-1) / 2, float64(box.Min.Y+box.Max.Y-1) / 2, float64(box.Dx()+box.Dy()) / 4
}

// marksOffCentre reports whether the face in box is smooth but for one side. A portrait is busy, and an icon or initials are centred.
func (r *Raster) marksOffCentre(box image.Rectangle) bool {
	const contrast, busiest, face = 24, 0.15, 0.8
	x, y, radius := circleIn(box)
	var all, edges, sumX, sumY float64
	for row := box.Min.Y; row < box.Max.Y; row++ {
		for column := box.Min.X; column < box.Max.X; column++ {
			dx, dy := float64(column)-x, float64(row)-y
			if math.Hypot(dx, dy) > face*radius-1 || !r.has(column+1, row+1) {
				continue
			}
			all++
			if here := r.at(column, row); max(here.distance(r.at(column+1, row)), here.distance(r.at(column, row+1))) > contrast {
				edges, sumX, sumY = edges+1, sumX+dx, sumY+dy
			}
		}
	}
	return edges > 0 && edges <= busiest*all && math.Hypot(sumX, sumY)/edges > radius/3
}

// A tracer collects shapes of a limited size, and reuses its memory between them.
type tracer struct {
	*Raster
	largest int
	// seen holds, around the start, the number of the trace that last took each pixel.
	seen        []int32
	traces      int32
	shape, open []image.Point
}

func newTracer(r *Raster, largest int) *tracer {
	return &tracer{Raster: r, largest: largest, seen: make([]int32, (2*largest+1)*(2*largest+1))}
}

// trace returns the pixels that hang together with start and differ from ground, or none if they reach too far.
func (t *tracer) trace(start image.Point, ground pixel) ([]image.Point, image.Rectangle) {
	t.traces++
	t.shape, t.open = t.shape[:0], append(t.open[:0], start)
	box := image.Rectangle{start, start}
	for len(t.open) > 0 {
		p := t.open[len(t.open)-1]
		t.open = t.open[:len(t.open)-1]
		box = image.Rectangle{image.Pt(min(box.Min.X, p.X), min(box.Min.Y, p.Y)), image.Pt(max(box.Max.X, p.X+1), max(box.Max.Y, p.Y+1))}
		if max(box.Dx(), box.Dy()) > t.largest {
			return nil, image.Rectangle{}
		}
		t.shape = append(t.shape, p)
		for _, step := range [...]image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
			next := p.Add(step)
			seen := &t.seen[(next.Y-start.Y+t.largest)*(2*t.largest+1)+next.X-start.X+t.largest]
			if *seen != t.traces && t.differs(next.X, next.Y, ground) {
				*seen, t.open = t.traces, append(t.open, next)
			}
		}
	}
	return t.shape, box
}
