package imaging

import (
	"image"
	"slices"

	"saccade/observe"
)

// A Square is what a check box without a tick holds.
type Square int

// A square is hollow, or is filled with a smaller one that stands clear of its border.
const (
	NoSquare Square = iota
	Hollow
	Filled
)

// ReadSquare looks for a strong border in box, which may have a halo, and tells what it holds.
func ReadSquare(px *observe.Pixels, box image.Rectangle) Square {
	g := Gray(px, box.Inset(-1).Intersect(px.Bounds()))
	ground, middle, side := g.Pix[0], box.Min.Add(box.Max).Div(2), min(box.Dx(), box.Dy())
	face, rough := g.GrayAt(middle.X, middle.Y).Y, 0
	for y := -side / 6; y <= side/6; y++ {
		for x := -side / 6; x <= side/6; x++ {
			rough = max(rough, distance(g.GrayAt(middle.X+x, middle.Y+y).Y, face))
		}
	}
	var kinds []Square
	for _, way := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		// A disc is not the same off its axes.
		for _, aside := range []int{-side / 5, 0, side / 5} {
			var ray []uint8
			for at := middle.Add(image.Pt(way.Y, way.X).Mul(aside)); at.In(box); at = at.Add(way) {
				ray = append(ray, g.GrayAt(at.X, at.Y).Y)
			}
			kinds = append(kinds, squareAlong(ray, face, ground, rough))
		}
	}
	if len(slices.Compact(kinds)) > 1 {
		return NoSquare
	}
	return kinds[0]
}

// squareAlong judges by the shades from the face of a box out to its side. The face varies by rough.
func squareAlong(ray []uint8, face, ground uint8, rough int) Square {
	step := 0
	for _, shade := range ray {
		step = max(step, distance(shade, face))
	}
	edge := slices.IndexFunc(ray, func(shade uint8) bool { return 2*distance(shade, face) > step })
	if step < 2*inkEdge || 4*rough > step || 5*edge < 2*len(ray) {
		return NoSquare
	}
	if 2*distance(face, ground) < step {
		return Hollow
	}
	// Past the gap, the border turns back towards the shade of the face.
	gap := edge + slices.IndexFunc(ray[edge:], func(shade uint8) bool { return 4*distance(shade, face) > 3*step })
	if slices.ContainsFunc(ray[gap:], func(shade uint8) bool { return 2*distance(shade, face) < step }) {
		return Filled
	}
	return NoSquare
}
