package observe

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"
)

// A monitor's scale does not tell how large an interface is drawn: X11 has no
// scale, a browser zooms its page, and a remote desktop has a scale of its own.
// The size of the lettering does. Where that is large, the picture is read as
// if the monitor's scale were larger.

// magnified returns f as a monitor would show it whose scale is larger by zoom.
func (f Frame) magnified(zoom float64) Frame {
	if zoom <= 1 {
		return f
	}
	f.Monitor.Scale *= zoom
	length := func(pixels int) int { return int(math.Ceil(float64(pixels) / f.Monitor.Scale)) }
	f.Monitor.Bounds = RectAt(0, 0, length(f.Pixels.Width), length(f.Pixels.Height))
	return f
}

type closeUpKey struct {
	monitor Monitor
	zoom    float64
}

// A closeUp is the patches of a magnified frame.
type closeUp struct {
	patches  []Patch
	detected time.Time
}

// detectCloseUp returns the patches of f at a zoom, looking only where it has changed since the last call.
func (r *reader) detectCloseUp(ctx context.Context, screen *screenCopy, f Frame, zoom float64) ([]Patch, error) {
	view := f.magnified(zoom)
	key := closeUpKey{f.Monitor, zoom}
	last, known := r.closeUps[key]
	var dirty []Rect
	for _, box := range screen.dirty(last.detected) {
		if pixels := f.ToPixels(box); !pixels.Empty() {
			dirty = append(dirty, view.ToDesktop(pixels))
		}
	}
	patches, err := r.update(ctx, view, last.patches, known, dirty)
	if err == nil {
		r.closeUps[key] = closeUp{patches, screen.captured}
	}
	return patches, err
}

// magnifyPatches replaces the patches of each layer, where it is drawn large, with those found at its zoom.
func (o *Observer) magnifyPatches(ctx context.Context, layers []*layer) error {
	for _, f := range o.screen.frames {
		for _, l := range layers {
			m := magnificationOf(f, l.patches[f.Monitor])
			if m.zoom == 1 {
				continue
			}
			closer, err := o.reader.detectCloseUp(ctx, &o.screen, f, m.zoom)
			if err != nil {
				return err
			}
			m.spareControls(f, l.patches[f.Monitor], closer)
			patches := slices.DeleteFunc(l.patches[f.Monitor], m.holds)
			for _, p := range closer {
				if p.zoom = m.zoom; m.holds(p) && layerOf(layers, f.ToDesktop(p.Box), p.Role) == l {
					patches = append(patches, p)
				}
			}
			if l.patches[f.Monitor] = patches; l.magnified == nil {
				l.magnified = map[Monitor]magnification{}
			}
			l.magnified[f.Monitor] = m
		}
	}
	return nil
}

// readComposites reads patches, which are listed zoom by zoom. It leaves out what belongs to a sheet that
// search, unless it is nil, finds. On an error it also returns what it had read by then.
func (r *reader) readComposites(ctx context.Context, f Frame, patches []Patch, look secondLook, known knownBoxes, search *sheetSearch) (all []composite, err error) {
	var zooms []float64
	var sights [][]Sighting
	for whole := patches; len(patches) > 0; {
		zoom, n := patches[0].zoom, 1
		for n < len(patches) && patches[n].zoom == zoom {
			n++
		}
		seen, readErr := r.read(ctx, f.magnified(zoom), patches[:n])
		if readErr == nil {
			seen, readErr = look.atZoom(zoom, whole).take(ctx, r.sight, f, seen)
			seen = withSliders(f.magnified(zoom), look.atZoom(zoom, whole), seen)
		}
		if readErr == nil {
			seen, readErr = r.withKeypad(ctx, f.magnified(zoom), seen)
		}
		zooms, sights, patches, err = append(zooms, zoom), append(sights, seen), patches[n:], cmp.Or(readErr, err)
	}
	if search != nil && err == nil {
		err = search.run(ctx, r, f, slices.Concat(sights...))
	}
	for i, seen := range sights {
		if search != nil && search.found != nil {
			seen = slices.DeleteFunc(slices.Clone(seen), search.found.explains)
		}
		view := f.magnified(zooms[i])
		for _, c := range compose(view, seen, known) {
			if zooms[i] > 1 {
				c.move(func(box Rect) Rect { return f.ToDesktop(view.ToPixels(box)) })
			}
			all = append(all, c)
		}
	}
	return all, err
}

func (c *composite) move(to func(Rect) Rect) {
	move := func(e *Element) {
		if e.Bounds, e.Words = to(e.Bounds), slices.Clone(e.Words); !e.Label.Empty() {
			e.Label = to(e.Label)
		}
		for i := range e.Words {
			e.Words[i].Bounds = to(e.Words[i].Bounds)
		}
	}
	if move(&c.Element); c.Spot != (Point{}) {
		c.Spot = to(RectAt(c.Spot.X, c.Spot.Y, 1, 1)).Center()
	}
	for i := range c.texts {
		move(&c.texts[i])
	}
}
