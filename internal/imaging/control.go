package imaging

import (
	"image"
	"math"
	"slices"

	"saccade/observe"
)

// ReadToggle says whether box shows a check box or a radio button, and its state.
func ReadToggle(px *observe.Pixels, box image.Rectangle) (role observe.Role, states observe.States, ok bool) {
	g := Gray(px, box.Inset(-1).Intersect(px.Bounds()))
	if role, states, ok := readBevelledToggle(px, g, box); ok {
		return role, states, true
	}
	side := float64(box.Dx())
	// at samples the square from -1 to 1. A shadow may add rows below it.
	at := func(x, y float64) uint8 {
		return g.GrayAt(box.Min.X+int((x+1)/2*side), box.Min.Y+int((y+1)/2*side)).Y
	}
	ground := g.Pix[0]
	ring := func(radius float64) []uint8 {
		samples := make([]uint8, 24)
		for i := range samples {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(samples)))
			samples[i] = at(radius*cos, radius*sin)
		}
		return samples
	}

	// A square's border passes nearer to the corner of its box than a disc's.
	role = observe.RoleRadio
	reach := 0.0
	for y := range box.Dx() / 2 {
		for x := range box.Dx() / 2 {
			if distance(g.GrayAt(box.Min.X+x, box.Min.Y+y).Y, ground) >= max(distance(at(0, -0.99), ground)/2, faintEdge) {
				reach = max(reach, math.Hypot(side/2-float64(x)-0.5, side/2-float64(y)-0.5))
			}
		}
	}
	if reach > side/2*1.04+0.3 {
		role = observe.RoleCheckbox
	}

	square := NoSquare
	if role == observe.RoleCheckbox {
		square = ReadSquare(px, box)
	}
	face := median(ring(0.68))
	var sign image.Rectangle
	var points []image.Point
	peak := 0
	for pass := range 2 {
		for y := -10; y <= 10; y++ {
			for x := -10; x <= 10; x++ {
				if role == observe.RoleRadio && x*x+y*y > 85 {
					continue
				}
				d := distance(at(float64(x)*0.062, float64(y)*0.062), face)
				if peak = max(peak, d); pass == 1 && 2*d > peak {
					sign, points = sign.Union(image.Rect(x, y, x+1, y+1)), append(points, image.Pt(x, y))
				}
			}
		}
	}
	centre := sign.Min.Add(sign.Max)
	centred := max(centre.X, -centre.X) <= 5 && max(centre.Y, -centre.Y) <= 5
	switch {
	case square == Filled, square == Dotted: // only its neighbours tell it from a swatch
		return role, 0, false
	case peak >= 2*faintEdge && peak < 22 && role == observe.RoleCheckbox && isTick(points, sign): // dimmed
		return role, observe.Checked, true
	case peak < 22 || peak < 2*inkEdge && role == observe.RoleCheckbox && onlyShaded(at):
		// A solid dot or square is a status light, a swatch or a stop button.
		outlined := distance(at(0, -0.99), face) >= faintEdge
		middle, corner := box.Min.Add(box.Max).Div(2), g.Rect.Min
		swatch := colourAt(px, middle.X, middle.Y).vivid() && !colourAt(px, corner.X, corner.Y).vivid()
		return role, 0, !swatch && (outlined || distance(face, ground) < frameEdge)
	case centred && sign.Dx() >= 2*sign.Dy() && 10*len(points) >= 7*sign.Dx()*sign.Dy():
		return role, observe.Mixed, true
	case role == observe.RoleRadio:
		round := max(sign.Dx()-sign.Dy(), sign.Dy()-sign.Dx()) <= 4 && 100*len(points) >= 62*sign.Dx()*sign.Dy()
		lopsided := func(radius float64) bool {
			samples := ring(radius)
			slices.Sort(samples)
			return 2*distance(samples[3], samples[len(samples)-4]) > peak
		}
		// Any one ring may run along an edge, where samples fall either side of it.
		broken := lopsided(0.78) && lopsided(0.86) && lopsided(0.93)
		// All three do around a large dot in a small ring, but then alike in every quarter.
		if samples := ring(0.86); sign.Dx() >= 15 {
			quarter := len(samples) / 4
			broken = broken && !slices.EqualFunc(samples[quarter:], samples[:3*quarter], func(a, b uint8) bool { return 8*distance(a, b) <= peak })
		}
		return role, observe.Checked, centred && round && !broken && !(lopsided(0.2) && lopsided(0.1))
	}
	if isTick(points, sign) {
		return role, observe.Checked, true
	}
	return role, 0, square == Hollow && onlyBorder(points)
}

