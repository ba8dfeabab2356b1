package atspi

import (
	"context"
	"slices"

	"github.com/godbus/dbus/v5"
)

// RowsTo returns how many rows below an entry of a GTK 4 list the nearest of that name is, or above it if negative.
// Such a list keeps some 200 rows around those in view, with their texts but not their places.
func (c *Client) RowsTo(ctx context.Context, key, name string) (rows int, err error) {
	err = c.withTarget(ctx, key, func(t *target) error {
		if t.toolkit != toolkitGTK4 {
			return cannot("tell of the rows around it")
		}
		all := answer[[]ref](t.inquiry, t.call(pathOf(t.parent(t.path)), accessible+".GetChildren"))
		own := slices.IndexFunc(all, func(row ref) bool { return row.Path == t.path })
		for away := 0; own >= 0 && away < min(len(all), manyChildren); away++ {
			for _, rows = range []int{away, -away} {
				if at := own + rows; at >= 0 && at < len(all) && t.bearsName(all[at].Path, name, 0) {
					return nil
				}
			}
		}
		return cannot("find that row")
	})
	return rows, err
}

// bearsName reports whether a row, or a label near its top, has the name.
func (q *inquiry) bearsName(path dbus.ObjectPath, name string, depth int) bool {
	const deepest = 3
	own, children := q.property(path, accessible, "Name"), q.call(path, accessible+".GetChildren")
	named, below := answer[string](q, own) == name, answer[[]ref](q, children)
	return named || depth < deepest && slices.ContainsFunc(below, func(child ref) bool { return q.bearsName(child.Path, name, depth+1) })
}
