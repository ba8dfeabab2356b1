package raster

import (
	"image"
	"slices"
)

// A Slider is a thin level track with a knob, or two for a range.
type Slider struct {
	// Track runs under the knobs, whose boxes hold all that stands out from it.
	Track image.Rectangle
	Knobs []image.Rectangle
}

// Reach returns the box in which a slider takes the pointer.
func (r *Raster) Reach(s Slider) image.Rectangle {
	const reach = 8
	return s.Track.Inset(-r.scaled(reach))
}

// Sliders finds the level ones. A rule is thinner, and a progress bar has no knob.
func (r *Raster) Sliders() (found []Slider) {
	const stride, thinnest, thickest = 24, 3, 9
	for top := 2; top < r.height; top++ {
		for x, step := 0, r.scaled(stride); x < r.width; x += step {
			ground := r.at(x, top-1)
			if r.at(x, top).like(ground) || !r.at(x, top-2).like(ground) || slices.ContainsFunc(found, func(s Slider) bool { return image.Pt(x, top).In(r.Reach(s)) }) {
				continue
			}
			// The inside of a groove may have the colour of the ground.
			for height := r.scaled(thinnest); height <= r.scaled(thickest); height++ {
				if s, ok := (&track{r, top, top + height, ground}).slider(x); ok {
					found = append(found, s)
					break
				}
			}
		}
	}
	return found
}

// WheelTakers returns the reach of all sliders, upright ones too, and of all dials.
func (r *Raster) WheelTakers() []image.Rectangle {
	found := r.Dials()
	for _, s := range r.Sliders() {
		found = append(found, r.Reach(s))
	}
	for _, s := range r.swapped().Sliders() {
		box := r.Reach(s)
		found = append(found, image.Rect(box.Min.Y, box.Min.X, box.Max.Y, box.Max.X))
	}
	return found
}

// A track is a band of rows that may hold a slider.
type track struct {
	*Raster
	top, bottom int
	ground      pixel
}

func (t *track) marks(x, y int) bool { return t.differs(x, y, t.ground) }

// runsAt reports whether the band is drawn at x, with bare ground over and under it.
func (t *track) runsAt(x int) bool {
	return t.marks(x, t.top) && t.marks(x, t.bottom-1) && !t.marks(x, t.top-2) && !t.marks(x, t.bottom+1)
}

// bulgesAt reports whether something stands out on both sides of the band.
func (t *track) bulgesAt(x int) bool {
	const tallest = 10
	marksFrom := func(y, step int) bool {
		for away := range t.scaled(tallest) {
			if t.marks(x, y+away*step) {
				return true
			}
		}
		return false
	}
	return marksFrom(t.top-2, -1) && marksFrom(t.bottom+1, 1)
}

// slider follows the track from x to both its ends, and reports whether it has a knob or two.
func (t *track) slider(x int) (s Slider, ok bool) {
	const shortest, narrowestKnob, widestKnob, rim = 48, 6, 32, 3
	if !t.runsAt(x) {
		return s, false
	}
	length := 0
	follow := func(step int) int {
		at := x
		for {
			for ; t.runsAt(at); at += step {
				length++
			}
			// The track may be rounded off before the knob begins.
			width, end := 0, at
			for next := at; (next-end)*step <= t.scaled(rim) && width <= t.scaled(widestKnob); next += step {
				if t.runsAt(next) && width > 0 {
					end = next
					break
				}
				if t.bulgesAt(next) {
					width, end = width+1, next+step
				}
			}
			if width < t.scaled(narrowestKnob) || width > t.scaled(widestKnob) {
				return at
			}
			if s.Knobs, at = append(s.Knobs, t.knobBetween(min(at, end-step), max(at, end-step)+1)), end; len(s.Knobs) > 2 || !t.runsAt(at) {
				return at
			}
		}
	}
	s.Track = image.Rect(follow(-1), t.top, follow(1), t.bottom)
	return s, length >= t.scaled(shortest) && (len(s.Knobs) == 1 || len(s.Knobs) == 2)
}

// knobBetween returns the box of what stands out from the band between two columns, up to the first bare row on each side.
func (t *track) knobBetween(left, right int) image.Rectangle {
	const tallest = 16
	end := func(y, step int) int {
		for range t.scaled(tallest) {
			marked := false
			for x := left; x < right && !marked; x++ {
				marked = t.marks(x, y)
			}
			if !marked {
				break
			}
			y += step
		}
		return y
	}
	return image.Rect(left, end(t.top-1, -1)+1, right, end(t.bottom, 1))
}
