package step

import (
	"bytes"
	"context"
	"image"

	"saccade/act"
	"saccade/observe"
)

// selectContent selects all that a field known from pixels holds, and sets selectedAll if that showed.
// ctrl+a comes first, as Home and End change the value of some fields on pages. But it
// only moves the caret in Tk, and is typed in Motif, so it counts only if a highlight appears.
func (s *Stage) selectContent(ctx context.Context, field observe.Element) (inField, elsewhere bool, err error) {
	unselected := s.pictureOf(field.Bounds)
	highlighted := func() bool { return highlightBetween(unselected, s.pictureOf(field.Bounds)) }
	inField, elsewhere, err = s.trySelecting(ctx, field, []act.Chord{{act.Ctrl, "a"}})
	if s.selectedAll = err == nil && highlighted(); err != nil || s.selectedAll || !inField && field.Value == "" && unselected.blank() {
		return inField, elsewhere, err
	}
	keys := []act.Chord{{"End"}, {act.Shift, "Home"}}
	if field.States.Has(observe.Multiline) {
		keys = []act.Chord{{act.Ctrl, "End"}, {act.Ctrl, act.Shift, "Home"}}
	}
	again, stray, err := s.trySelecting(ctx, field, keys)
	// An application may keep ctrl+a for its document. A second would then take the selection away.
	s.selectedAll = err == nil && highlighted() || !inField && again && elsewhere
	return inField || again, elsewhere || stray, err
}

// A cutting is a copy of part of a monitor.
type cutting struct {
	*image.RGBA
	scale float64
}

// pictureOf copies what the latest look shows in box. It is empty if no monitor has that.
func (s *Stage) pictureOf(box observe.Rect) cutting {
	for _, f := range s.Observer.Frames() {
		if box.Center().In(f.Monitor.Bounds) {
			return cutting{f.Pixels.RGBA(f.ToPixels(box)), max(f.Monitor.Scale, 1)}
		}
	}
	return cutting{}
}

// blank reports whether nothing but a caret is drawn in a field.
func (c cutting) blank() bool {
	if c.RGBA == nil {
		return true
	}
	inside, marked := c.Rect.Inset(int(3*c.scale)), 0
	for x := inside.Min.X; x < inside.Max.X; x++ {
		for y := inside.Min.Y; y < inside.Max.Y; y++ {
			if c.RGBAAt(x, y) != c.RGBAAt(inside.Min.X+inside.Dx()*3/4, y) {
				marked++
				break
			}
		}
	}
	return float64(marked) <= 2*c.scale
}

// highlightBetween reports whether two pictures of a field differ by a block as
// tall as a line and wider than a caret. Letters that move or appear leave gaps in it.
func highlightBetween(before, after cutting) bool {
	const lineHeight = 11
	if before.RGBA == nil || after.RGBA == nil || before.Rect != after.Rect {
		return false
	}
	width := 0
	for x := before.Rect.Min.X; x < before.Rect.Max.X; x++ {
		changed := 0
		for y := before.Rect.Min.Y; y < before.Rect.Max.Y; y++ {
			if at := before.PixOffset(x, y); !bytes.Equal(before.Pix[at:at+3], after.Pix[at:at+3]) {
				changed++
			}
		}
		if width++; float64(changed) < lineHeight*before.scale {
			width = 0
		}
		if float64(width) > caretWidth*before.scale {
			return true
		}
	}
	return false
}
