//go:build linux

package atspi

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"saccade/act"
	"saccade/internal/desktest"
	"saccade/observe"
)

// A rig is a desktop with a Client that is told of changed pixels, as the Observer tells it.
type rig struct {
	*desktest.Desktop
	devices
	client *Client
	before observe.Frame
}

func newRig(t testing.TB, display string, options ...desktest.Option) *rig {
	t.Helper()
	d := desktest.Start(t, display, options...)
	return &rig{Desktop: d, devices: devicesOf(t, d), client: connect(t, d)}
}

func connect(t testing.TB, d *desktest.Desktop) *Client {
	t.Helper()
	client, err := Connect(t.Context(), d.Session())
	must(t, err)
	t.Cleanup(func() { client.Close() })
	return client
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (r *rig) capture(t testing.TB) observe.Frame {
	t.Helper()
	frames, err := r.capturer.Capture(t.Context())
	must(t, err)
	return frames[0]
}

// requests names every window, with the tiles that differ from the last call.
func (r *rig) requests(t testing.TB) []observe.TreeRequest {
	t.Helper()
	frame := r.capture(t)
	var dirty []observe.Rect
	if r.before.Pixels != nil {
		dirty = changedTiles(r.before, frame)
	}
	r.before = frame.CopyInto(r.before)
	windows, err := r.windows.Windows(t.Context())
	must(t, err)
	var requests []observe.TreeRequest
	for _, w := range windows {
		if w.Kind != observe.KindPopup && w.Kind != observe.KindTooltip && !w.Hidden {
			requests = append(requests, observe.TreeRequest{Window: w, Scale: frame.Monitor.Scale, Dirty: dirty})
		}
	}
	return requests
}

func changedTiles(before, after observe.Frame) []observe.Rect {
	const tile = 16
	var dirty []observe.Rect
	a, b := before.Pixels, after.Pixels
	for y := 0; y < b.Height; y += tile {
		for x := 0; x < b.Width; x += tile {
			box := image.Rect(x, y, min(x+tile, b.Width), min(y+tile, b.Height))
			for row := y; row < box.Max.Y; row++ {
				if !slices.Equal(a.Row(row, x, box.Max.X), b.Row(row, x, box.Max.X)) {
					dirty = append(dirty, after.ToDesktop(box))
					break
				}
			}
		}
	}
	return dirty
}

// magenta returns the box around the pixels of that colour, which is the form's "Probe".
func (r *rig) magenta(t testing.TB) observe.Rect {
	frame := r.capture(t)
	var box image.Rectangle
	for y := range frame.Pixels.Height {
		for x := range frame.Pixels.Width {
			if p := frame.Pixels.Row(y, x, x+1); p[0] > 240 && p[1] < 16 && p[2] > 240 {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return frame.ToDesktop(box)
}

func (r *rig) click(t testing.TB, at observe.Point, button act.Button) {
	t.Helper()
	must(t, r.pointer.MoveTo(t.Context(), at.Add(observe.Point{X: 1})))
	must(t, r.pointer.MoveTo(t.Context(), at))
	must(t, r.pointer.Button(t.Context(), button, true))
	must(t, r.pointer.Button(t.Context(), button, false))
}

// A view is one window and its tree.
type view struct {
	observe.Tree
	request observe.TreeRequest
}

// until looks until the tree of some window passes the test.
func (r *rig) until(t testing.TB, what string, holds func(view) bool) view {
	t.Helper()
	for deadline := time.Now().Add(desktest.Patience); ; time.Sleep(20 * time.Millisecond) {
		requests := r.requests(t)
		var seen strings.Builder
		for i, tree := range r.client.Trees(t.Context(), requests) {
			v := view{tree, requests[i]}
			if holds(v) {
				return v
			}
			seen.WriteString(v.String())
		}
		if time.Now().After(deadline) {
			t.Fatalf("never saw %s in:\n%s", what, &seen)
		}
	}
}

// await returns the node of that role and name, once there is one.
func (r *rig) await(t testing.TB, role observe.Role, name string) *observe.Node {
	t.Helper()
	return r.showing(t, role, name).find(role, name)
}

func (r *rig) showing(t testing.TB, role observe.Role, name string) view {
	t.Helper()
	return r.until(t, fmt.Sprintf("%s %q", role, name), func(v view) bool { return v.find(role, name) != nil })
}

func (r *rig) press(t testing.TB, button string) {
	t.Helper()
	must(t, r.client.Activate(t.Context(), r.await(t, observe.RoleButton, button).Key))
}

func (v view) all(test func(*observe.Node) bool) []*observe.Node {
	var found []*observe.Node
	var visit func(*observe.Node)
	visit = func(n *observe.Node) {
		if test(n) {
			found = append(found, n)
		}
		for _, child := range n.Children {
			visit(child)
		}
	}
	if v.Root != nil {
		visit(v.Root)
	}
	for _, popup := range v.Popups {
		visit(popup.Root)
	}
	return found
}

func (v view) first(test func(*observe.Node) bool) *observe.Node {
	if found := v.all(test); len(found) > 0 {
		return found[0]
	}
	return nil
}

// find takes the empty role to mean any.
func (v view) find(role observe.Role, name string) *observe.Node {
	return v.first(func(n *observe.Node) bool { return (role == "" || n.Role == role) && n.Name == name })
}

func (v view) valued(role observe.Role, value string) *observe.Node {
	return v.first(func(n *observe.Node) bool { return n.Role == role && n.Value == value })
}

func (v view) String() string {
	var out strings.Builder
	w := v.request.Window
	fmt.Fprintf(&out, "%q %v absent=%q err=%v truncated=%v\n", w.Title, w.Bounds, v.Absent, v.Err, v.Truncated)
	var write func(*observe.Node, int)
	write = func(n *observe.Node, depth int) {
		fmt.Fprintf(&out, "%*s%s %q %v %v", depth, "", n.Role, n.Name, n.Bounds, n.States)
		for _, detail := range []string{n.Value, n.Selection, n.Placeholder, n.Formula} {
			if detail != "" {
				fmt.Fprintf(&out, " %q", detail)
			}
		}
		if n.Scrolls {
			out.WriteString(" scrolls")
		}
		out.WriteByte('\n')
		for _, child := range n.Children {
			write(child, depth+1)
		}
	}
	if v.Root != nil {
		write(v.Root, 0)
	}
	for _, popup := range v.Popups {
		fmt.Fprintf(&out, "popup placed=%v\n", popup.Placed)
		write(popup.Root, 1)
	}
	return out.String()
}

// A form is the program in testdata, running in one toolkit.
type form struct{ act.Process }

func (r *rig) startForm(t testing.TB, toolkit string, args ...string) form {
	t.Helper()
	dir, err := filepath.Abs("testdata")
	must(t, err)
	argv := map[string][]string{
		desktest.GTK3: {"/usr/bin/python3", "-B", dir + "/gtk.py", "3"},
		desktest.GTK4: {"/usr/bin/python3", "-B", dir + "/gtk.py", "4"},
		desktest.Qt:   {"/usr/bin/python3", "-B", dir + "/qt.py"},
	}[toolkit]
	if toolkit == desktest.Chromium {
		profile, err := os.MkdirTemp(r.Home(), "profile")
		must(t, err)
		argv = []string{
			"chromium", "--no-sandbox", "--test-type", "--disable-gpu", "--no-first-run", "--disable-background-networking",
			"--host-resolver-rules=MAP * ~NOTFOUND", "--password-store=basic", "--disable-dev-shm-usage", "--enable-logging=stderr",
			"--ozone-platform=" + map[string]string{desktest.Sway: "wayland", desktest.X11: "x11"}[r.Display()],
			"--user-data-dir=" + profile, "--window-size=620,500", "file://" + dir + "/form.html",
		}
	}
	f := form{r.Run(t, append(argv, args...)...)}
	r.await(t, observe.RoleButton, "Probe")
	return f
}

func (f form) awaitReport(t testing.TB, what string) {
	t.Helper()
	for deadline := time.Now().Add(desktest.Patience); !strings.Contains(f.Stderr(), "got "+what+"\n"); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the form never reported %q:\n%s", what, f.Stderr())
		}
	}
}
