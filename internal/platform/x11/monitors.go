package x11

import (
	"cmp"
	"context"
	"slices"

	"github.com/jezek/xgb/randr"
	"github.com/jezek/xgb/xproto"

	"saccade/observe"
)

// monitors reads the layout in one round trip. X has no scale: a logical pixel
// is a device pixel.
func (c *Client) monitors() ([]observe.Monitor, error) {
	size := xproto.GetGeometry(c.conn, xproto.Drawable(c.root))
	var listed []randr.MonitorInfo
	if c.extensions.monitors {
		reply, err := randr.GetMonitors(c.conn, c.root, true).Reply()
		if err != nil {
			return nil, err
		}
		listed = reply.Monitors
	}
	root, err := size.Reply()
	if err != nil {
		return nil, err
	}
	whole := observe.RectAt(0, 0, int(root.Width), int(root.Height))
	var monitors []observe.Monitor
	for _, m := range listed {
		bounds := observe.RectAt(int(m.X), int(m.Y), int(m.Width), int(m.Height)).Intersect(whole)
		mirrored := slices.ContainsFunc(monitors, func(other observe.Monitor) bool { return other.Bounds == bounds })
		if !bounds.Empty() && !mirrored {
			monitors = append(monitors, observe.Monitor{Name: cmp.Or(c.atoms.nameOf(m.Name), "screen"), Bounds: bounds, Scale: 1})
		}
	}
	if len(monitors) == 0 {
		monitors = []observe.Monitor{{Name: "screen", Bounds: whole, Scale: 1}}
	}
	return monitors, nil
}

// Cursor returns the source of the pointer's position.
func (c *Client) Cursor() (observe.CursorSource, error) { return cursor{c}, nil }

type cursor struct{ client *Client }

func (s cursor) Cursor(ctx context.Context) (observe.Point, bool, error) {
	c := s.client
	reply, err := ask(ctx, c, func(context.Context) (*xproto.QueryPointerReply, error) {
		return xproto.QueryPointer(c.conn, c.root).Reply()
	})
	if err != nil {
		return observe.Point{}, false, err
	}
	return observe.Point{X: int(reply.RootX), Y: int(reply.RootY)}, reply.SameScreen, nil
}
