//go:build linux

package atspi

import (
	"testing"

	"saccade/act"
	"saccade/internal/desktest"
	"saccade/observe"
)

// popups chooses from each kind of popup with the pointer. Here, in the middle
// of the screen, even a guessed place must be good enough for that.
func (f formTest) popups(t *testing.T) {
	open := func(t *testing.T, opener *observe.Node, button act.Button, item string, depth int) *observe.Node {
		t.Helper()
		f.click(t, opener.Bounds.Center(), button)
		var last observe.Rect
		v := f.until(t, "a still popup with "+item, func(v view) bool {
			if len(v.Popups) != depth {
				return false
			}
			n := view{Tree: observe.Tree{Root: v.Popups[depth-1].Root}}.find("", item)
			if n == nil {
				return false
			}
			still := n.Bounds == last && len(v.request.Dirty) == 0
			last = n.Bounds
			return still
		})
		if f.Display() == desktest.X11 && f.toolkit != desktest.GTK4 && !v.Popups[depth-1].Placed {
			t.Errorf("a popup is not placed on X11:\n%v", v)
		}
		if (view{Tree: observe.Tree{Root: v.Root}}).find("", item) != nil {
			t.Errorf("a popup is in the window's tree:\n%v", v)
		}
		visible := *view{Tree: observe.Tree{Popups: v.Popups[depth-1:]}}.find("", item)
		visible.Bounds = visible.Bounds.Intersect(v.Popups[depth-1].Root.Bounds)
		return &visible
	}
	choose := func(t *testing.T, item *observe.Node) {
		t.Helper()
		f.click(t, item.Bounds.Center(), act.Left)
		f.until(t, "no popup", func(v view) bool { return v.Root != nil && len(v.Popups) == 0 })
	}

	if f.toolkit != desktest.GTK4 { // its combo box names no option
		t.Run("combo", func(t *testing.T) {
			blue := open(t, f.look(t).valued(observe.RoleCombobox, "Green"), act.Left, "Blue", 1)
			if blue.Role != observe.RoleOption {
				t.Errorf("an option is a %s", blue.Role)
			}
			choose(t, blue)
			f.until(t, "the choice", func(v view) bool { return v.valued(observe.RoleCombobox, "Blue") != nil })
		})
	}
	if f.toolkit == desktest.Chromium {
		t.Run("context", func(t *testing.T) {
			choose(t, open(t, f.look(t).valued(observe.RoleTextbox, "Ada"), act.Right, "Select all", 1))
			f.until(t, "the selection", func(v view) bool { return v.valued(observe.RoleTextbox, "Ada").Selection == "Ada" })
		})
		return
	}
	t.Run("submenu", func(t *testing.T) {
		recent := open(t, f.await(t, observe.RoleMenuItem, "File"), act.Left, "Recent", 1)
		choose(t, open(t, recent, act.Left, "Second", 2))
		f.awaitReport(t, "Second")
	})
	t.Run("button", func(t *testing.T) {
		choose(t, open(t, f.await(t, observe.RoleButton, "More"), act.Left, "Delete", 1))
		f.awaitReport(t, "Delete")
	})
	t.Run("context", func(t *testing.T) {
		choose(t, open(t, f.await(t, observe.RoleButton, "Context"), act.Left, "Paste", 1))
		f.awaitReport(t, "Paste")
	})
}
