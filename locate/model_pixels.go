package locate

import (
	"bytes"
	"math"
	"slices"

	"saccade/observe"
)

const (
	// drawnContrast is the least spread of a colour channel that is not a plain background.
	drawnContrast = 24
	// leastChroma is how far the channels of a pixel lie apart if it is not grey.
	leastChroma = 24
	// leastHueShare is how much of a box has a colour if the box is of that colour: thin letters are enough.
	leastHueShare = 0.01
)

// A hue is a stretch of the colour wheel, in degrees.
type hue struct{ middle, reach float64 }

// The stretches overlap, as people's names for them do.
var hues = map[string]hue{
	"red": {355, 25}, "orange": {30, 22}, "yellow": {55, 20}, "green": {122, 58}, "blue": {220, 45}, "purple": {282, 38}, "pink": {330, 42},
}

func (h hue) includes(r, g, b float64) bool {
	if max(r, g, b)-min(r, g, b) < leastChroma {
		return false
	}
	degrees := math.Atan2(math.Sqrt(3)*(g-b), 2*r-g-b) * 180 / math.Pi
	return math.Abs(math.Remainder(degrees-h.middle, 360)) <= h.reach
}

// shownIn reports whether box has some of the colour.
func (h hue) shownIn(frames []observe.Frame, box observe.Rect) bool {
	coloured, all := 0, 0
	for _, f := range frames {
		if area := f.ToPixels(box); !area.Empty() {
			for pixel := range slices.Chunk(f.Pixels.RGBA(area).Pix, 4) {
				if all++; h.includes(float64(pixel[0]), float64(pixel[1]), float64(pixel[2])) {
					coloured++
				}
			}
		}
	}
	return float64(coloured) > leastHueShare*float64(all)
}

// samePixels reports whether box shows, and looks the same in both sets of frames.
func samePixels(before, after []observe.Frame, box observe.Rect) bool {
	shown := false
	for _, old := range before {
		area := old.ToPixels(box)
		if area.Empty() {
			continue
		}
		i := slices.IndexFunc(after, func(f observe.Frame) bool { return f.Monitor == old.Monitor && f.ToPixels(box) == area })
		if i < 0 || !bytes.Equal(old.Pixels.RGBA(area).Pix, after[i].Pixels.RGBA(area).Pix) {
			return false
		}
		shown = true
	}
	return shown
}

// drawn reports whether box holds more than a background.
func drawn(frames []observe.Frame, box observe.Rect) bool {
	for _, f := range frames {
		area := f.ToPixels(box)
		if area.Empty() {
			continue
		}
		pix := f.Pixels.RGBA(area).Pix
		for i, value := range pix {
			if first := pix[i%4]; max(value, first)-min(value, first) >= drawnContrast {
				return true
			}
		}
	}
	return false
}
