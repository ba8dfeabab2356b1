package contract

import (
	"bytes"
	"encoding/base64"
	"image"
	_ "image/jpeg" // for screenshots
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"saccade"
	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

// A probe is the fixture that logs raw input.
type probe struct {
	suite
	app *desktest.App
	// origin is found in the pixels, as not every desktop tells where a window is.
	origin observe.Point
}

func (s suite) probe(t *testing.T) {
	p := probe{suite: s, app: s.Desktop.Fixture(t, desktest.GTK3, desktest.Scene("probe"))}
	p.origin = FindProbe(t, s.server.With(t))
	s.run(t, "capture", p.capture)
	s.run(t, "clicks", p.clicks)
	s.run(t, "scroll", p.scroll)
	s.run(t, "drag", p.drag)
	s.run(t, "text", p.text)
	s.run(t, "chord", p.chord)
	s.run(t, "clipboard", p.clipboard)
	s.run(t, "paste", p.paste)
	s.run(t, "primary", p.primary)
	s.run(t, "overlay", p.overlay)
	s.run(t, "bounds", p.bounds)
}

// FindProbe waits until the probe scene stands still, and returns its top left corner.
func FindProbe(t *testing.T, a *agent.Agent) observe.Point {
	t.Helper()
	var last observe.Rect
	desktest.Eventually(t, "the probe's red square", func() bool {
		before := last
		last = redSquare(t, a.Do("screenshot", args{}))
		return last == before && last.Width() == 80 && last.Height() == 80
	})
	return last.Origin().Sub(observe.Point{X: 40, Y: 40})
}

// redSquare returns the box around the runs of pure red that are about as long as the square.
func redSquare(t *testing.T, shot agent.Reply) (box observe.Rect) {
	area := agent.Decode[saccade.Picture](t, shot).Bounds
	img, _, err := image.Decode(bytes.NewReader(shot.Images[0].Data))
	if err != nil {
		t.Fatal(err)
	}
	size := img.Bounds().Size()
	logical := func(pixels int) int { return (pixels*area.Width() + size.X/2) / size.X }
	for y := range size.Y {
		for x, run := 0, 0; x < size.X; x++ {
			if r, g, b, _ := img.At(x, y).RGBA(); r>>8 > 200 && max(g, b)>>8 < 90 {
				run++
				continue
			}
			if logical(run) > 70 {
				box = box.Union(observe.Rect{Left: logical(x - run), Top: logical(y), Right: logical(x), Bottom: logical(y + 1)})
			}
			run = 0
		}
	}
	return box.Add(area.Origin())
}

func (p probe) at(x, y int) string { return p.origin.Add(observe.Point{X: x, Y: y}).String() }

func (p probe) shows(a *agent.Agent, x, y int, hex string) bool {
	return strings.Contains(a.Do("color_at", args{"target": p.at(x, y)}).Text, hex)
}

func near(e desktest.Event, x, y int) bool {
	return math.Abs(e.X-float64(x)) <= 1 && math.Abs(e.Y-float64(y)) <= 1
}

func (p probe) capture(t *testing.T, a *agent.Agent) {
	for x, want := range map[int]string{40: "#ff0000", 160: "#00ff00", 280: "#0000ff"} {
		if !p.shows(a, x+1, 41, want) || !p.shows(a, x+78, 118, want) {
			t.Errorf("the square at %d is not %s", x, want)
		}
	}
	for _, text := range []string{"something new", "and more"} {
		p.app.Do(t, "text", "Text", text)
		desktest.Eventually(t, "the change to show", func() bool {
			return strings.Contains(a.Do("read_text", args{"source": "pixels"}).Text, text)
		})
	}
}

func (p probe) clicks(t *testing.T, a *agent.Agent) {
	for button, number := range map[string]int{"left": 1, "middle": 2, "right": 3, "back": 8, "forward": 9} {
		x, y := 60*number, 200+number
		for _, e := range next(t, p.app, "release", "Probe", 2, func() {
			a.Want("click", args{"target": p.at(x, y), "button": button, "count": 2, "modifiers": []string{"shift"}}, agent.Sent...)
		}) {
			if e.Button != number || !near(e, x, y) || !slices.Equal(e.Mods, []string{"shift"}) {
				t.Errorf("a shift-click of %s at %d,%d arrived as %v", button, x, y, e)
			}
		}
		if at := a.Do("observe", args{"level": "minimal"}).Cursor; at != nil && at.String() != p.at(x, y) {
			t.Errorf("the cursor is reported at %v, want %v", at, p.at(x, y))
		}
	}
}

func (p probe) scroll(t *testing.T, a *agent.Agent) {
	for direction, d := range map[string]image.Point{"down": {Y: 1}, "up": {Y: -1}, "right": {X: 1}, "left": {X: -1}} {
		e := next(t, p.app, "wheel", "Probe", 1, func() {
			a.Want("scroll", args{"target": p.at(300, 300), "direction": direction, "amount": 1}, agent.Sent...)
		})[0]
		if e.DX*float64(d.X)+e.DY*float64(d.Y) <= 0 {
			t.Errorf("a scroll %s arrived as %v", direction, e)
		}
	}
}

func (p probe) drag(t *testing.T, a *agent.Agent) {
	release := next(t, p.app, "release", "Probe", 1, func() {
		a.Want("drag", args{"from": p.at(50, 150), "waypoints": []string{p.at(300, 350)}, "to": p.at(500, 160)}, agent.Sent...)
	})[0]
	presses := p.app.Find("press", "Probe")
	if press := presses[len(presses)-1]; !near(press, 50, 150) || !near(release, 500, 160) {
		t.Errorf("the drag arrived as %v and %v", press, release)
	}
	if !slices.ContainsFunc(p.app.Find("motion", "Probe"), func(e desktest.Event) bool { return near(e, 300, 350) }) {
		t.Error("the drag missed its waypoint")
	}
}

func (p probe) text(t *testing.T, a *agent.Agent) {
	// This has more distinct characters than a keyboard has free key codes.
	var many strings.Builder
	for r := range rune(95) {
		many.WriteString(string([]rune{' ' + r, '東' + r}))
	}
	for _, text := range []string{"a", "Ärger Éclair Привет 東京駅 👩‍🔬", "-one\n\ttwo\\\nthree", many.String()} {
		p.app.Do(t, "text", "Text", "")
		a.Want("type", args{"text": text}, agent.Sent...)
		p.app.WaitForValue(t, "text", "Text", text)
	}
}

func (p probe) chord(t *testing.T, a *agent.Agent) {
	got := next(t, p.app, "keydown", "z", 1, func() { a.Want("press", args{"keys": "ctrl+z"}, agent.Sent...) })[0]
	if !slices.Equal(got.Mods, []string{"ctrl"}) {
		t.Errorf("ctrl+z arrived as %v", got)
	}
}

type clipboardContent struct {
	Text  string
	Width int
}

func (p probe) awaitCopied(t *testing.T, a *agent.Agent, primary bool, text string) {
	desktest.Eventually(t, "the copied text", func() bool {
		return agent.Decode[clipboardContent](t, a.Try("clipboard", args{"action": "read", "primary": primary})).Text == text
	})
}

func (p probe) clipboard(t *testing.T, a *agent.Agent) {
	const written, copied = "-written\n\t東京\\", "copied é"
	p.app.Do(t, "text", "Text", "")
	a.Do("clipboard", args{"action": "write", "text": written})
	a.Want("press", args{"keys": "ctrl+v"}, agent.Sent...)
	p.app.WaitForValue(t, "text", "Text", written)
	p.app.Do(t, "text", "Text", copied)
	a.Want("press", args{"keys": "ctrl+a ctrl+c"}, agent.Sent...)
	p.awaitCopied(t, a, false, copied)
}

func (p probe) primary(t *testing.T, a *agent.Agent) {
	p.app.Do(t, "text", "Text", "selected ü")
	a.Want("press", args{"keys": "ctrl+a"}, agent.Sent...)
	p.awaitCopied(t, a, true, "selected ü")
}

// paste types through a clipboard that holds a picture, into an application that reads late.
func (p probe) paste(t *testing.T, a *agent.Agent) {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 321, 20))); err != nil {
		t.Fatal(err)
	}
	a.Do("clipboard", args{"action": "write", "image": "data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes())})
	const text = "-pasted\n\t東京\\"
	p.app.Do(t, "text", "Text", "")
	p.app.Do(t, "block", "300")
	a.Want("type", args{"text": text, "paste": true}, agent.Sent...)
	p.app.WaitForValue(t, "text", "Text", text)
	if held := agent.Decode[clipboardContent](t, a.Do("clipboard", args{"action": "read"})); held.Width != 321 {
		t.Errorf("the picture came back as %+v", held)
	}
}

func (p probe) overlay(t *testing.T, a *agent.Agent) {
	const white = "#ffffff"
	// A server does not see its own outline.
	onlooker := p.Serve(t)
	box := observe.RectAt(200, 200, 100, 100).Add(p.origin)
	a.Want("move", args{"target": p.at(500, 300)}, agent.Sent...)
	a.Do("highlight", args{"region": []int{box.Left, box.Top, box.Right, box.Bottom}, "duration_ms": 60000})
	if p.shows(onlooker, 199, 250, white) || !p.shows(onlooker, 250, 250, white) {
		t.Error("the outline is not just outside its box")
	}
	if windows := onlooker.Do("windows", args{}).Windows; len(windows) > 1 {
		t.Errorf("with an outline the windows are %v", windows)
	}
	next(t, p.app, "release", "Probe", 1, func() { onlooker.Want("click", args{"target": p.at(199, 250)}, agent.Sent...) })
	a.Want("move", args{"target": p.at(500, 300)}, agent.Sent...)
	a.Do("highlight", args{})
	desktest.Eventually(t, "the outline to go", func() bool { return p.shows(onlooker, 199, 250, white) })
}

// bounds holds the window list to the pixels.
func (p probe) bounds(t *testing.T, a *agent.Agent) {
	if w := window(a, "Fixture"); w.Bounds.Origin() != p.origin || w.Bounds.Width() < 600 || w.PID != p.app.PID() {
		t.Errorf("the window of process %d at %v is listed as %+v", p.app.PID(), p.origin, w)
	}
}