// onlyBorder reports whether points, from -10 to 10, all lie at the sides, where a thick border reaches.
func onlyBorder(points []image.Point) bool {
	return !slices.ContainsFunc(points, func(p image.Point) bool { return max(p.X, -p.X, p.Y, -p.Y) < 8 })
}

// Crossed reports whether box shows a square with an X in it.
func Crossed(px *observe.Pixels, box image.Rectangle) bool {
	g, side := Gray(px, box.Inset(-1).Intersect(px.Bounds())), float64(box.Dx())
	at := func(x, y float64) uint8 {
		return g.GrayAt(box.Min.X+int((x+1)/2*side), box.Min.Y+int((y+1)/2*side)).Y
	}
	face := at(0, -0.6)
	ink := distance(at(0, 0), face)
	for _, d := range [][2]float64{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
		// Its arms reach into the corners, and leave the middle of each side clear.
		across, down := (d[0]+d[1])/2, (d[0]-d[1])/2
		if 2*distance(at(0.36*d[0], 0.36*d[1]), face) < ink || 4*distance(at(0.6*across, 0.6*down), face) > ink {
			return false
		}
		// A disc leaves the corner clear. A small square with round corners is filled just within it.
		filled := distance(at(0.78*d[0], 0.78*d[1]), g.Pix[0]) >= max(distance(face, g.Pix[0])/2, 2*faintEdge)
		if !filled && distance(at(0.85*d[0], 0.85*d[1]), g.Pix[0]) < faintEdge {
			return false
		}
	}
	return ink >= 2*inkEdge
}

// ReachesDiagonally reports whether the sign in a disc goes further along both diagonals than across and down, as an X does.
func ReachesDiagonally(px *observe.Pixels, box image.Rectangle) bool {
	g, side := Gray(px, box), float64(box.Dx())
	fromCentre := func(x, y float64) int {
		at := func(x, y float64) uint8 {
			return g.GrayAt(box.Min.X+int((x+1)/2*side), box.Min.Y+int((y+1)/2*side)).Y
		}
		return distance(at(x, y), at(0, 0))
	}
	const radius, slant = 0.42, 0.42 / math.Sqrt2
	diagonal := max(fromCentre(slant, slant), fromCentre(slant, -slant), fromCentre(-slant, slant), fromCentre(-slant, -slant))
	straight := min(fromCentre(radius, 0), fromCentre(-radius, 0), fromCentre(0, radius), fromCentre(0, -radius))
	return straight >= 2*diagonal+inkEdge
}

// onlyShaded reports whether the face of a box changes from top to bottom, and not from side to side as it would with a sign on it.
func onlyShaded(at func(x, y float64) uint8) bool {
	for y := -0.6; y < 0.7; y += 0.1 {
		for x := -0.6; x < 0.7; x += 0.1 {
			if distance(at(x, y), at(-0.72, y)) >= faintEdge {
				return false
			}
		}
	}
	return true
}

// isTick reports whether points, in reading order, fall from the left and rise further to the right.
func isTick(points []image.Point, box image.Rectangle) bool {
	first, last := points[0], points[len(points)-1]
	middle := box.Min.X + box.Dx()/2
	inCorner := func(p image.Point) bool {
		return 4*(box.Max.X-p.X) <= box.Dx() && 4*(box.Max.Y-p.Y) <= box.Dy() || 4*(p.X-box.Min.X) < box.Dx() && 6*(p.Y-box.Min.Y) < box.Dy()
	}
	return box.Dx() >= 10 && box.Dy() >= 8 && first.X >= middle && last.X <= middle+2 && !slices.ContainsFunc(points, inCorner)
}

// A Surface is how a panel is drawn.
type Surface struct {
	// Bordered means that a line runs round it, and Raised that it is shaded from top
	// to bottom or bevelled outwards, as only buttons are. Rounded is said of its corners.
	Bordered, Raised, Rounded bool
	// Well means that it is bevelled inwards and lighter than its surroundings, as only fields are. Bevelled means outwards.
	Well, Bevelled bool
	// Underlined means that a strong line runs below it alone.
	Underlined bool
	// Tinted means that it has a hue which its surroundings lack, as a notice has.
	Tinted bool
	// InGrid means that its border runs on past both lower corners, as a table's lines do.
	InGrid bool
	// Tall means that it has room for several lines.
	Tall bool
}

