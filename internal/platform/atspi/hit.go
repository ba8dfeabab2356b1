package atspi

import (
	"context"
	"math"
	"slices"

	"github.com/godbus/dbus/v5"

	"saccade/observe"
)

// HitTest implements [observe.HitTester]. Only a browser is asked: other
// toolkits answer from their boxes alone, with no regard for what lies on top.
// The node must be in a tree that Trees has returned.
func (c *Client) HitTest(ctx context.Context, key string, p observe.Point) (hit observe.Hit, err error) {
	hit.Reaches = true
	err = c.withTarget(ctx, key, func(t *target) error {
		o, err := t.listed()
		if err == nil && o.face != nil {
			o = t.faceOf(o)
		}
		placed := o.layout.place(o.box)
		if err != nil || placed.Empty() || !t.inPage(o) {
			return err
		}
		if c.Drain != nil {
			if err := c.Drain(ctx, t.app.pid); err != nil {
				return err
			}
		}
		own := t.lineage(o.path)
		var page dbus.ObjectPath
		for _, path := range own {
			if t.role(path) == roleDocumentWeb {
				page = path // the outermost, since a frame can be covered too
			}
		}
		screen := t.askScreenBox(o.path)()
		along := func(offset, length, inUnits int) int {
			return int(math.Round((float64(offset)+0.5)*float64(inUnits)/float64(length) - 0.5))
		}
		top := t.topmost(page, screen.Origin().Add(observe.Point{
			X: along(p.X-placed.Left, placed.Width(), screen.Width()), Y: along(p.Y-placed.Top, placed.Height(), screen.Height()),
		}))
		hit = t.judgeHit(o, own, t.lineage(top))
		hit.Asked = true
		return nil
	})
	return hit, err
}

func (t *target) faceOf(o object) object {
	t.app.mu.Lock()
	defer t.app.mu.Unlock()
	return *o.face
}

// inPage reports whether o is drawn by a web page, and not in a popup of the browser's.
func (t *target) inPage(o object) bool {
	t.app.mu.Lock()
	defer t.app.mu.Unlock()
	for above := o.parent; above != nil && !above.open; above = above.parent {
		if above.role == roleDocumentWeb {
			return true
		}
	}
	return false
}

// lineage returns an object and its ancestors, innermost first.
func (q *inquiry) lineage(path dbus.ObjectPath) (line []dbus.ObjectPath) {
	for path != nullPath && path != rootPath && len(line) < maxDepth {
		line = append(line, path)
		path = pathOf(q.parent(path))
	}
	return line
}

// topmost returns the innermost object below path that shows at a point of the screen.
func (q *inquiry) topmost(path dbus.ObjectPath, at observe.Point) dbus.ObjectPath {
	for range maxDepth {
		inner := answer[ref](q, q.call(path, componentIface+".GetAccessibleAtPoint", int32(at.X), int32(at.Y), screenCoords))
		if inner.null() || inner.Path == path {
			break
		}
		if path = inner.Path; q.toolkit == toolkitChromium {
			break // it goes all the way down at once, and each question replaces its last
		}
	}
	return path
}

func (q *inquiry) indexOf(path dbus.ObjectPath) int32 {
	return answer[int32](q, q.call(path, accessible+".GetIndexInParent"))
}

// wholeOf returns the date or time field among the ancestors in a lineage, if any.
func (t *target) wholeOf(line []dbus.ObjectPath) dbus.ObjectPath {
	if at := slices.IndexFunc(line, func(path dbus.ObjectPath) bool { return t.role(path) == roleDateEditor }); at >= 0 {
		return line[at]
	}
	return nullPath
}

// judgeHit decides whether a click on the first of top is one on o, whose lineage is own.
func (t *target) judgeHit(o object, own, top []dbus.ObjectPath) observe.Hit {
	if len(top) == 0 || slices.Contains(top, t.path) || o.path == t.path && slices.Contains(top, o.labelledBy) {
		return observe.Hit{Reaches: true}
	}
	shared := slices.IndexFunc(top, func(path dbus.ObjectPath) bool { return slices.Contains(own, path) })
	if shared < 0 {
		return observe.Hit{Reaches: true} // the answer is not about this page
	}
	for _, path := range top[:shared] {
		if as := t.role(path).plain(); as.Control() {
			return observe.Hit{Role: as, Name: t.name(path)}
		}
	}
	// Pages dress a control up with siblings, in a wrapper hardly larger than it.
	const wrapperSlack = 24
	around := t.box(top[shared])
	dressed := t.role(top[shared]) == roleLabel || o.role.plain() != observe.RoleLink &&
		around.Height() <= o.box.Height()+wrapperSlack && around.Width() <= 2*o.box.Width()+wrapperSlack
	// A toggle may lie under a picture of its own size, or under the label that follows it.
	if o.state.has(stateCheckable) && shared > 0 {
		cover := t.box(top[0])
		dressed = dressed || cover.Grow(wrapperSlack/4).Contains(o.box) && o.box.Grow(wrapperSlack/4).Contains(cover) ||
			len(own) > 1 && top[shared] == own[1] && t.role(top[shared-1]) == roleLabel && t.indexOf(top[shared-1]) == t.indexOf(o.path)+1
	}
	// Or they wrap the input of a combo box in another, which holds all that is drawn over it.
	dressed = dressed || o.role == roleComboBox && slices.ContainsFunc(top[shared:min(shared+3, len(top))], func(path dbus.ObjectPath) bool { return t.role(path) == roleComboBox })
	// Chromium answers for a part of a date with the whole field.
	if dressed || shared == 0 && (!o.role.plain().Control() || o.role.plain() == observe.RoleSpinButton && top[0] == t.wholeOf(own)) {
		return observe.Hit{Reaches: true}
	}
	return observe.Hit{Role: t.role(top[0]).plain(), Name: t.name(top[0])}
}
