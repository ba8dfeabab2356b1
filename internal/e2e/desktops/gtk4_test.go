//go:build linux && desktops

package desktops_test

import (
	"path/filepath"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

// pages shows "Front" alone. Each "Behind" was drawn once, and has kept its box.
const pages = `
import gi
gi.require_version("Gtk", "4.0")
from gi.repository import GLib, Gtk
box, notebook, stack = Gtk.Box(), Gtk.Notebook(), Gtk.Stack()
revealer = Gtk.Revealer(child=Gtk.Button(label="Behind revealer"), reveal_child=True)
for name in ("Behind tab", "Front"):
    notebook.append_page(Gtk.Button(label=name), Gtk.Label(label="Tab"))
for name in ("Behind stack", "Top"):
    stack.add_named(Gtk.Button(label=name), name)
for child in (notebook, stack, revealer):
    box.append(child)
def turn():
    notebook.set_current_page(1)
    revealer.set_reveal_child(False)
    stack.set_visible_child_name("Top")
window = Gtk.Window(title="Pages", child=box)
window.connect("map", lambda _: GLib.timeout_add(1000, turn))
window.present()
GLib.MainLoop().run()
`

// ownGTK4 drives applications on the desktop's own GTK 4, which is newer than this machine's may be.
func (l *login) ownGTK4(t *testing.T) {
	server := l.serve(t)
	t.Run("form", func(t *testing.T) {
		a, log := server.With(t), filepath.Join(l.Home(), "gtk4-events")
		app := desktest.Attach(t, desktest.Log(log), l.inRoot(t, desktest.FixtureCommand(desktest.GTK4, log, desktest.Shadows())...))
		a.Await(`appears "Increment"`)
		a.Want("click", agent.Args{"target": "Increment", "via": []string{"a11y"}}, delivered...)
		app.WaitFor(t, "click", "Increment")
		a.Want("type", agent.Args{"target": `textbox "Email"`, "text": offKeyboard}, "confirmed")
		app.WaitForValue(t, "text", "Email", offKeyboard)
		a.Want("click", agent.Args{"target": "File", "expect": `appears "New"`}, "confirmed")
		a.Want("click", agent.Args{"target": "New"}, delivered...)
		app.WaitFor(t, "menu", "New")
	})
	t.Run("hidden pages", func(t *testing.T) {
		a := server.With(t)
		l.inRoot(t, "python3", "-c", pages)
		a.Await(`appears "Top"`)
		if seen := a.Do("observe", agent.Args{}); strings.Contains(seen.Text, "Behind") || len(seen.Named("Front")) != 1 {
			t.Errorf("observe lists %s", seen.Text)
		}
	})
}
