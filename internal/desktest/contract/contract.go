// Package contract is the suite that every back end must pass. It judges by
// what a real application received.
package contract

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"saccade/act"
	"saccade/internal/desktest"
	"saccade/observe"
)

// A Backend is what is tested. Cursor, Manager, Clipboard and Overlay may be
// nil in a back end that lacks them.
type Backend struct {
	Capturer  observe.Capturer
	Cursor    observe.CursorSource
	Windows   observe.WindowSource
	Pointer   act.Pointer
	Keyboard  act.Keyboard
	Manager   act.WindowManager
	Clipboard act.Clipboard
	Overlay   act.Overlay
}

type suite struct {
	Backend
	app   *desktest.App
	hands *act.Hands
}

// Run tests b on d, which must have no window yet.
func Run(t *testing.T, d *desktest.Desktop, b Backend) {
	s := suite{b, d.Fixture(t, desktest.GTK3, desktest.Scene("probe")), act.NewHands(b.Pointer, b.Keyboard, nil)}
	s.await(t, "the focus", func(w observe.Window) bool { return w.Focused && w.Title == "Fixture" })
	t.Run("capture", s.capture)
	t.Run("text", s.text)
	t.Run("chord", s.chord)
	t.Run("clicks", s.clicks)
	t.Run("scroll", s.scroll)
	t.Run("drag", s.drag)
	if b.Clipboard != nil {
		t.Run("paste", s.paste)
	}
	if b.Overlay != nil {
		t.Run("overlay", s.overlay)
	}
	if b.Manager != nil {
		t.Run("manage", s.manage)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// window returns the zero Window if the fixture has none.
func (s suite) window(t *testing.T) observe.Window {
	windows, err := s.Windows.Windows(t.Context())
	must(t, err)
	if i := slices.IndexFunc(windows, func(w observe.Window) bool { return w.PID == s.app.PID() }); i >= 0 {
		return windows[i]
	}
	return observe.Window{}
}

func (s suite) await(t *testing.T, what string, holds func(observe.Window) bool) {
	t.Helper()
	desktest.Eventually(t, what, func() bool { return holds(s.window(t)) })
}

func (s suite) at(t *testing.T, x, y int) observe.Point {
	return s.window(t).Bounds.Origin().Add(observe.Point{X: x, Y: y})
}

func (s suite) frame(t *testing.T) observe.Frame {
	frames, err := s.Capturer.Capture(t.Context())
	must(t, err)
	return frames[0]
}

func (s suite) colorAt(t *testing.T, x, y int) color.Color {
	p, f := s.at(t, x, y), s.frame(t)
	pixel := f.ToPixels(observe.RectAt(p.X, p.Y, 1, 1)).Min
	return f.Pixels.At(pixel.X, pixel.Y)
}

// next runs action and returns the count events of that kind that follow.
func (s suite) next(t *testing.T, event, name string, count int, action func() error) []desktest.Event {
	t.Helper()
	before := len(s.app.Find(event, name))
	must(t, action())
	return s.app.WaitForCount(t, event, name, before+count)[before:]
}

func near(e desktest.Event, x, y int) bool {
	return math.Abs(e.X-float64(x)) <= 1 && math.Abs(e.Y-float64(y)) <= 1
}

func (s suite) capture(t *testing.T) {
	for x, want := range map[int]color.RGBA{40: {R: 255, A: 255}, 160: {G: 255, A: 255}, 280: {B: 255, A: 255}} {
		desktest.Eventually(t, "a known colour", func() bool { return s.colorAt(t, x+1, 41) == want && s.colorAt(t, x+78, 118) == want })
	}
	picture := func(f observe.Frame) []byte {
		return f.Pixels.RGBA(image.Rect(0, 0, f.Pixels.Width, f.Pixels.Height)).Pix
	}
	last := picture(s.frame(t))
	s.app.Do(t, "text", "Text", "something new")
	desktest.Eventually(t, "the change to show", func() bool {
		f := s.frame(t)
		same := bytes.Equal(picture(f), last)
		if f.Unchanged && !same {
			t.Fatal("a changed frame was called unchanged")
		}
		return !same
	})
}

func (s suite) text(t *testing.T) {
	var many strings.Builder
	for r := range rune(95) {
		many.WriteString(string([]rune{' ' + r, '東' + r}))
	}
	for _, text := range []string{"a", "Ärger Éclair Привет 東京駅 👩‍🔬", "-one\n\ttwo\\\nthree", many.String()} {
		s.app.Do(t, "text", "Text", "")
		_, err := s.hands.Type(t.Context(), text, nil)
		must(t, err)
		s.app.WaitForValue(t, "text", "Text", text)
	}
}

func (s suite) chord(t *testing.T) {
	got := s.next(t, "keydown", "z", 1, func() error { return s.hands.Press(t.Context(), []act.Chord{{act.Ctrl, "z"}}) })[0]
	if !slices.Equal(got.Mods, []string{"ctrl"}) {
		t.Errorf("ctrl+z arrived as %v", got)
	}
}

func (s suite) clicks(t *testing.T) {
	for button, number := range map[act.Button]int{act.Left: 1, act.Middle: 2, act.Right: 3, act.Back: 8, act.Forward: 9} {
		x, y := 60*number, 200+number
		must(t, s.hands.MoveTo(t.Context(), s.at(t, x, y)))
		for _, e := range s.next(t, "release", "Probe", 2, func() error { return s.hands.Click(t.Context(), button, 2, []act.Key{act.Shift}) }) {
			if e.Button != number || !near(e, x, y) || !slices.Equal(e.Mods, []string{"shift"}) {
				t.Errorf("a shift-click of %s at %d,%d arrived as %v", button, x, y, e)
			}
		}
		if s.Cursor != nil {
			at, known, err := s.Cursor.Cursor(t.Context())
			must(t, err)
			if want := s.at(t, x, y); known && at != want {
				t.Errorf("the cursor is reported at %v, want %v", at, want)
			}
		}
	}
}

func (s suite) scroll(t *testing.T) {
	must(t, s.hands.MoveTo(t.Context(), s.at(t, 300, 300)))
	for _, d := range []observe.Point{{Y: 1}, {Y: -1}, {X: 1}, {X: -1}} {
		e := s.next(t, "wheel", "Probe", 1, func() error { return s.hands.Scroll(t.Context(), d.X*act.Notch, d.Y*act.Notch, nil) })[0]
		if e.DX*float64(d.X)+e.DY*float64(d.Y) <= 0 {
			t.Errorf("a scroll by %d,%d arrived as %v", d.X, d.Y, e)
		}
	}
}

func (s suite) drag(t *testing.T) {
	path := []observe.Point{s.at(t, 50, 150), s.at(t, 300, 350), s.at(t, 500, 160)}
	release := s.next(t, "release", "Probe", 1, func() error { return s.hands.Drag(t.Context(), path, act.Left, nil) })[0]
	presses := s.app.Find("press", "Probe")
	if press := presses[len(presses)-1]; !near(press, 50, 150) || !near(release, 500, 160) {
		t.Errorf("the drag arrived as %v and %v", press, release)
	}
}

func (s suite) paste(t *testing.T) {
	picture := bytes.Repeat([]byte{0, 1, 2, 254, 255}, 200_000)
	_, err := s.Clipboard.Write(t.Context(), act.ClipboardSelection, []act.Offer{{Type: "image/png", Data: picture}})
	must(t, err)
	const text = "-pasted\n\t東京\\"
	s.app.Do(t, "text", "Text", "")
	s.app.Do(t, "focus", "Text")
	s.app.Do(t, "block", "400")
	must(t, s.hands.Paste(t.Context(), s.Clipboard, text, act.Chord{act.Ctrl, "v"}))
	s.app.WaitForValue(t, "text", "Text", text)
	got, err := s.Clipboard.Read(t.Context(), act.ClipboardSelection, "image/png")
	must(t, err)
	if !bytes.Equal(got, picture) {
		t.Errorf("the picture came back as %d other bytes", len(got))
	}
	must(t, s.hands.Press(t.Context(), []act.Chord{{act.Ctrl, "a"}, {act.Ctrl, "c"}}))
	desktest.Eventually(t, "the copied text", func() bool {
		got, err := s.Clipboard.Read(t.Context(), act.ClipboardSelection, act.TextType)
		return err == nil && string(got) == text
	})
}

func (s suite) overlay(t *testing.T) {
	white := color.RGBA{R: 255, G: 255, B: 255, A: 255}
	corner := s.at(t, 200, 200)
	must(t, s.Overlay.Outline(t.Context(), []observe.Rect{observe.RectAt(corner.X, corner.Y, 100, 100)}))
	if s.colorAt(t, 199, 250) == white || s.colorAt(t, 250, 250) != white {
		t.Error("the outline is not just outside its box")
	}
	if windows, err := s.Windows.Windows(t.Context()); err != nil || len(windows) != 1 {
		t.Errorf("with an outline the windows are %v, %v", windows, err)
	}
	must(t, s.hands.MoveTo(t.Context(), s.at(t, 199, 250)))
	s.next(t, "release", "Probe", 1, func() error { return s.hands.Click(t.Context(), act.Left, 1, nil) })
	must(t, s.hands.MoveTo(t.Context(), s.at(t, 500, 300)))
	must(t, s.Overlay.Outline(t.Context(), nil))
	desktest.Eventually(t, "the outline to go", func() bool { return s.colorAt(t, 199, 250) == white })
}

func (s suite) manage(t *testing.T) {
	change := func(c act.WindowChange) { must(t, s.Manager.Change(t.Context(), s.window(t), c)) }
	change(act.WindowChange{Action: act.Resize, Width: 640, Height: 560})
	s.await(t, "the resize", func(w observe.Window) bool { return w.Bounds.Width() == 640 && w.Bounds.Height() == 560 })
	change(act.WindowChange{Action: act.Move, To: observe.Point{X: 70, Y: 90}})
	s.await(t, "the move", func(w observe.Window) bool { return w.Bounds == observe.RectAt(70, 90, 640, 560) })
	change(act.WindowChange{Action: act.Minimize})
	s.await(t, "it to hide", func(w observe.Window) bool { return w.Hidden })
	change(act.WindowChange{Action: act.FocusWindow})
	s.await(t, "the focus", func(w observe.Window) bool { return w.Focused && !w.Hidden })
	change(act.WindowChange{Action: act.Close})
	s.await(t, "it to close", func(w observe.Window) bool { return w.Handle == "" })
}
