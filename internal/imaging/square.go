package imaging

import (
	"image"
	"slices"

	"saccade/observe"
)

// A Square is what a check box without a tick holds.
type Square int

// A square is hollow, or is filled with a smaller one that stands clear of its border. It is dotted if that one is far smaller.
const (
	NoSquare Square = iota
	Hollow
	Filled
	Dotted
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
	var reaches, borders []int
	for _, way := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		// A disc is not the same off its axes.
		for _, aside := range []int{-side / 5, 0, side / 5} {
			var ray []uint8
			for at := middle.Add(image.Pt(way.Y, way.X).Mul(aside)); at.In(box); at = at.Add(way) {
				ray = append(ray, g.GrayAt(at.X, at.Y).Y)
			}
			kind, reach, border := squareAlong(ray, face, ground, rough)
			kinds, reaches, borders = append(kinds, kind), append(reaches, reach), append(borders, border)
		}
	}
	// An icon such as a screen or two sheets is not the same all round.
	if len(slices.Compact(kinds)) > 1 || slices.Max(reaches)-slices.Min(reaches) > 1+side/12 || slices.Max(borders)-slices.Min(borders) > 1 {
		return NoSquare
	}
	if kinds[0] == Filled && 7*slices.Max(borders) >= side {
		return Dotted
	}
	return kinds[0]
}

// squareAlong judges by the shades from the face of a box out to its side. The face varies by rough.
// It also returns how far the face reaches, and how many pixels stand out from it.
func squareAlong(ray []uint8, face, ground uint8, rough int) (kind Square, edge, border int) {
	step := 0
	for _, shade := range ray {
		step = max(step, distance(shade, face))
	}
	strong := func(shade uint8) bool { return 2*distance(shade, face) > step }
	if edge = slices.IndexFunc(ray, strong); step < 2*inkEdge || 4*rough > step || 5*edge < 2*len(ray) {
		return NoSquare, 0, 0
	}
	if !strong(ground) {
		return Hollow, edge, len(slices.DeleteFunc(ray, func(shade uint8) bool { return !strong(shade) }))
	}
	// Past the gap, the border turns back towards the shade of the face.
	gap := edge + slices.IndexFunc(ray[edge:], func(shade uint8) bool { return 4*distance(shade, face) > 3*step })
	if width := slices.IndexFunc(ray[gap:], func(shade uint8) bool { return !strong(shade) }); width >= 0 {
		return Filled, edge, gap + width - edge
	}
	return NoSquare, 0, 0
}
