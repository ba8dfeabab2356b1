package verify

import (
	"image"

	"saccade/observe"
)

// Sizes in logical pixels.
const (
	caretWidth     = 3
	scrollbarWidth = 12
	ringWidth      = 4 // of a focus ring or a border
	controlWidth   = 400
	controlHeight  = 64
)

// Steps of brightness, out of 255.
const (
	flatStep   = 12
	inkStep    = 40
	strongTint = 64
)

// isSliver reports whether box has the shape of a caret, an underline or an
// overlay scroll bar.
func isSliver(box observe.Rect) bool {
	short, long := min(box.Width(), box.Height()), max(box.Width(), box.Height())
	return short <= caretWidth && long >= 3*caretWidth || short <= scrollbarWidth && box.Height() > 4*scrollbarWidth
}

// A redraw is how the pixels of one region differ between two frames.
type redraw int

const (
	decoration redraw = iota // a caret, a ring, or the faint tint of a control
	recolored                // the same shapes in other colours
	reshaped                 // strokes came or went
)

func classify(before, after observe.Frame, region image.Rectangle) redraw {
	box := after.ToDesktop(region)
	if isSliver(box) {
		return decoration
	}
	scale := after.Monitor.Scale
	if box.Width() >= 8*ringWidth && box.Height() >= 5*ringWidth {
		region = region.Inset(int(ringWidth * scale))
	}
	region = region.Intersect(after.Pixels.Bounds().Inset(1))

	rows, columns := map[int]bool{}, map[int]bool{}
	tinted, strong := 0, 0
	for y := region.Min.Y; y < region.Max.Y; y++ {
		old, now := before.Pixels.Row(y, region.Min.X-1, region.Max.X), after.Pixels.Row(y, region.Min.X-1, region.Max.X)
		for i := 4; i < len(now); i += 4 {
			shift := step(old[i:], now[i:])
			if shift > 0 {
				tinted++
			}
			if shift >= strongTint {
				strong++
			}
			edgeWas, edgeIs := step(old[i-4:], old[i:]), step(now[i-4:], now[i:])
			if max(edgeWas, edgeIs) >= inkStep && min(edgeWas, edgeIs) < flatStep {
				rows[y], columns[i] = true, true
			}
		}
		// A caret has two edges, and leaves two more where it was.
		if float64(len(columns)) > 4*scale && float64(len(rows)) >= 3*scale {
			return reshaped
		}
	}
	area := region.Dx() * region.Dy()
	large := box.Width() > controlWidth || box.Height() > controlHeight
	if area > 0 && (4*strong >= area || large && 4*tinted >= area) {
		return recolored
	}
	return decoration
}

// step is the largest difference between two pixels in any colour.
func step(a, b []byte) int {
	most := 0
	for channel := range 3 {
		d := int(a[channel]) - int(b[channel])
		most = max(most, d, -d)
	}
	return most
}
