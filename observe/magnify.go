package observe

import (
	"context"
	"image"
	"math"
	"slices"
	"time"
)

// A monitor's scale does not tell how large an interface is drawn: X11 has no
// scale, a browser zooms its page, and a remote desktop has a scale of its own.
// The size of the lettering does. Where that is large, the picture is read as
// if the monitor's scale were larger.

// usualXHeight is that of an interface's small letters, in logical pixels.
const usualXHeight = 7.5

// zoomOf returns the magnification at which small letters have that height.
func zoomOf(xHeight float64) float64 {
	switch ratio := xHeight / usualXHeight; {
	case ratio < 1.3:
		return 1
	case ratio < 1.75:
		return 1.5
	case ratio < 2.5:
		return 2
	}
	return 3
}

// magnification returns the zoom of one window's patches, listed from top to
// bottom, and the rows of the frame that it holds for. Those leave out bars
// with small text above and below the rest, such as a browser's own.
func magnification(f Frame, patches []Patch) (zoom float64, rows image.Rectangle) {
	const fewest, barPadding = 2, 8
	lines := slices.DeleteFunc(slices.Clone(patches), func(p Patch) bool { return p.XHeight == 0 })
	heightOf := func(line Patch) float64 { return float64(line.XHeight) / f.Monitor.Scale }
	if len(lines) < fewest {
		return 1, rows
	}
	usual := heightOf(slices.SortedFunc(slices.Values(lines), func(a, b Patch) int { return a.XHeight - b.XHeight })[(len(lines)-1)/2])
	if zoom = zoomOf(usual); zoom == 1 {
		return 1, rows
	}
	small := func(line Patch) bool { return zoomOf(heightOf(line)) == 1 && heightOf(line) < 0.75*usual }
	// A bar may have a row of icons that pass for large letters, so it ends at the first few large lines in a row.
	isBody := func(lines []Patch) bool { return !slices.ContainsFunc(lines[:min(len(lines), 3)], small) }
	rows, padding := f.Pixels.Bounds(), int(barPadding*f.Monitor.Scale)
	for ; !isBody(lines); lines = lines[1:] {
		rows.Min.Y = max(rows.Min.Y, lines[0].Box.Max.Y+padding)
	}
	for ; len(lines) > 0 && small(lines[len(lines)-1]); lines = lines[:len(lines)-1] {
		rows.Max.Y = lines[len(lines)-1].Box.Min.Y - padding
	}
	// Headings among small text are no sign of a zoom.
	if large := len(slices.DeleteFunc(slices.Clone(lines), small)); large < fewest || 5*large < 4*len(lines) {
		return 1, image.Rectangle{}
	}
	return zoom, rows
}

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
			zoom, rows := magnification(f, l.patches[f.Monitor])
			if zoom == 1 {
				continue
			}
			closer, err := o.reader.detectCloseUp(ctx, &o.screen, f, zoom)
			if err != nil {
				return err
			}
			within := func(p Patch) bool { return p.Box.Min.Add(p.Box.Size().Div(2)).In(rows) }
			patches := slices.DeleteFunc(l.patches[f.Monitor], within)
			for _, p := range closer {
				if p.zoom = zoom; within(p) && layerOf(layers, f.ToDesktop(p.Box), p.Role) == l {
					patches = append(patches, p)
				}
			}
			l.patches[f.Monitor] = patches
		}
	}
	return nil
}

// readComposites reads patches, which are listed zoom by zoom. On an error it also returns what it had read by then.
func (r *reader) readComposites(ctx context.Context, f Frame, patches []Patch) (all []composite, err error) {
	for len(patches) > 0 {
		zoom, n := patches[0].zoom, 1
		for n < len(patches) && patches[n].zoom == zoom {
			n++
		}
		view := f.magnified(zoom)
		seen, readErr := r.read(ctx, view, patches[:n])
		for _, c := range compose(view, seen) {
			if zoom > 1 {
				c.move(func(box Rect) Rect { return f.ToDesktop(view.ToPixels(box)) })
			}
			all = append(all, c)
		}
		if patches = patches[n:]; readErr != nil {
			err = readErr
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
	move(&c.Element)
	for i := range c.texts {
		move(&c.texts[i])
	}
}
