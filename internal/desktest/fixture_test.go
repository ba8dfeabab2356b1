//go:build linux

package desktest_test

import (
	"image"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"
	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"saccade/internal/desktest"
)

// hands send input to the newest window of an X11 desktop, without the back
// ends, which the fixtures are there to judge.
type hands struct {
	t      *testing.T
	conn   *xgb.Conn
	app    *desktest.App
	origin image.Point
}

func check[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, toolkit string, options ...desktest.FixtureOption) hands {
	d := desktest.Start(t, desktest.X11)
	app := d.Fixture(t, toolkit, options...)
	t.Setenv("XAUTHORITY", d.Session().Getenv("XAUTHORITY"))
	conn := check(xgb.NewConnDisplay(d.Session().Getenv("DISPLAY")))
	if err := xtest.Init(conn); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	var window xproto.Window
	desktest.Eventually(t, "the window manager to show and focus the window", func() bool {
		active := regexp.MustCompile(`0x\w+`).FindString(d.Output(t, "xprop", "-root", "_NET_ACTIVE_WINDOW"))
		id, _ := strconv.ParseUint(active, 0, 32)
		window = xproto.Window(id)
		return id != 0 && check(xproto.GetWindowAttributes(conn, window).Reply()).MapState == xproto.MapStateViewable
	})
	root := xproto.Setup(conn).DefaultScreen(conn).Root
	at := check(xproto.TranslateCoordinates(conn, window, root, 0, 0).Reply())
	return hands{t, conn, app, image.Pt(int(at.DstX), int(at.DstY))}
}

func (h hands) send(kind, detail byte, p image.Point) {
	if err := xtest.FakeInputChecked(h.conn, kind, detail, 0, 0, int16(p.X), int16(p.Y), 0).Check(); err != nil {
		h.t.Fatal(err)
	}
}

func (h hands) click(name string, button byte) {
	box := h.app.Box(h.t, name)
	p := h.origin.Add(box.Min.Add(box.Max).Div(2))
	h.send(xproto.MotionNotify, 0, p)
	h.send(xproto.ButtonPress, button, p)
	h.send(xproto.ButtonRelease, button, p)
}

// awaitFreePointer returns once the window manager has passed a click on. It
// holds the pointer until then, and clicks that pile up behind that get lost.
func (h hands) awaitFreePointer() {
	root := xproto.Setup(h.conn).DefaultScreen(h.conn).Root
	desktest.Eventually(h.t, "the pointer to be free", func() bool {
		grab := xproto.GrabPointer(h.conn, false, root, 0, xproto.GrabModeAsync, xproto.GrabModeAsync, 0, 0, xproto.TimeCurrentTime)
		return check(grab.Reply()).Status == xproto.GrabStatusSuccess
	})
	xproto.UngrabPointer(h.conn, xproto.TimeCurrentTime)
}

func (h hands) typeA() {
	const keycode = 38
	h.send(xproto.KeyPress, keycode, image.Point{})
	h.send(xproto.KeyRelease, keycode, image.Point{})
}

const left, wheelDown = 1, 5

func TestForm(t *testing.T) {
	for _, toolkit := range desktest.Toolkits {
		t.Run(toolkit, func(t *testing.T) {
			h := open(t, toolkit, desktest.Clock())
			for _, name := range []string{"Locked", "Increment", "Inert", "Item 2"} {
				h.click(name, left)
				h.awaitFreePointer()
			}
			if clicks := h.app.WaitForCount(t, "click", "", 3); clicks[0].Name != "Increment" || clicks[2].Name != "Item 2" {
				t.Errorf("clicks: %v", clicks)
			}
			for _, name := range []string{"Subscribe", "Large"} {
				h.click(name, left)
				h.app.WaitForValue(t, "toggle", name, "true")
			}
			for _, name := range []string{"Password", "Email", "Notes"} {
				h.click(name, left)
				h.app.WaitFor(t, "focus", name)
				h.typeA()
				h.app.WaitForValue(t, "text", name, "a")
			}
			h.app.Do(t, "text", "Email", "東京")
			h.app.WaitForValue(t, "text", "Email", "東京")
			h.click("Volume", left)
			h.app.WaitFor(t, "value", "Volume")
			h.click("Items", wheelDown)
			h.app.WaitFor(t, "scroll", "Items")
			h.click("Slow dialog", left)
			h.app.WaitForValue(t, "dialog", "Confirm", "open")
			if _, err := h.app.Log.Do(t.Context(), "hide", "Nothing"); err == nil {
				t.Error("a command with a wrong name succeeded")
			}
		})
	}
}

