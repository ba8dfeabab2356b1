//go:build linux

package wayland_test

import (
	"slices"
	"strings"
	"testing"

	"saccade/act"
	"saccade/internal/desktest"
	"saccade/observe"
)

func runes(from rune, n int) string {
	var text strings.Builder
	for i := range rune(n) {
		text.WriteRune(from + i)
	}
	return text.String()
}

// typeExactly types text into the emptied probe. A last key marks the end, so a fault shows at once.
func (r *rig) typeExactly(app *desktest.App, text string) {
	r.t.Helper()
	app.Do(r.t, "text", "Text", "")
	n := len(app.Find("keyup", "F4"))
	r.send(text)
	r.chord("F4")
	app.WaitForCount(r.t, "keyup", "F4", n+1)
	if texts := app.Find("text", "Text"); len(texts) == 0 || texts[len(texts)-1].Value != text {
		r.t.Errorf("typed %q\n  got %v", text, texts[max(0, len(texts)-1):])
	}
}

func TestKeyboardInEveryKindOfClient(t *testing.T) {
	for name, open := range map[string]func(*rig) *desktest.App{
		"gtk3":     func(r *rig) *desktest.App { return r.probe(desktest.GTK3) },
		"xwayland": func(r *rig) *desktest.App { return r.probe(desktest.GTK3, desktest.Xwayland()) },
		"chromium": func(r *rig) *desktest.App { return r.probe(desktest.Chromium) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := start(t)
			app := open(r)
			r.typeExactly(app, runes(' ', 95)+"\n-x")
			r.command("input * xkb_layout de")
			r.chord("Caps_Lock")
			r.typeExactly(app, "yZ Ärger Éclair Привет 東京駅 €ß 👩‍🔬")
			r.chord("Caps_Lock")
			r.typeExactly(app, runes('一', 320))

			r.check(r.keyboard.Key(t.Context(), act.Ctrl, true))
			if got := r.clickOn(app, observe.Point{X: 300, Y: 300}); !slices.Equal(got.Mods, []string{"ctrl"}) {
				t.Errorf("a click with ctrl held arrived as %v", got)
			}
			r.check(r.keyboard.Key(t.Context(), act.Ctrl, false))
			r.chord(act.Ctrl, "z")
			app.WaitUntil(t, "ctrl+z", func() bool {
				return slices.ContainsFunc(app.Find("keydown", "z"), func(e desktest.Event) bool { return slices.Equal(e.Mods, []string{"ctrl"}) })
			})
		})
	}
}

func TestTextIsExactUnderAnyLayout(t *testing.T) {
	t.Parallel()
	r := start(t)
	app := r.probe(desktest.GTK3)
	r.chord("Caps_Lock")
	for _, layout := range []string{"fr", "us(dvorak)", "ru,us"} {
		r.command(`input * xkb_layout "` + layout + `"`)
		r.typeExactly(app, runes(' ', 95))
	}
	r.chord("q")
	app.WaitForValue(t, "text", "Text", runes(' ', 95)+"Q") // the lock is as it was
}

func TestChordsReachCompositorBindings(t *testing.T) {
	t.Parallel()
	r := start(t)
	for binding, keys := range map[string][]act.Key{
		"Ctrl+plus": {act.Ctrl, "+"}, "Ctrl+Shift+t": {act.Ctrl, act.Shift, "t"}, "Mod4+Return": {act.Super, "Return"},
		"Mod1+eacute": {act.Alt, "é"}, "XF86AudioPlay": {"XF86AudioPlay"},
	} {
		r.command("bindsym " + binding + " workspace " + binding)
		r.chord(keys...)
		if got := string(must(r.sway.Query(t.Context(), "get_workspaces"))(t)); !strings.Contains(got, binding) {
			t.Errorf("%q did not run the binding %s", keys, binding)
		}
	}
}

func TestFirstKeyOnAnEmptySeat(t *testing.T) {
	r := watch(t)
	app := r.probe(desktest.GTK3)
	r.keyboard = must(r.client.Keyboard())(t)
	for _, char := range runes('0', 50) {
		r.send(string(char))
	}
	app.WaitForValue(t, "text", "Text", runes('0', 50))
}

func TestLongTextWaitsForAStalledApplication(t *testing.T) {
	t.Parallel()
	r := start(t)
	app := r.probe(desktest.GTK3)
	app.Do(t, "block", "1500")
	text := strings.Repeat("The quick brown fox\n", 50)
	r.send(text)
	app.WaitForValue(t, "text", "Text", text)
}

func TestScrollSign(t *testing.T) {
	t.Parallel()
	r := start(t)
	app := r.probe(desktest.GTK3)
	r.clickOn(app, observe.Point{X: 300, Y: 300})
	for i, want := range [][2]int{{0, 1}, {0, -1}, {1, 0}, {-1, 0}} {
		r.check(r.pointer.Scroll(t.Context(), want[0]*act.Notch, want[1]*act.Notch))
		if got := app.WaitForCount(t, "wheel", "", i+1)[i]; got.DX*float64(want[0])+got.DY*float64(want[1]) <= 0 {
			t.Errorf("scrolled %v, but the application got %v", want, got)
		}
	}
}
