package saccade

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"saccade/internal/fault"
	"saccade/internal/picture"
	"saccade/observe"
)

const (
	minZoom, maxZoom = 0.05, 16
	maxMarks         = 300
)

// Screenshot says what Client.Screenshot should show.
type Screenshot struct {
	Area
	// Zoom multiplies the screen's own resolution. The limits of size still apply.
	Zoom float64 `json:"zoom,omitempty" jsonschema:"Default 1"`
	// Draw lists what to draw on the picture. Grid and ruler count its own pixels.
	Draw []string `json:"draw,omitempty" enum:"marks,grid,ruler,cursor" jsonschema:"marks: element ids. Default none"`
	// MaxSide, if set, lowers the limit on the longest side.
	MaxSide int `json:"-"`
}

func (s Screenshot) check() error {
	if s.Zoom != 0 && !(minZoom <= s.Zoom && s.Zoom <= maxZoom) || s.MaxSide < 0 {
		return fault.New(InvalidArgument, "give 2 for twice the size", "zoom must be from %v to %v, and the longest side positive", minZoom, maxZoom)
	}
	for _, layer := range s.Draw {
		if !slices.Contains([]string{"marks", "grid", "ruler", "cursor"}, layer) {
			return fault.New(InvalidArgument, "use marks, grid, ruler or cursor", "cannot draw %s", observe.Quote(layer))
		}
	}
	return nil
}

// Screenshot takes a picture, shrunk to the limits in the settings if need be.
func (c *Client) Screenshot(ctx context.Context, s Screenshot) (Picture, error) {
	return call(ctx, c.engine, func(ctx context.Context) (Picture, error) {
		if err := s.check(); err != nil {
			return Picture{}, err
		}
		level := observe.Minimal
		if slices.Contains(s.Draw, "marks") {
			level = observe.Normal
		}
		p, err := c.place(ctx, s.Area, level)
		if err != nil {
			return Picture{}, err
		}
		native, _, err := c.resolution(&p)
		if err != nil {
			return Picture{}, err
		}
		annotate := c.annotations(&p, s.Draw)
		limits := c.engine.pictureLimits().Within(s.MaxSide)
		size := limits.Size(native.X, native.Y, cmp.Or(s.Zoom, 1))
		encoded, err := limits.Encode(size, func(size image.Point) *image.RGBA {
			canvas := c.compose(p.bounds, size)
			annotate(canvas)
			return canvas.RGBA
		})
		if err != nil {
			return Picture{}, err
		}
		taken, err := c.keep(encoded, placedPicture{area: p.bounds, monitors: p.snap.Screen.Monitors, drawnOn: len(s.Draw) > 0})
		taken.Notes = p.notes
		return taken, err
	})
}

// compose draws a box of the latest look.
func (c *Client) compose(box observe.Rect, size image.Point) (canvas picture.Canvas) {
	c.engine.runner.Observer.View(func(frames []observe.Frame) { canvas = picture.Compose(frames, box, size) })
	return canvas
}

// resolution returns the size and scale at which the screen shows p, and notes what has no pixels.
func (c *Client) resolution(p *place) (size image.Point, scale float64, err error) {
	shown := 0
	c.engine.runner.Observer.View(func(frames []observe.Frame) {
		size, scale = picture.Resolution(frames, p.bounds)
		for _, f := range frames {
			shown += f.Monitor.Bounds.Intersect(p.bounds).Area()
			if f.Pixels == nil && f.Monitor.Bounds.Overlaps(p.bounds) {
				p.notes = append(p.notes, "monitor "+observe.Quote(f.Monitor.Name)+" is asleep or cannot be captured, and is drawn grey")
			}
		}
	})
	if scale == 0 {
		return size, 0, fault.New(Unavailable, "wake it, or look at another", "the monitor that shows %s is asleep or cannot be captured", p.bounds)
	}
	if shown < p.bounds.Area() {
		p.notes = append(p.notes, "what lies on no monitor is drawn grey")
	}
	return size, scale, nil
}

// annotations returns what draws the layers, and notes those that fall short.
func (c *Client) annotations(p *place, layers []string) func(picture.Canvas) {
	var marks []picture.Mark
	for _, e := range p.snap.Elements {
		if e.Role.Container() || e.Role == observe.RoleSeparator || !e.Bounds.Center().In(p.bounds) {
			continue
		}
		if len(marks) == maxMarks {
			p.notes = append(p.notes, fmt.Sprintf("only the first %d elements are marked", maxMarks))
			break
		}
		marks = append(marks, picture.Mark{Label: e.ID, Bounds: e.Bounds})
		c.tell(e)
	}
	cursor := slices.Contains(layers, "cursor")
	if cursor && (p.snap.Cursor == nil || !p.snap.Cursor.In(p.bounds)) {
		cursor, p.notes = false, append(p.notes, "the cursor is elsewhere, or its place is unknown")
	}
	return func(canvas picture.Canvas) {
		if slices.Contains(layers, "grid") {
			canvas.Grid()
		}
		if slices.Contains(layers, "ruler") {
			canvas.Ruler()
		}
		canvas.Marks(marks)
		if cursor {
			canvas.Cursor(*p.snap.Cursor)
		}
	}
}
