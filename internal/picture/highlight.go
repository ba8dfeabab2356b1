package picture

import (
	"context"
	"slices"
	"sync"
	"time"

	"saccade/act"
	"saccade/observe"
)

const (
	// An outline, blurred by scaling, lies within this many logical pixels
	// outside and inside its box.
	outlineOutside, outlineInside = 6, 2
	// overlayPatience bounds a change of the overlay, which no caller may cancel halfway.
	overlayPatience = 5 * time.Second
)

// A Highlighter outlines boxes for a person to see, and is a Capturer whose
// frames do not show them. It fills each outline with what lay beneath, and
// lifts it for a moment to look again when something changes next to it.
type Highlighter struct {
	capture observe.Capturer
	overlay act.Overlay

	mu    sync.Mutex
	boxes []observe.Rect
	timer *time.Timer
	// outlined is a capture with the outlines, and clean the one after it without.
	outlined, clean []observe.Frame
	// retouched is what Capture last returned, or nil if that was the back end's own.
	retouched []observe.Frame
}

// NewHighlighter returns a Highlighter that shows nothing yet.
func NewHighlighter(capture observe.Capturer, overlay act.Overlay) *Highlighter {
	return &Highlighter{capture: capture, overlay: overlay}
}

// Show outlines the boxes for a time, in place of any earlier ones.
func (h *Highlighter) Show(boxes []observe.Rect, duration time.Duration) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.timer != nil {
		h.timer.Stop()
	}
	if len(boxes) > 0 {
		var timer *time.Timer
		timer = time.AfterFunc(duration, func() {
			h.mu.Lock()
			defer h.mu.Unlock()
			if h.timer == timer {
				_ = h.replace(nil) // fails only if the desktop is gone
			}
		})
		h.timer = timer
	}
	return h.replace(boxes)
}

// Clear removes the outlines.
func (h *Highlighter) Clear() error { return h.Show(nil, 0) }

func (h *Highlighter) replace(boxes []observe.Rect) error {
	if len(boxes)+len(h.boxes) == 0 {
		return nil
	}
	h.boxes, h.outlined, h.clean = boxes, nil, nil
	return h.outline(boxes)
}

func (h *Highlighter) outline(boxes []observe.Rect) error {
	ctx, cancel := context.WithTimeout(context.Background(), overlayPatience)
	defer cancel()
	return h.overlay.Outline(ctx, boxes)
}

// Capture implements observe.Capturer.
func (h *Highlighter) Capture(ctx context.Context) ([]observe.Frame, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	fresh, err := h.capture.Capture(ctx)
	switch {
	case err != nil || len(h.boxes) == 0 && h.retouched == nil:
		return fresh, err
	case len(h.boxes) == 0:
		// The back end's Unchanged speaks of frames that the caller never got.
		h.retouched = nil
		return copyFrames(fresh, nil), nil
	case h.disturbed(fresh):
		return h.lookBeneath(ctx, fresh)
	}
	h.retouched = copyFrames(fresh, h.retouched)
	for i, f := range h.retouched {
		for _, side := range sides(h.boxes) {
			area := f.ToPixels(side)
			for y := area.Min.Y; y < area.Max.Y; y++ {
				copy(f.Pixels.Row(y, area.Min.X, area.Max.X), h.clean[i].Pixels.Row(y, area.Min.X, area.Max.X))
			}
		}
	}
	return h.retouched, nil
}

// disturbed reports whether what lies beneath the outlines may have changed.
func (h *Highlighter) disturbed(fresh []observe.Frame) bool {
	if !slices.EqualFunc(fresh, h.outlined, observe.Frame.SameShape) || !slices.EqualFunc(fresh, h.clean, observe.Frame.SameShape) {
		return true
	}
	for i, f := range fresh {
		for _, side := range sides(h.boxes) {
			if area := f.ToPixels(side); !area.Empty() && len(observe.Differences(f.Pixels, h.outlined[i].Pixels, area)) > 0 {
				return true
			}
		}
	}
	return false
}

func (h *Highlighter) lookBeneath(ctx context.Context, fresh []observe.Frame) ([]observe.Frame, error) {
	h.outlined, h.clean = copyFrames(fresh, h.outlined), nil
	if err := h.outline(nil); err != nil {
		return nil, err
	}
	clean, err := h.capture.Capture(ctx)
	if err == nil {
		h.clean, h.retouched = copyFrames(clean, nil), copyFrames(clean, h.retouched)
	}
	if showErr := h.outline(h.boxes); err == nil {
		err = showErr
	}
	return h.retouched, err
}

// sides returns the strips that hold the outlines of the boxes.
func sides(boxes []observe.Rect) (strips []observe.Rect) {
	const thickness = outlineOutside + outlineInside
	for _, box := range boxes {
		out := box.Grow(outlineOutside)
		strips = append(strips,
			observe.RectAt(out.Left, out.Top, out.Width(), thickness), observe.RectAt(out.Left, out.Bottom-thickness, out.Width(), thickness),
			observe.RectAt(out.Left, out.Top, thickness, out.Height()), observe.RectAt(out.Right-thickness, out.Top, thickness, out.Height()))
	}
	return strips
}

func copyFrames(frames, spare []observe.Frame) []observe.Frame {
	spare = append(spare, make([]observe.Frame, len(frames))...)
	copies := make([]observe.Frame, len(frames))
	for i, f := range frames {
		copies[i] = f.CopyInto(spare[i])
	}
	return copies
}
