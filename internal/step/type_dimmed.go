package step

import (
	"context"
	"image"
	"image/color"
	"time"

	"saccade/internal/fault"
	"saccade/observe"
)

// refuseDimmed fails if a field that took no notice of a click is grayed out and has no caret. The
// keys that would test it go to what has the focus, and End changes a drop-down, a list or a slider.
func (s *Stage) refuseDimmed(ctx context.Context, field observe.Element) error {
	const blinkTime = 1200 * time.Millisecond
	unclicked := s.Before
	if s.repainted(field.Bounds, unclicked.Taken, 0) {
		return nil
	}
	var text observe.Rect
	for _, word := range field.Words {
		text = text.Union(word.Bounds)
	}
	dimmed := func(box observe.Rect) bool { return !box.Empty() && s.pictureOf(box.Grow(1)).dim() }
	if !dimmed(field.Label) && !dimmed(text) || !text.Empty() && !dimmed(text) || s.pictureOf(field.Bounds).hasCaret() {
		return nil
	}
	_, answers, err := s.until(ctx, observe.Normal, blinkTime, func(now *observe.Snapshot) bool {
		return s.repainted(field.Bounds, unclicked.Taken, 0) || openedAnother(field, unclicked, now) || listDropped(field, unclicked, now)
	})
	if err != nil || answers {
		return err
	}
	return fault.New(fault.Disabled, "observe to see what it is waiting for; or, if it does have the focus, type without a target",
		"%s is grayed out and did not take the focus; no key was sent", field)
}

func brightness(c color.RGBA) int { return (int(c.R) + 2*int(c.G) + int(c.B)) / 4 }

// dim reports whether the text in c has less than half of the contrast that its ground allows.
func (c cutting) dim() bool {
	if c.RGBA == nil {
		return false
	}
	ground, peak := brightness(c.fill()), 0
	for y := range c.Rect.Dy() {
		for x := range c.Rect.Dx() {
			step := brightness(c.RGBAAt(x, y)) - ground
			peak = max(peak, step, -step)
		}
	}
	return 2*peak < max(ground, 255-ground)
}

// hasCaret reports whether a field has an upright stroke that is stronger than grayed text can be.
func (c cutting) hasCaret() bool {
	const shortest = 10
	if c.RGBA == nil {
		return false
	}
	ground := brightness(c.fill())
	inside := image.Rectangle{Max: c.Rect.Size()}.Inset(int(2 * c.scale))
	for x := inside.Min.X; x < inside.Max.X; x++ {
		length := 0
		for y := inside.Min.Y; y < inside.Max.Y; y++ {
			step := brightness(c.RGBAAt(x, y)) - ground
			if length++; 2*max(step, -step) < max(ground, 255-ground) {
				length = 0
			}
			if float64(length) >= shortest*c.scale {
				return true
			}
		}
	}
	return false
}
