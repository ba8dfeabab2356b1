//go:build linux

package audit_test

import (
	"bytes"
	"image"
	"image/color"
	_ "image/jpeg"
	_ "image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/trace"
	"saccade/observe"
)

var (
	probeRed = color.RGBA{R: 0xff, A: 0xff}
	cover    = color.RGBA{R: 0x80, G: 0x60, B: 0x80, A: 0xff}
)

func decode(data []byte) image.Image {
	img, _, err := image.Decode(bytes.NewReader(data))
	return must(img, err)
}

func count(img image.Image, box observe.Rect, c color.RGBA) (n int) {
	for y := box.Top; y < box.Bottom; y++ {
		for x := box.Left; x < box.Right; x++ {
			if color.RGBAModel.Convert(img.At(x, y)) == c {
				n++
			}
		}
	}
	return n
}

func TestTrace(t *testing.T) {
	const (
		password, secret = `hunter"2<pw>`, "s3cr3t-value"
		markup           = `</h2><img src=/leak><script>document.title="ran"</script>`
	)
	screen := observe.RectAt(0, 0, 1280, 800)
	s := newSite(t, agent.Unguarded...)
	s.desktop = desktest.Start(t, desktest.Sway)
	plain := s.serve()
	s.desktop.Fixture(t, desktest.GTK3, desktest.Scene("probe"), desktest.Title("Vault"))
	plain.Want("window", args{"action": "move", "window": "Vault", "x": 670, "y": 200}, "confirmed")
	app := s.desktop.Fixture(t, desktest.GTK3)
	plain.Want("window", args{"action": "move", "window": "Fixture", "x": 10, "y": 40}, "confirmed")
	redShows := count(decode(plain.Do("screenshot", args{}).Images[0].Data), screen, probeRed)
	if out, err := s.command("trace").CombinedOutput(); err == nil || !strings.Contains(string(out), "--trace") || redShows == 0 {
		t.Fatalf("without --trace: %v, %s; the probe has %d red pixels", err, out, redShows)
	}

	s.env = append(s.env, "SACCADE_POLICY__DENY_WINDOWS=Vault", "SACCADE_HISTORY__KEEP_TEXT=true", "SACCADE_SECRETS__BANK__ENV=BANK", "SACCADE_SECRETS__BANK__APPS=Fixture*", "BANK="+secret)
	a := s.serve("--trace")
	a.Want("click", args{"target": "Increment", "expect": `appears "Count: 1"`}, "confirmed")
	field := a.Want("type", args{"target": "Password", "text": password}, agent.Sent...).Element.Bounds
	a.Want("type", args{"target": "Password", "secret": "bank", "replace": true}, agent.Sent...)
	app.WaitForValue(t, "text", "Password", secret)
	app.Do(t, "rename", "Inert", secret)
	app.Do(t, "text", "Notes", "mine is "+password)
	app.Do(t, "rename", "Count", markup)
	a.Await("appears " + observe.Quote(markup))
	shown := []observe.Rect{a.Do("find", args{"target": secret}).Matches[0].Bounds, a.Do("find", args{"target": `textbox "Notes"`}).Matches[0].Bounds}
	a.Try("run_steps", args{"steps": []args{
		{"do": "press", "target": `textbox "Notes"`, "keys": "ctrl+End q z x j Enter", "timeout_ms": agent.Patience},
		{"do": "move", "target": "text " + observe.Quote(markup), "timeout_ms": agent.Patience},
		{"do": "type", "target": `textbox "Passphrase"`, "text": "never-typed", "expect": `appears "never-typed"`, "timeout_ms": 0},
	}})
	a.Try("press", args{"keys": "Nosuchkey99"})
	a.Do("run_command", args{"command": []string{"echo", "an-argument"}})
	a.Try("click", args{"target": "@900,400"})
	a.Want("click", args{"target": "Increment"}, "changed")
	var history struct{ Entries []struct{ Number int } }
	check(a.Do("history", args{}).Decode(&history))
	last := history.Entries[len(history.Entries)-1].Number
	a.Do("replay", args{"from": last, "to": last})
	check(a.Close())

	store := trace.In(s.state)
	name := must(store.List())[0].Name
	agent.WantIn(t, s.run("trace", "--list"), name)
	pages := t.TempDir()
	s.run("trace", "-o", filepath.Join(pages, "trace.html"))
	for _, dir := range []string{string(store), pages} {
		wantNowhere(t, dir, "hunter", secret, "Vault", "q z", "never-typed", "Nosuchkey", "an-argument", "typed 12 characters")
	}

	steps := must(store.Read(name))
	picture := func(p *trace.Picture) image.Image {
		return decode(must(os.ReadFile(filepath.Join(string(store), name, p.File))))
	}
	if first := steps[0]; first.Before.File == first.After.File || !first.Point.In(first.Box) || first.ID == "" || !strings.Contains(s.run("audit", "list", "--json"), first.ID) {
		t.Errorf("the first step is %+v", first)
	}
	if waited := steps[3]; waited.Tool != "wait_for" || waited.After == nil {
		t.Errorf("the wait is %+v", waited)
	}
	if replayed := steps[len(steps)-2]; replayed.Parent != steps[len(steps)-1].ID || replayed.Before == nil || !strings.Contains(replayed.Found, "Increment") {
		t.Errorf("the replayed step is %+v", replayed)
	}
	pressed := steps[slices.IndexFunc(steps, func(s trace.Step) bool { return s.Tool == "press" })]
	for _, box := range append(shown, field) {
		if got := count(picture(pressed.Before), box, cover); got != box.Area() {
			t.Errorf("%d of the %d pixels of %v are covered", got, box.Area(), box)
		}
	}
	for _, path := range must(filepath.Glob(filepath.Join(string(store), name, "*.png"))) {
		if count(decode(must(os.ReadFile(path))), screen, probeRed) > 0 {
			t.Errorf("%s shows the denied window", path)
		}
	}
	t.Run("in Chromium", func(t *testing.T) { browse(t, filepath.Join(pages, "trace.html"), field) })
}

// browse opens the page of TestTrace, whose first picture has a cover on field.
func browse(t *testing.T, path string, field observe.Rect) {
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/trace.html" && r.URL.Path != "/favicon.ico" {
			t.Errorf("the page asked for %s", r.URL)
		}
		http.ServeFile(w, r, path)
	}))
	t.Cleanup(web.Close)
	d := desktest.Start(t, desktest.Sway)
	a := agent.On(t, d)
	d.Run(t, desktest.BrowserCommand(t.TempDir(), web.URL+"/trace.html")...)
	a.Want("wait_for", args{"expect": `appears img "Before step 1"`, "timeout_ms": 60000}, "confirmed")
	var page struct{ Text string }
	check(a.Do("read_text", args{}).Decode(&page))
	agent.WantIn(t, page.Text, `<img src=/leak><script>`, `button "Increment"`, "a11y: found", "confirmed", "not_found", "denied", `was "Count: 0"`, "verify ", "ctrl+End (characters) Return")

	// The picture is drawn, with the cover on its password field, and grows when it is clicked.
	covered := func() int {
		box := a.Do("find", args{"target": `img "Before step 1"`}).Matches[0].Bounds
		return count(decode(a.Do("screenshot", args{}).Images[0].Data), box, cover)
	}
	var small int
	desktest.Eventually(t, "the picture", func() bool { small = covered(); return small > field.Area()/20 })
	a.Want("click", args{"target": `checkbox "Enlarge the picture before step 1"`}, "changed", "confirmed")
	desktest.Eventually(t, "the picture to grow", func() bool { return covered() > 3*small })
}
