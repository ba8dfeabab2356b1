package atspi

import (
	"fmt"
	"testing"

	"github.com/godbus/dbus/v5"

	"saccade/observe"
)

func frameOf(name string, width, height int, s state) *top {
	box := observe.RectAt(0, 0, width, height)
	return &top{object: &object{facts: facts{complete: true, role: roleFrame, name: name, box: box, screen: box, state: s}}}
}

func windowOf(handle, title string, width, height int, focused bool) observe.Window {
	return observe.Window{Handle: handle, Title: title, Bounds: observe.RectAt(40, 40, width, height), Focused: focused}
}

// pairs gives the index of each window's frame, or -1.
func pairs(windows []observe.Window, frames []*top) string {
	var indexes []int
	for _, m := range matchFrames(windows, frames, toolkitATK) {
		indexes = append(indexes, -1)
		for i, frame := range frames {
			if m.top == frame {
				indexes[len(indexes)-1] = i
			}
		}
	}
	return fmt.Sprint(indexes)
}

func TestMatchFrames(t *testing.T) {
	a := func(focused bool) observe.Window { return windowOf("a", "Notes", 600, 400, focused) }
	b := func(focused bool) observe.Window { return windowOf("b", "Notes", 600, 400, focused) }
	twin := func(s state) *top { return frameOf("Notes", 652, 452, s) }
	for name, c := range map[string]struct {
		windows []observe.Window
		frames  []*top
		want    string
	}{
		"by title":           {[]observe.Window{a(false), windowOf("b", "Mail", 600, 400, false)}, []*top{frameOf("Mail", 600, 400, 0), twin(0)}, "[1 0]"},
		"by size":            {[]observe.Window{a(false), windowOf("b", "Notes", 560, 400, false)}, []*top{frameOf("Notes", 612, 452, 0), twin(0)}, "[1 0]"},
		"by focus":           {[]observe.Window{a(false), b(true)}, []*top{twin(stateActive), twin(0)}, "[1 0]"},
		"no focus":           {[]observe.Window{a(false), b(false)}, []*top{twin(0), twin(0)}, "[-1 -1]"},
		"three alike":        {[]observe.Window{a(true), b(false), windowOf("c", "Notes", 600, 400, false)}, []*top{twin(0), twin(0), twin(stateActive)}, "[2 -1 -1]"},
		"a hidden twin":      {[]observe.Window{a(false)}, []*top{twin(0), twin(0)}, "[-1]"},
		"a frame is missing": {[]observe.Window{a(false), b(false)}, []*top{twin(0)}, "[-1 -1]"},
		"being cut down":     {[]observe.Window{a(true)}, []*top{frameOf("Notes", 652, 300, 0)}, "[0]"},
		"another size":       {[]observe.Window{a(true)}, []*top{frameOf("Notes", 900, 400, stateActive)}, "[-1]"},
	} {
		if got := pairs(c.windows, c.frames); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}

	frames := []*top{twin(stateActive), twin(0)}
	pairs([]observe.Window{a(true), b(false)}, frames)
	frames[0].state = 0
	if got := pairs([]observe.Window{a(false), b(false)}, frames); got != "[0 1]" {
		t.Errorf("twins that lost the focus: %s", got)
	}
	frames[1].state = stateActive
	if got := pairs([]observe.Window{a(true), b(false)}, frames); got != "[-1 -1]" {
		t.Errorf("twins on whose focus the two sides disagree: %s", got)
	}
}

func TestFloodIsBounded(t *testing.T) {
	var in inbox
	for i := range 10 * maxPending {
		in.record(dbus.ObjectPath(fmt.Sprint("/object/", i)), "Object", "StateChanged", "showing", true)
	}
	if n := in.drain(); !n.overflow || len(n.objects) > maxPending || len(n.leads) != maxLeads {
		t.Errorf("overflow=%v with %d objects and %d leads", n.overflow, len(n.objects), len(n.leads))
	}
	if in.drain().overflow {
		t.Error("the overflow outlived its reading")
	}
}
