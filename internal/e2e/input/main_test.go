//go:build linux

// Package input_test drives the acting tools through MCP, and judges them by
// what the applications received.
package input_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

type args = agent.Args

func TestMain(m *testing.M) { agent.Main(m) }

// onEach runs test on both displays at once: most of its time is spent waiting.
func onEach(t *testing.T, test func(*testing.T, *desktest.Desktop, *agent.Agent)) {
	t.Helper()
	for _, display := range []string{desktest.Sway, desktest.X11} {
		t.Run(display, func(t *testing.T) {
			t.Parallel()
			d := desktest.Start(t, display)
			test(t, d, agent.On(t, d))
		})
	}
}

// part runs a subtest with the agent reporting to it.
func part(t *testing.T, a *agent.Agent, name string, test func(*testing.T, *agent.Agent)) {
	t.Helper()
	t.Run(name, func(t *testing.T) { test(t, a.With(t)) })
}

// parcels opens a window of testdata/parcels.py with its corner at x, 60.
func parcels(t *testing.T, d *desktest.Desktop, a *agent.Agent, scene string, x int) *desktest.App {
	t.Helper()
	log := filepath.Join(t.TempDir(), "events")
	script, err := filepath.Abs("testdata/parcels.py")
	if err != nil {
		t.Fatal(err)
	}
	app := &desktest.App{Log: desktest.Log(log), Process: d.Run(t, "/usr/bin/python3", "-B", script, log, scene)}
	a.Want("window", args{"action": "move", "window": scene, "x": x, "y": 60}, "confirmed")
	return app
}

// shippingPage shows testdata/page.html in Chromium.
func shippingPage(t *testing.T, d *desktest.Desktop, a *agent.Agent) *desktest.App {
	t.Helper()
	page := openPage(t, d, "page.html")
	a.Await(`appears combobox "Port"`)
	return page
}

// servePage returns the address of a file of testdata, and the log of the events that it posts.
func servePage(t *testing.T, file string) (string, desktest.Log) {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "events"))
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServer(http.Dir("testdata")))
	mux.HandleFunc("POST /events", func(_ http.ResponseWriter, r *http.Request) {
		event, _ := io.ReadAll(r.Body)
		fmt.Fprintf(log, "%s\n", event)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(func() { server.Close(); log.Close() })
	return server.URL + "/" + file, desktest.Log(log.Name())
}

// openPage shows a file of testdata in Chromium, which gets env added to its own.
func openPage(t *testing.T, d *desktest.Desktop, file string, env ...string) *desktest.App {
	t.Helper()
	address, log := servePage(t, file)
	platform := map[string]string{desktest.Sway: "wayland", desktest.X11: "x11"}[d.Display()]
	browser := d.Run(t, slices.Concat([]string{"env"}, env, []string{"chromium", "--no-sandbox", "--test-type", "--disable-gpu", "--no-first-run", "--password-store=basic",
		"--disable-background-networking", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--disable-smooth-scrolling", "--ozone-platform=" + platform, "--user-data-dir=" + t.TempDir(), "--app=" + address})...)
	return &desktest.App{Log: log, Process: browser}
}

// probe opens the GTK probe, and returns a way to name points in it.
func probe(t *testing.T, d *desktest.Desktop, a *agent.Agent) (*desktest.App, func(x, y int) observe.Point) {
	t.Helper()
	app := d.Fixture(t, desktest.GTK3, desktest.Scene("probe"))
	a.Await(`focused textbox "Text"`)
	corner := windowTitled(t, a, "Fixture").Bounds.Origin()
	return app, func(x, y int) observe.Point { return corner.Add(observe.Point{X: x, Y: y}) }
}

func windowTitled(t *testing.T, a *agent.Agent, title string) observe.Window {
	t.Helper()
	windows := a.Do("windows", args{}).Windows
	i := slices.IndexFunc(windows, func(w observe.Window) bool { return w.Title == title })
	if i < 0 {
		t.Fatalf("no window is titled %q", title)
	}
	return windows[i]
}

// next returns a function that waits for the n such events after those so far.
func next(app *desktest.App, event, name string) func(t *testing.T, n int) []desktest.Event {
	seen := len(app.Find(event, name))
	return func(t *testing.T, n int) []desktest.Event {
		t.Helper()
		return app.WaitForCount(t, event, name, seen+n)[seen:]
	}
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// place describes a pointer event, as in "10,20 [shift]".
func place(e desktest.Event) string { return fmt.Sprintf("%.0f,%.0f %v", e.X, e.Y, e.Mods) }