func TestScenes(t *testing.T) {
	for _, toolkit := range []string{desktest.GTK3, desktest.Chromium} {
		t.Run(toolkit+"/names", func(t *testing.T) {
			h := open(t, toolkit, desktest.Scene("names"), desktest.NoTree())
			for _, name := range []string{"Remove", "Apply#Display", "Don't Save", "Delete#Invoice 7"} {
				h.click(name, left)
				h.app.WaitFor(t, "click", name)
			}
		})
		t.Run(toolkit+"/rows", func(t *testing.T) {
			h := open(t, toolkit, desktest.Scene("rows"))
			top := h.app.Box(t, "Open#Alpha")
			for _, step := range []struct{ command, first string }{
				{"reverse", "Delta"}, {"recycle", "Alpha"}, {"delete Alpha", "Bravo"}, {"relabel Bravo Echo", "Echo"},
			} {
				words := strings.Fields(step.command)
				h.app.Do(t, words[0], words[1:]...)
				if box := h.app.Box(t, "Open#"+step.first); box != top {
					t.Errorf("after %s, %s is at %v, want %v", step.command, step.first, box, top)
				}
				h.click("Open#"+step.first, left)
				h.app.WaitFor(t, "click", "Open#"+step.first)
			}
		})
		t.Run(toolkit+"/probe", func(t *testing.T) {
			h := open(t, toolkit, desktest.Scene("probe"))
			h.click("Probe", left)
			if e := h.app.WaitFor(t, "release", "Probe"); e.X != 300 || e.Y != 200 || e.Button != left {
				t.Errorf("got %v", e)
			}
			h.click("Probe", wheelDown)
			if e := h.app.WaitFor(t, "wheel", "Probe"); e.DY <= 0 || e.DX != 0 {
				t.Errorf("got %v", e)
			}
			h.typeA()
			h.app.WaitFor(t, "keyup", "a")
			h.app.WaitForValue(t, "text", "Text", "a")
		})
	}
}

func TestWindowsFloatOnSwayAndTheNewestHasFocus(t *testing.T) {
	d := desktest.Start(t, desktest.Sway)
	first := d.Fixture(t, desktest.GTK3, desktest.Shadows())
	before := first.Box(t, "Items")
	d.Fixture(t, desktest.GTK4)
	d.Fixture(t, desktest.Qt, desktest.Xwayland(), desktest.Title("Third"))
	if after := first.Box(t, "Items"); after != before {
		t.Errorf("the first window's list went from %v to %v", before, after)
	}
	// swaymsg fails if no window matches.
	d.Output(t, "swaymsg", `[con_id=__focused__ title=Third shell=xwayland floating] nop`)
}

func TestNoTreeStaysOffTheBus(t *testing.T) {
	d := desktest.Start(t, desktest.Sway)
	session := check(dbus.Connect(d.Session().Getenv("DBUS_SESSION_BUS_ADDRESS")))
	defer session.Close()
	var address string
	if err := session.Object("org.a11y.Bus", "/org/a11y/bus").Call("org.a11y.Bus.GetAddress", 0).Store(&address); err != nil {
		t.Fatal(err)
	}
	bus := check(dbus.Connect(address))
	defer bus.Close()
	connected := func(app *desktest.App) bool {
		var names []string
		if err := bus.BusObject().Call("ListNames", 0).Store(&names); err != nil {
			t.Fatal(err)
		}
		return slices.ContainsFunc(names, func(name string) bool {
			var pid uint32
			return bus.BusObject().Call("GetConnectionUnixProcessID", 0, name).Store(&pid) == nil && int(pid) == app.PID()
		})
	}
	for _, toolkit := range desktest.Toolkits {
		t.Run(toolkit, func(t *testing.T) {
			without, with := d.Fixture(t, toolkit, desktest.NoTree()), d.Fixture(t, toolkit)
			desktest.Eventually(t, "the fixture to connect", func() bool { return connected(with) })
			if connected(without) {
				t.Error("the fixture without a tree is on the bus")
			}
		})
	}
}
