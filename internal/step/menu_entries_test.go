package step

import (
	"context"
	"testing"

	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// A slate is a black screen to scribble on.
type slate struct{ *observe.Pixels }

func (s slate) Capture(context.Context) ([]observe.Frame, error) {
	return []observe.Frame{{Monitor: observe.Monitor{Bounds: observe.RectAt(0, 0, s.Width, s.Height), Scale: 1}, Pixels: s.Pixels}}, nil
}

// watchScribble returns a watch that has seen strokes appear in box.
func watchScribble(t *testing.T, box observe.Rect) *verify.Watch {
	t.Helper()
	screen := slate{observe.NewPixels(400, 200)}
	verifier := verify.NewVerifier(observe.NewObserver(observe.Sources{Capture: screen}), nil, 0)
	look := func() *observe.Snapshot {
		snap, err := verifier.Look(t.Context(), observe.Options{Level: observe.Minimal})
		if err != nil {
			t.Fatal(err)
		}
		return snap
	}
	watch := verifier.Watch(look(), verify.Subject{})
	t.Cleanup(watch.Close)
	for y := box.Top; y < box.Bottom; y++ {
		for x := box.Left; x < box.Right; x += 4 {
			copy(screen.Row(y, x, x+1), []byte{255, 255, 255})
		}
	}
	look()
	return watch
}

func TestAnEntryThatPassesForALabelIsListed(t *testing.T) {
	form, dialog := observe.Window{ID: "w1", PID: 1}, observe.Window{ID: "w2", PID: 1, Kind: observe.KindDialog}
	box := observe.Element{ID: "e1", Role: observe.RoleCombobox, Window: form.ID, Bounds: observe.RectAt(20, 20, 120, 24)}
	under, further, aside := observe.RectAt(30, 60, 60, 14), observe.RectAt(30, 120, 60, 14), observe.RectAt(145, 60, 40, 14)
	field := func(w observe.Window, label observe.Rect) observe.Element {
		return observe.Element{ID: "e2", Role: observe.RoleTextbox, Name: "Legal", Window: w.ID, Label: label, Bounds: observe.RectAt(200, label.Top, 100, 24)}
	}
	text := observe.Element{ID: "e3", Role: observe.RoleText, Name: "Legal", Window: form.ID, Bounds: under}
	for name, tt := range map[string]struct {
		before, after []observe.Element
		want          int
	}{
		"under the box":         {nil, []observe.Element{field(form, under)}, 1},
		"listed by itself too":  {nil, []observe.Element{field(form, under), text}, 1},
		"a label all along":     {[]observe.Element{field(form, under)}, []observe.Element{field(form, under)}, 0},
		"drawn there before":    {nil, []observe.Element{field(form, further)}, 0},
		"in another column":     {nil, []observe.Element{field(form, aside)}, 0},
		"in a dialog that came": {nil, []observe.Element{field(dialog, under)}, 0},
	} {
		walk := &menuWalk{
			Stage: &Stage{Watch: watchScribble(t, under.Union(aside))},
			head:  box, opener: locate.Match{Element: box, Bounds: box.Bounds, Window: form},
			closed: &observe.Snapshot{Windows: []observe.Window{form}, Elements: tt.before},
		}
		got := walk.entries(t.Context(), &observe.Snapshot{Windows: []observe.Window{dialog, form}, Elements: tt.after})
		if len(got) != tt.want || len(got) == 1 && (got[0].Name != "Legal" || got[0].Bounds != under) {
			t.Errorf("%s: got %v, want %d", name, got, tt.want)
		}
	}
}

func TestAnEntryOverABoxWithTheSameChoiceIsListed(t *testing.T) {
	form := observe.Window{ID: "w1", PID: 1}
	head := observe.Element{ID: "e1", Role: observe.RoleCombobox, Window: form.ID, Bounds: observe.RectAt(120, 20, 200, 26)}
	next := func(labelTop, wordsTop int) *observe.Snapshot {
		return &observe.Snapshot{Windows: []observe.Window{form}, Elements: []observe.Element{{
			ID: "e2", Role: observe.RoleCombobox, Name: "Footer", Value: "Never", Window: form.ID,
			Bounds: observe.RectAt(120, wordsTop-6, 200, 26), Label: observe.RectAt(20, labelTop, 60, 14),
			Words: []observe.Word{{Text: "Never", Bounds: observe.RectAt(126, wordsTop, 40, 14)}},
		}}}
	}
	for name, tt := range map[string]struct {
		after *observe.Snapshot
		want  int
	}{
		"under a list": {next(60, 55), 1}, "as it was": {next(60, 60), 0}, "moved with its label": {next(55, 55), 0},
	} {
		walk := &menuWalk{
			Stage: &Stage{Watch: watchScribble(t, observe.RectAt(126, 55, 40, 19))},
			head:  head, opener: locate.Match{Element: head, Bounds: head.Bounds, Window: form}, closed: next(60, 60),
		}
		if got := walk.entries(t.Context(), tt.after); len(got) != tt.want {
			t.Errorf("%s: got %v, want %d", name, got, tt.want)
		}
	}
}
