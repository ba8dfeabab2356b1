package observe

import (
	"bytes"
	"image"
	"slices"
	"time"
)

// A Damage is a box whose pixels changed at some time between two captures.
type Damage struct {
	Bounds   Rect
	From, To time.Time
}

const (
	// tileSide is the grain, in device pixels, at which nearby changes merge.
	tileSide = 16
	// maxRegions bounds the boxes reported for one comparison; more become one.
	maxRegions = 96
	// maxDamage bounds the log of recent changes.
	maxDamage = 4096
)

// Differences returns tight boxes around the places within area where two
// pictures of one size differ. Changes close to each other share a box.
func Differences(a, b *Pixels, area image.Rectangle) []image.Rectangle {
	var regions []image.Rectangle
	area = area.Intersect(a.Bounds())
	columns := make([]image.Rectangle, (area.Dx()+tileSide-1)/tileSide)
	for top := area.Min.Y; top < area.Max.Y; top += tileSide {
		clear(columns)
		for y := top; y < min(top+tileSide, area.Max.Y); y++ {
			markRow(columns, a.Row(y, area.Min.X, area.Max.X), b.Row(y, area.Min.X, area.Max.X), area.Min.X, y)
		}
		for _, box := range columns {
			if !box.Empty() {
				regions = absorb(regions, box)
			}
		}
	}
	return regions
}

// markRow grows each tile's box over the pixels of one row that differ in it.
func markRow(tiles []image.Rectangle, a, b []byte, left, y int) {
	if bytes.Equal(a, b) {
		return
	}
	for i := range tiles {
		first, last := 4*i*tileSide, min(4*(i+1)*tileSide, len(a))
		if bytes.Equal(a[first:last], b[first:last]) {
			continue
		}
		for a[first] == b[first] {
			first++
		}
		for a[last-1] == b[last-1] {
			last--
		}
		tiles[i] = tiles[i].Union(image.Rect(left+first/4, y, left+(last+3)/4, y+1))
	}
}

// absorb adds box to regions, joining it with all that it nearly touches.
func absorb(regions []image.Rectangle, box image.Rectangle) []image.Rectangle {
	for {
		reach := box.Inset(-tileSide / 4)
		i := slices.IndexFunc(regions, reach.Overlaps)
		if i < 0 && len(regions) < maxRegions {
			return append(regions, box)
		}
		i = max(i, 0)
		box = box.Union(regions[i])
		regions = slices.Delete(regions, i, i+1)
	}
}

// A screenCopy is the Observer's own picture of every monitor, with a log of
// what changed in it.
type screenCopy struct {
	frames   []Frame
	captured time.Time
	log      []Damage
	// forgotten is the end of the newest change that fell out of the log.
	forgotten time.Time
	blanked   bool
}

// update takes in a capture, with the hidden boxes painted black.
func (c *screenCopy) update(captured []Frame, hidden []Rect, now time.Time) {
	frames := make([]Frame, len(captured))
	for i, fresh := range captured {
		if len(hidden) > 0 || c.blanked {
			fresh = blank(fresh, hidden)
		}
		frames[i] = c.takeIn(fresh, now)
	}
	c.frames, c.captured, c.blanked = frames, now, len(hidden) > 0
	if excess := len(c.log) - maxDamage; excess > 0 {
		c.forgotten = c.log[excess+maxDamage/2].To
		c.log = slices.Delete(c.log, 0, excess+maxDamage/2)
	}
}

func (c *screenCopy) takeIn(fresh Frame, now time.Time) Frame {
	known := slices.IndexFunc(c.frames, func(f Frame) bool { return f.Monitor == fresh.Monitor })
	if known < 0 || !c.frames[known].SameShape(fresh) {
		c.log = append(c.log, Damage{Bounds: fresh.Monitor.Bounds, From: c.captured, To: now})
		return fresh.CopyInto(Frame{})
	}
	ours := c.frames[known]
	if fresh.Unchanged || fresh.Pixels == nil {
		return ours
	}
	for _, region := range Differences(ours.Pixels, fresh.Pixels, ours.Pixels.Bounds()) {
		for y := region.Min.Y; y < region.Max.Y; y++ {
			copy(ours.Pixels.Row(y, region.Min.X, region.Max.X), fresh.Pixels.Row(y, region.Min.X, region.Max.X))
		}
		c.log = append(c.log, Damage{Bounds: ours.ToDesktop(region), From: c.captured, To: now})
	}
	return ours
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
