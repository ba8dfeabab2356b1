package observe

import (
	"image"
	"math"
	"slices"
)

// shadeStep is the distance between the samples of a shades, in logical pixels.
const shadeStep = 2

// A shades is a coarse copy of the brightness in an area of a frame.
type shades struct {
	area   image.Rectangle // in device pixels, as is step
	step   int
	size   image.Point
	levels []uint8
}

// shadesOf samples area, into spare if that has room.
func shadesOf(f Frame, area image.Rectangle, spare []uint8) shades {
	s := shades{area: area, step: max(int(math.Round(shadeStep*f.Monitor.Scale)), 1)}
	s.size = area.Size().Div(s.step)
	s.levels = slices.Grow(spare[:0], s.size.X*s.size.Y)[:s.size.X*s.size.Y]
	for y := range s.size.Y {
		bgra, row := f.Pixels.Row(area.Min.Y+y*s.step, area.Min.X, area.Max.X), s.row(y)
		for x := range row {
			bgr := bgra[4*s.step*x:][:3]
			row[x] = uint8((int(bgr[0]) + 2*int(bgr[1]) + int(bgr[2])) / 4)
		}
	}
	return s
}

func (s shades) row(y int) []uint8 { return s.levels[y*s.size.X:][:s.size.X] }

// cells returns the columns and rows of the samples in box.
func (s shades) cells(box image.Rectangle) image.Rectangle {
	box = box.Intersect(s.area).Sub(s.area.Min).Add(image.Pt(s.step-1, s.step-1))
	return image.Rectangle{box.Min.Div(s.step), box.Max.Div(s.step)}.Intersect(image.Rectangle{Max: s.size})
}

// within visits the index of each sample in box.
func (s shades) within(box image.Rectangle, visit func(i int)) {
	cells := s.cells(box)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			visit(y*s.size.X + x)
		}
	}
}

// place returns the device pixel of a sample.
func (s shades) place(i int) image.Point {
	return image.Pt(i%s.size.X, i/s.size.X).Mul(s.step).Add(s.area.Min)
}

// extent returns the box around the chosen samples in box, and the share of it that they fill.
func (s shades) extent(box image.Rectangle, chosen func(i int) bool) (extent image.Rectangle, share float64) {
	cells, count := s.cells(box), 0
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		first, last := -1, -1
		for i := y*s.size.X + cells.Min.X; i < y*s.size.X+cells.Max.X; i++ {
			if chosen(i) {
				if last, count = i, count+1; first < 0 {
					first = i
				}
			}
		}
		if first >= 0 {
			extent = extent.Union(image.Rectangle{s.place(first), s.place(last).Add(image.Pt(s.step, s.step))})
		}
	}
	return extent, s.share(count, extent)
}

// groundIn returns the commonest level in box.
func (s shades) groundIn(box image.Rectangle) int {
	var counts [256]int
	s.within(box, func(i int) { counts[s.levels[i]]++ })
	return indexOfMax(counts[:])
}

// flood returns the box of the plain surface that ink lies on, and the share of it that the surface fills.
// It marks that in flooded, and leaves out what is marked.
func (s shades) flood(ink image.Rectangle, flooded []bool) (surface image.Rectangle, share float64) {
	ink = ink.Inset(-s.step)
	ground, count := s.groundIn(ink), 0
	var open []int
	enter := func(i int) {
		if !flooded[i] && abs(int(s.levels[i])-ground) <= 1 {
			flooded[i], open = true, append(open, i)
		}
	}
	for s.within(ink, enter); len(open) > 0; count++ {
		i := open[len(open)-1]
		open, surface = open[:len(open)-1], surface.Union(image.Rectangle{s.place(i), s.place(i).Add(image.Pt(s.step, s.step))})
		if i%s.size.X > 0 {
			enter(i - 1)
		}
		if (i+1)%s.size.X > 0 {
			enter(i + 1)
		}
		if i >= s.size.X {
			enter(i - s.size.X)
		}
		if i+s.size.X < len(s.levels) {
			enter(i + s.size.X)
		}
	}
	return surface, s.share(count, surface)
}

func (s shades) share(samples int, of image.Rectangle) float64 {
	return float64(samples*s.step*s.step) / float64(max(of.Dx()*of.Dy(), 1))
}

// census returns how many of a hundred samples have each level, going by a part of them.
func (s shades) census() (percent [256]float64) {
	const every = 7
	each := 100 * every / float64(max(len(s.levels), 1))
	for i := 0; i < len(s.levels); i += every {
		percent[s.levels[i]] += each
	}
	return percent
}

func indexOfMax[T int | float64](counts []T) int { return slices.Index(counts, slices.Max(counts)) }
