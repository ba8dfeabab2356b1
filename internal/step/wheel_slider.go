package step

import (
	"image"
	"slices"
)

// sliders finds thin level tracks that have a knob. A rule is thinner, and a progress bar has no knob.
func (r *raster) sliders() (found []image.Rectangle) {
	const stride, thinnest, thickest, reach = 24, 3, 9, 8
	for top := 2; top < r.height; top++ {
		for x, step := 0, r.scaled(stride); x < r.width; x += step {
			ground := r.at(x, top-1)
			if r.at(x, top).like(ground) || !r.at(x, top-2).like(ground) || slices.ContainsFunc(found, image.Pt(x, top).In) {
				continue
			}
			// The inside of a groove may have the colour of the ground.
			for height := r.scaled(thinnest); height <= r.scaled(thickest); height++ {
				if box, ok := (&track{r, top, top + height, ground}).slider(x); ok {
					found = append(found, box.Inset(-r.scaled(reach)))
					break
				}
			}
		}
	}
	return found
}

// uprightSliders finds the tracks that are level once rows and columns are swapped.
func (r *raster) uprightSliders() []image.Rectangle {
	found := r.swapped().sliders()
	for i, box := range found {
		found[i] = image.Rect(box.Min.Y, box.Min.X, box.Max.Y, box.Max.X)
	}
	return found
}

// A track is a band of rows that may hold a slider.
type track struct {
	*raster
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

// slider follows the track from x to both its ends, and returns its box if it has a knob, or two for a range.
func (t *track) slider(x int) (box image.Rectangle, ok bool) {
	const shortest, narrowestKnob, widestKnob, rim = 48, 6, 32, 3
	if !t.runsAt(x) {
		return box, false
	}
	length, knobs := 0, 0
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
			if knobs, at = knobs+1, end; knobs > 2 || !t.runsAt(at) {
				return at
			}
		}
	}
	box = image.Rect(follow(-1), t.top, follow(1), t.bottom)
	return box, length >= t.scaled(shortest) && (knobs == 1 || knobs == 2)
}
