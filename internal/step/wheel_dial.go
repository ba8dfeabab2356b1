package step

import (
	"image"
	"image/color"
	"math"
	"slices"
)

// The sizes of a dial's face, in logical pixels.
const smallestDial, largestDial = 24, 160

// dials finds discs and rings on plain ground that have a mark off their middle.
func (c cutting) dials() (found []image.Rectangle) {
	const stride, clear = 12, 3
	t := newTracer(c, c.scaled(largestDial))
	for x := 0; x < c.Rect.Dx(); x += c.scaled(stride) {
		for top := clear; top < c.Rect.Dy(); top++ {
			ground := c.RGBAAt(x, top-clear)
			if alike(c.RGBAAt(x, top), ground) || c.RGBAAt(x, top-clear+1) != ground || !alike(c.RGBAAt(x, top-1), ground) ||
				slices.ContainsFunc(found, image.Pt(x, top).In) {
				continue
			}
			shape, box := t.trace(image.Pt(x, top), ground)
			if box.Dx() >= c.scaled(smallestDial) && isRound(shape, box) && c.marksOffCentre(box) {
				found = append(found, box.Inset(-box.Dx()/4)) // the widget reaches past its face
			}
		}
	}
	return found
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
func (c cutting) marksOffCentre(box image.Rectangle) bool {
	const contrast, busiest, face = 24, 0.15, 0.8
	x, y, radius := circleIn(box)
	var all, edges, sumX, sumY float64
	for row := box.Min.Y; row < box.Max.Y; row++ {
		for column := box.Min.X; column < box.Max.X; column++ {
			dx, dy := float64(column)-x, float64(row)-y
			if math.Hypot(dx, dy) > face*radius-1 {
				continue
			}
			all++
			if here := c.RGBAAt(column, row); max(distance(here, c.RGBAAt(column+1, row)), distance(here, c.RGBAAt(column, row+1))) > contrast {
				edges, sumX, sumY = edges+1, sumX+dx, sumY+dy
			}
		}
	}
	return edges > 0 && edges <= busiest*all && math.Hypot(sumX, sumY)/edges > radius/3
}

// A tracer collects shapes of a limited size, and reuses its memory between them.
type tracer struct {
	cutting
	largest int
	// seen holds, around the start, the number of the trace that last took each pixel.
	seen        []int32
	traces      int32
	shape, open []image.Point
}

func newTracer(c cutting, largest int) *tracer {
	return &tracer{cutting: c, largest: largest, seen: make([]int32, (2*largest+1)*(2*largest+1))}
}

// trace returns the pixels that hang together with start and differ from ground, or none if they reach too far.
func (t *tracer) trace(start image.Point, ground color.RGBA) ([]image.Point, image.Rectangle) {
	t.traces++
	t.shape, t.open = t.shape[:0], append(t.open[:0], start)
	var box image.Rectangle
	for len(t.open) > 0 {
		p := t.open[len(t.open)-1]
		t.open = t.open[:len(t.open)-1]
		if box = box.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1)); max(box.Dx(), box.Dy()) > t.largest {
			return nil, image.Rectangle{}
		}
		t.shape = append(t.shape, p)
		for _, step := range [...]image.Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
			next := p.Add(step)
			seen := &t.seen[(next.Y-start.Y+t.largest)*(2*t.largest+1)+next.X-start.X+t.largest]
			if *seen != t.traces && next.In(t.Rect) && !alike(t.RGBAAt(next.X, next.Y), ground) {
				*seen, t.open = t.traces, append(t.open, next)
			}
		}
	}
	return t.shape, box
}
