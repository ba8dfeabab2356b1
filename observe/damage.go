package observe

import (
	"slices"
	"time"
)

// A Damage is a box whose pixels changed at some time between two captures.
type Damage struct {
	Bounds   Rect
	From, To time.Time
}

// maxDamage bounds the log of recent changes.
const maxDamage = 4096

// A screenCopy is the Observer's own picture of every monitor, with a log of
// what changed in it.
type screenCopy struct {
	frames   []Frame
	digests  []rowDigests // of each frame
	captured time.Time
	log      []Damage
	// forgotten is the end of the newest change that fell out of the log.
	forgotten time.Time
	blanked   bool
}

// update takes in a capture, with the hidden boxes painted black.
func (c *screenCopy) update(captured []Frame, hidden []Rect, now time.Time) {
	frames, digests := make([]Frame, len(captured)), make([]rowDigests, len(captured))
	for i, fresh := range captured {
		if len(hidden) > 0 || c.blanked {
			fresh = blank(fresh, hidden)
		}
		frames[i], digests[i] = c.takeIn(fresh, now)
	}
	c.frames, c.digests, c.captured, c.blanked = frames, digests, now, len(hidden) > 0
	if excess := len(c.log) - maxDamage; excess > 0 {
		c.forgotten = c.log[excess+maxDamage/2].To
		c.log = slices.Delete(c.log, 0, excess+maxDamage/2)
	}
}

func (c *screenCopy) takeIn(fresh Frame, now time.Time) (Frame, rowDigests) {
	known := slices.IndexFunc(c.frames, func(f Frame) bool { return f.Monitor == fresh.Monitor })
	if known < 0 || !c.frames[known].SameShape(fresh) {
		c.log = append(c.log, Damage{Bounds: fresh.Monitor.Bounds, From: c.captured, To: now})
		return fresh.CopyInto(Frame{}), nil
	}
	ours, digests := c.frames[known], c.digests[known]
	if fresh.Unchanged || fresh.Pixels == nil {
		return ours, digests
	}
	if digests == nil {
		digests = make(rowDigests, ours.Pixels.Height)
	}
	for _, region := range digests.differences(ours.Pixels, fresh.Pixels) {
		for y := region.Min.Y; y < region.Max.Y; y++ {
			copy(ours.Pixels.Row(y, region.Min.X, region.Max.X), fresh.Pixels.Row(y, region.Min.X, region.Max.X))
		}
		c.log = append(c.log, Damage{Bounds: ours.ToDesktop(region), From: c.captured, To: now})
	}
	return ours, digests
}

func blank(f Frame, boxes []Rect) Frame {
	f = f.CopyInto(Frame{})
	for _, box := range boxes {
		area := f.ToPixels(box)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			clear(f.Pixels.Row(y, area.Min.X, area.Max.X))
		}
	}
	return f
}

// since returns the logged changes that were captured after t.
func (c *screenCopy) since(t time.Time) []Damage {
	first := len(c.log)
	for first > 0 && c.log[first-1].To.After(t) {
		first--
	}
	return c.log[first:]
}

// dirty returns boxes that hold everything that changed after t.
func (c *screenCopy) dirty(t time.Time) []Rect {
	var boxes []Rect
	if t.Before(c.forgotten) {
		for _, f := range c.frames {
			boxes = append(boxes, f.Monitor.Bounds)
		}
		return boxes
	}
	for _, d := range c.since(t) {
		if !slices.ContainsFunc(boxes, func(r Rect) bool { return r.Contains(d.Bounds) }) {
			boxes = append(boxes, d.Bounds)
		}
	}
	return boxes
}

func (c *screenCopy) screen() Screen {
	screen := Screen{Monitors: make([]Monitor, len(c.frames))}
	var all Rect
	for i, f := range c.frames {
		screen.Monitors[i] = f.Monitor
		all = all.Union(f.Monitor.Bounds)
	}
	screen.Width, screen.Height = all.Width(), all.Height()
	return screen
}

// frameOf returns the frame that shows most of r, or the first if none does.
func (c *screenCopy) frameOf(r Rect) Frame {
	if len(c.frames) == 0 {
		return Frame{}
	}
	return slices.MaxFunc(c.frames, func(a, b Frame) int {
		return r.Intersect(a.Monitor.Bounds).Area() - r.Intersect(b.Monitor.Bounds).Area()
	})
}
