package saccade

import (
	"cmp"
	"context"

	"saccade/internal/fault"
	"saccade/internal/picture"
	"saccade/observe"
)

const usualHighlightMS, maxHighlightMS = 3000, 600_000

// Highlight says what Client.Highlight should outline. The zero Area removes the outline.
type Highlight struct {
	Area
	DurationMS int `json:"duration_ms,omitempty" jsonschema:"Default 3000"`
}

// Highlight outlines a box for the person watching, and returns the box at
// once. Clicks pass through the outline, and this Engine does not see it.
func (c *Client) Highlight(ctx context.Context, h Highlight) (observe.Rect, error) {
	return call(ctx, c.engine, func(ctx context.Context) (observe.Rect, error) {
		highlighter := c.engine.highlighter
		switch {
		case h.DurationMS < 0 || h.DurationMS > maxHighlightMS:
			return observe.Rect{}, fault.New(InvalidArgument, "give milliseconds, or leave it out", "duration_ms must be from 1 to %d", maxHighlightMS)
		case highlighter == nil:
			return observe.Rect{}, fault.New(Unavailable, "call status for the remedy", "this desktop has no overlay")
		case h.isZero():
			return observe.Rect{}, highlighter.Clear()
		}
		p, err := c.place(ctx, h.Area, observe.Minimal)
		if err != nil {
			return observe.Rect{}, err
		}
		return p.bounds, highlighter.Show([]observe.Rect{p.bounds}, milliseconds(cmp.Or(h.DurationMS, usualHighlightMS)))
	})
}

// withoutHighlights returns the sources with a capture that leaves out the Engine's own outlines.
func (e *Engine) withoutHighlights(sources observe.Sources) observe.Sources {
	if overlay := e.backends.Devices.Overlay; overlay != nil {
		e.highlighter = picture.NewHighlighter(sources.Capture, overlay)
		sources.Capture = e.highlighter
	}
	return sources
}

func (e *Engine) clearHighlight() {
	if e.highlighter != nil {
		_ = e.highlighter.Clear() // fails only if the desktop is gone
	}
}