// ReadSurface looks at the panel whose inside is box. It reads rim pixels beyond that.
func ReadSurface(px *observe.Pixels, box image.Rectangle, rim int, scale Scale) Surface {
	g := Gray(px, box.Inset(-rim).Intersect(px.Bounds()))
	shade := func(y int) uint8 {
		y = min(max(y, g.Rect.Min.Y), g.Rect.Max.Y-1)
		margin := min(box.Dy()/2, box.Dx()/4)
		return median(g.Pix[g.PixOffset(box.Min.X+margin, y):][:box.Dx()-2*margin])
	}
	// A border is a turn in brightness, and not a step from inside to outside.
	border := func(inside, outwards, strength int) bool {
		in := shade(inside)
		for near := 1; near <= rim; near++ {
			for far, line := near+1, shade(inside+near*outwards); far <= rim+1; far++ {
				out := shade(inside + far*outwards)
				if min(distance(line, in), distance(line, out)) >= strength && (line > in) == (line > out) {
					return true
				}
			}
		}
		return false
	}
	inset := max(box.Dy()/8, 2)
	tint := func(y int) int {
		x := (box.Min.X + box.Max.X) / 2
		bgr := px.Row(min(max(y, 0), px.Height-1), x, x+1)
		return distance(bgr[0], bgr[1]) + distance(bgr[2], bgr[1])
	}
	// Compression leaves ripples along a border, but shading goes on through the middle.
	top, bottom := shade(box.Min.Y+inset), shade(box.Max.Y-1-inset)
	upper, lower := shade(box.Min.Y+max(box.Dy()/4, inset)), shade(box.Max.Y-1-max(box.Dy()/4, inset))
	bevel := bevelAround(g, box)
	// The cells of a table with a border are sunk too, but into a strip of their own shade.
	lighter := int(top)-int(max(shade(box.Min.Y-rim), shade(box.Min.Y-rim+1))) >= 2*faintEdge
	return Surface{
		Well:       bevel == sunken && lighter && tint(box.Max.Y-inset) < 2*inkEdge,
		Bevelled:   bevel == raised,
		Bordered:   border(box.Min.Y, -1, faintEdge) && border(box.Max.Y-1, 1, faintEdge),
		Underlined: !border(box.Min.Y, -1, faintEdge) && border(box.Max.Y-1, 1, 2*inkEdge),
		Tinted:     tint(box.Max.Y-inset) >= min(tint(box.Min.Y-rim), tint(box.Max.Y+rim-1))+2*faintEdge,
		InGrid:     runsOn(g, image.Pt(box.Min.X, box.Max.Y-1), -1, rim) && runsOn(g, box.Max.Sub(image.Pt(1, 1)), 1, rim),
		Tall:       box.Dy() > scale.Px(maxPanelHeight)+1,
		Rounded:    distance(g.GrayAt(box.Min.X, box.Min.Y).Y, shade(box.Min.Y+1)) >= faintEdge/2,
		Raised:     bevel == raised || distance(top, bottom) >= 2 && distance(upper, lower) >= 1 && (top > bottom) == (upper > lower),
	}
}

// runsOn reports whether a line goes on sideways or down from a lower corner of
// a panel's inside, for rim pixels. outwards is -1 at the left corner and 1 at the right.
func runsOn(g *image.Gray, corner image.Point, outwards, rim int) bool {
	const inset = 4
	along := func(way, across image.Point) bool {
		at := func(ahead, aside int) uint8 {
			p := corner.Add(way.Mul(ahead)).Add(across.Mul(aside))
			return g.GrayAt(p.X, p.Y).Y
		}
		for aside := 1; aside < rim; aside++ {
			if line := at(-inset, aside); distance(line, at(-inset, -2)) >= faintEdge {
				return distance(at(rim, aside), line) < faintEdge && distance(at(rim, -2), line) >= faintEdge
			}
		}
		return false
	}
	side, down := image.Pt(outwards, 0), image.Pt(0, 1)
	return corner.Add(side.Add(down).Mul(rim)).In(g.Rect) && (along(side, down) || along(down, side))
}
