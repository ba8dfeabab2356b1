package imaging

import (
	"image"
	"math"
	"slices"

	"saccade/observe"
)

// switchIn returns the box of the track and the round knob at one end of it, if outline is that.
func (p *page) switchIn(outline region) (image.Rectangle, bool) {
	box := image.Rectangle{outline.box.Min, outline.box.Max.Sub(image.Pt(1, 1))}
	w, h := box.Dx(), box.Dy()
	if h < p.Px(13) || h > p.Px(36) || 10*w < 13*h || 10*w > 26*h || outline.fill() < 0.65 {
		return box, false
	}
	if _, ok := knobSide(p.gray, box); ok && 10*w >= 14*h && outline.fill() >= 0.72 {
		return box, true
	}
	if strong := p.strongPart(outline); strong != box && strong.Dy() >= p.Px(13) && 10*strong.Dx() >= 14*strong.Dy() {
		if _, ok := knobSide(p.gray, strong); ok {
			return strong, true // specks of noise touch it
		}
	}
	return p.shadowedSwitchIn(box)
}

// strongPart returns the box of what the strong edges of outline surround.
func (p *page) strongPart(outline region) (box image.Rectangle) {
	for _, r := range outline.runs {
		for _, span := range spans(p.edges.Pix[int(r.y)*p.edges.Stride:][r.x0:r.x1], inkEdge, int(r.x1-r.x0)) {
			box = box.Union(run{r.y, r.x0 + int32(span[0]), r.x0 + int32(span[1])}.box())
		}
	}
	return image.Rectangle{box.Min, box.Max.Sub(image.Pt(1, 1))}
}

// shadowedSwitchIn looks in box for a switch whose knob casts a shadow downwards and to its side.
func (p *page) shadowedSwitchIn(box image.Rectangle) (image.Rectangle, bool) {
	for _, right := range []bool{false, true} {
		top, bottom := end{p.gray, box, !right}.trackRows()
		lowered := box.Max.Y - bottom - (top - box.Min.Y)
		if bottom-top < p.Px(10) || lowered < p.Px(1) || lowered > p.Px(7) || !p.isRoundEnd(box, !right, top, bottom) {
			continue
		}
		for above := range p.Px(2) + 1 {
			for beside := range p.Px(5) + 1 {
				bare := image.Rect(box.Min.X+beside, box.Min.Y+above, box.Max.X, box.Max.Y-lowered-above)
				if right {
					bare = bare.Sub(image.Pt(beside, 0))
				}
				if on, ok := knobSide(p.gray, bare); ok && on == right && bare.Dy() >= bottom-top && 10*bare.Dx() >= 14*bare.Dy() {
					return bare, true
				}
			}
		}
	}
	return box, false
}

// isRoundEnd reports whether what lies between two rows at one end of box is solid, with both corners cut off.
func (p *page) isRoundEnd(box image.Rectangle, right bool, top, bottom int) bool {
	at := func(in, y int) uint8 {
		if right {
			in = box.Dx() - 1 - in
		}
		return p.gray.GrayAt(box.Min.X+in, y).Y
	}
	h, ground := bottom-top, at(0, box.Min.Y)
	track := at(h/2, top+h/2)
	for y := top + h/5; y < bottom-h/5; y++ {
		if distance(at(h/2, y), track) >= faintEdge {
			return false
		}
	}
	return max(distance(at(0, top), ground), distance(at(0, bottom-1), ground)) < faintEdge && distance(at(p.Px(1.5), top+h/2), track) < inkEdge
}

// ReadSwitch says whether box shows a switch, and whether its knob is on the right.
func ReadSwitch(px *observe.Pixels, box image.Rectangle) (on, ok bool) {
	return knobSide(Gray(px, box), box)
}

func knobSide(g *image.Gray, box image.Rectangle) (right, ok bool) {
	left, right := end{g, box, false}.hasKnob(), end{g, box, true}.hasKnob()
	return right, left != right
}

// An end is a switch as seen from one side.
type end struct {
	gray  *image.Gray
	box   image.Rectangle
	right bool
}

