package raster

import (
	"image"
	"slices"
)

// SureSliders returns those of Sliders that have one knob, and are nothing else. A slider that may be one is enough to keep the wheel off.
func (r *Raster) SureSliders() []Slider {
	return slices.DeleteFunc(r.Sliders(), func(s Slider) bool {
		return len(s.Knobs) > 1 || !r.isKnob(s.Knobs[0], s.Track) || !r.isEven(s.Track, s.Knobs[0]) || !r.standsFree(s)
	})
}

// isKnob reports whether box stands out about as far on both sides of a track that is much longer.
func (r *Raster) isKnob(box, track image.Rectangle) bool {
	const lowest, tallest = 9, 32
	above, below := track.Min.Y-box.Min.Y, box.Max.Y-track.Max.Y
	return box.Dy() >= r.scaled(lowest) && box.Dy() <= r.scaled(tallest) && track.Dx() >= 3*box.Dx() &&
		3*max(above-below, below-above) <= above+below+track.Dy()
}

// isEven reports whether the track looks the same from one column to the next, as a line of small letters does not.
func (r *Raster) isEven(track, knob image.Rectangle) bool {
	const gradient = 12
	changes, columns := 0, 0
	for x := max(track.Min.X, 0) + 1; x < track.Max.X; x++ {
		if knob.Min.X-r.scaled(3) <= x && x < knob.Max.X+r.scaled(3) {
			continue
		}
		columns++
		for y := track.Min.Y; y < track.Max.Y; y++ {
			if r.at(x, y).distance(r.at(x-1, y)) > gradient {
				changes++
				break
			}
		}
	}
	return changes <= columns/8+r.scaled(4)
}

// standsFree reports whether the ground is bare along the track on one side, and soon after both its ends.
func (r *Raster) standsFree(s Slider) bool {
	track, knob := s.Track, s.Knobs[0]
	x := (track.Min.X + knob.Min.X) / 2
	if track.Max.X-knob.Max.X > knob.Min.X-track.Min.X {
		x = (knob.Max.X + track.Max.X) / 2
	}
	if !r.has(x, track.Min.Y-2) {
		return false
	}
	ground, middle := r.at(x, track.Min.Y-2), (track.Min.Y+track.Max.Y)/2
	ends := func(from, step int) bool {
		for away := range r.scaled(7) {
			if x := from + away*step; r.has(x, middle) && !r.differs(x, track.Min.Y, ground) && !r.differs(x, middle, ground) && !r.differs(x, track.Max.Y-1, ground) {
				return true
			}
		}
		return false
	}
	isBare := func(y int) bool {
		marks := 0
		for x := track.Min.X; x < track.Max.X; x++ {
			if (x < knob.Min.X || x >= knob.Max.X) && r.differs(x, y, ground) {
				marks++
			}
		}
		return 3*marks <= track.Dx()
	}
	return ends(track.Min.X, -1) && ends(track.Max.X, 1) && isBare(track.Min.Y-r.scaled(4)) && isBare(track.Max.Y-1+r.scaled(4))
}