// at returns the brightness at x from this end and y from the middle, both in heights.
func (e end) at(x, y float64) uint8 {
	h := float64(e.box.Dy())
	across := min(max(int(x*h), 0), e.box.Dx()-1)
	if e.right {
		across = e.box.Dx() - 1 - across
	}
	return e.gray.GrayAt(e.box.Min.X+across, e.box.Min.Y+min(max(int((0.5+y)*h), 0), e.box.Dy()-1)).Y
}

// trackRows returns the rows that are unlike the ground, a little way in from this end.
func (e end) trackRows() (top, bottom int) {
	ground, h := e.at(0, -0.5), float64(e.box.Dy())
	for y := range e.box.Dy() {
		if distance(e.at(0.3, (float64(y)+0.5)/h-0.5), ground) >= 3*faintEdge {
			if bottom == 0 {
				top = e.box.Min.Y + y
			}
			bottom = e.box.Min.Y + y + 1
		}
	}
	return top, bottom
}

func (e end) hasKnob() bool {
	// The other end is bare track. Its shape is round too, which a key or a battery's is not.
	other := end{e.gray, e.box, !e.right}
	track := other.at(0.3, 0)
	noise := max(faintEdge, distance(track, other.at(0, -0.5))/8) // which compression leaves beside a strong edge
	for _, p := range [][2]float64{{0.22, 0}, {0.3, -0.1}, {0.3, 0.1}, {0.38, -0.14}, {0.38, 0}, {0.38, 0.14}} {
		if distance(other.at(p[0], p[1]), track) >= noise {
			return false
		}
	}
	if distance(other.at(0, -0.5), e.at(0, -0.5)) >= noise || distance(other.at(0, -0.5), other.at(0.08, -0.43)) >= inkEdge {
		return false
	}
	step := 0.5 / float64(e.box.Dy())
	for centre := 0.42; centre <= 0.56; centre += step {
		for radius := 0.18; radius <= 0.53; radius += step {
			if e.isDisc(centre, radius, track) {
				return true
			}
		}
	}
	return false
}

// isDisc reports whether a disc of one shade ends at radius, with track beyond it.
// Its middle is left out, as that may bear a tick.
func (e end) isDisc(centre, radius float64, track uint8) bool {
	soft := max(0.06, 1.1/float64(e.box.Dy()))
	var face [16]uint8
	for i := range face {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(face)))
		face[i] = e.at(centre+(radius-soft)*cos, (radius-soft)*sin)
	}
	slices.Sort(face[:])
	knob := face[len(face)/2]
	contrast := distance(knob, track)
	if contrast < faintEdge || distance(face[1], face[len(face)-2]) > max(contrast/4, 2*faintEdge) {
		return false
	}
	// The rim curves away on both sides. Where track is taken for knob, it curves towards them.
	angles := []float64{-1, -0.8, -0.6, -0.3, 0, 0.3, 0.6, 0.8, 1}
	if radius+soft < 0.4 { // the track shows all round it
		angles = append(angles, -2.4, -1.6, 1.6, 2.4, math.Pi)
	}
	if distance(knob, e.at(0, -0.5)) < faintEdge && radius > 0.4 { // it has the ground's shade, and shows only on the track
		top, bottom := end{e.gray, e.box, !e.right}.trackRows()
		angles = slices.DeleteFunc(angles, func(angle float64) bool {
			return math.Abs(angle) > 0.3 && (radius+soft)*math.Abs(math.Sin(angle)) > float64(bottom-top-2)/float64(2*e.box.Dy())
		})
	}
	for _, angle := range angles {
		sin, cos := math.Sincos(angle)
		if 2*distance(e.at(centre+(radius+soft)*cos, (radius+soft)*sin), knob) < contrast {
			return false
		}
	}
	// A knob's shadow takes a little of the track.
	far := float64(e.box.Dx())/float64(e.box.Dy()) - 0.3
	for x := min(centre+radius+soft+0.15, far); x <= far; x += soft {
		for _, y := range []float64{-0.2, 0, 0.2} {
			if distance(e.at(x, y), track) > max(contrast/4, faintEdge) {
				return false
			}
		}
	}
	return true
}
