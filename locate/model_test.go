package locate

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"testing"

	"saccade/internal/fault"
	"saccade/observe"
)

// A shelf finds fixed boxes by name.
type shelf map[string][]image.Rectangle

func (s shelf) Has(name string) bool { return s[name] != nil }

func (s shelf) Find(_ context.Context, _ observe.Frame, _ image.Rectangle, name string) ([]observe.Sighting, error) {
	var found []observe.Sighting
	for _, box := range s[name] {
		found = append(found, observe.Sighting{Box: box})
	}
	return found, nil
}

type modelFunc func(Question) (Answer, error)

func (f modelFunc) Locate(_ context.Context, q Question) (Answer, error) { return f(q) }

func pointsAt(x, y int) *Ladder {
	return boxes(observe.RectAt(x-5, y-5, 10, 10))
}

func (d *desk) paint(x, y int) { d.pixels.Row(y, x, x+1)[0] += 100 }

func (d *desk) fill(box observe.Rect, c color.RGBA) {
	swatch := image.NewRGBA(image.Rect(0, 0, box.Width(), 1))
	draw.Draw(swatch, swatch.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	for y := box.Top; y < box.Bottom; y++ {
		copy(d.pixels.Row(y, box.Left, box.Right), observe.PixelsOf(swatch).Row(0, 0, box.Width()))
	}
}

func boxes(box observe.Rect) *Ladder {
	return &Ladder{Model: modelFunc(func(Question) (Answer, error) { return Answer{Bounds: box}, nil })}
}

func TestTemplates(t *testing.T) {
	d := newDesk()
	d.tree(button, "Save", 0, 0)
	d.tree(text, "Second", 0, 200)
	d.tree(observe.RoleIcon, "logo", 300, 0).Sources = []observe.Source{observe.SourceIcon}
	d.tree(button, "", 400, 400).States = observe.Disabled
	at := func(x, y int) image.Rectangle { return image.Rect(x, y, x+20, y+20) }
	l := &Ladder{Templates: shelf{"logo": {at(100, 100)}, "Save": {at(0, 50)}, "star": {at(100, 300), at(100, 200)}, "grey": {at(400, 400)}, "gone": {}}}
	d.expectWith(t, l, Query{}, cases{
		"logo": "e101", `template "logo"`: "e101", "Save": "e1", `template "Save"`: "e101", "star": "ambiguous e102 e101", `template "star"[2]`: "e101",
		`"star" right_of "Second"`: "e102", `template "none"`: "not_found", `template "gone"`: "not_found", `textbox "star"`: "not_found", "grey": "disabled",
	})
	d.expectWith(t, l, Query{Via: []Rung{A11y, OCR}}, cases{`template "logo"`: "not_found"})
	d.expect(t, cases{`template "logo"`: "unavailable", "logo": "e3"})
}

func TestTheModelsAnswerIsCheckedAgainstTheScreen(t *testing.T) {
	d := newDesk()
	d.tree(button, "Don't Save", 0, 0)
	d.read("Invoice 47", 0, 50)
	d.fill(d.tree(button, "Cancel", 0, 100).Bounds, color.RGBA{R: 224, G: 27, B: 36, A: 255})
	d.tree(button, "Preferences", 0, 150).Bounds.Right = 20
	d.tree(observe.RoleDocument, "Page", 200, 200).Bounds = observe.RectAt(200, 200, 300, 300)
	d.paint(300, 300)
	ask := Query{AskModel: true}
	d.expectWith(t, pointsAt(10, 10), ask, cases{"Save": "not_found", "the Save button": "not_found", "the button that will save": "not_found"})
	d.expectWith(t, pointsAt(10, 60), ask, cases{"Invoice 41": "not_found", "the row of invoice 41": "not_found", "the invoice 47 link": "e2"})
	d.expectWith(t, pointsAt(10, 110), ask, cases{
		"Submit": "not_found", "the Submit button": "not_found", "the button that says Submit": "not_found", "Cancel all": "not_found",
		"the green button": "not_found", "the button next to the green one": "e3",
		"the red button": "e3", "the cancel button at the bottom": "e3", "the button that closes this": "e3", `textbox "the red one"`: "not_found",
	})
	d.expectWith(t, pointsAt(10, 160), ask, cases{"the gear icon": "e4", `icon "gear"`: "e4", "Delete": "not_found"})
	d.expectWith(t, pointsAt(300, 300), ask, cases{"a dot": "e101", `"a dot" in e5`: "e101", `"a dot" in e1`: "not_found", `"a dot" right_of e1`: "not_found"})
	d.expectWith(t, pointsAt(400, 400), ask, cases{"a dot": "not_found", `"a dot" or @1,1`: "@1,1"})
	d.expectWith(t, pointsAt(4000, 400), ask, cases{"a dot": "not_found"})

	answers := func(answer Answer, meanwhile func()) *Ladder {
		return &Ladder{Model: modelFunc(func(Question) (Answer, error) { meanwhile(); return answer, nil })}
	}
	cancel := Answer{ID: "e3"}
	d.expectWith(t, answers(cancel, func() { d.paint(900, 500) }), ask, cases{"the red button": "e3"})
	d.expectWith(t, answers(cancel, func() { d.paint(10, 110) }), ask, cases{"the red button": "not_found"})
	d.expectWith(t, answers(cancel, func() { d.elements[2].Bounds.Right++ }), ask, cases{"the red button": "not_found"})
	d.expectWith(t, answers(Answer{ID: "e99"}, func() {}), ask, cases{"the red button": "not_found"})
}

func TestAModelCannotOverruleWhatThePixelsShow(t *testing.T) {
	d := newDesk()
	icon := d.tree(observe.RoleIcon, "Save", 0, 0)
	icon.Sources, icon.Aliases = []observe.Source{observe.SourceIcon}, []string{"Floppy", "Save file"}
	d.fill(icon.Bounds, color.RGBA{R: 53, G: 132, B: 228, A: 255})
	d.tree(observe.RoleTextbox, "", 0, 50).Sources = []observe.Source{observe.SourceOCR}
	ask := Query{AskModel: true}
	d.expectWith(t, pointsAt(10, 10), ask, cases{
		`icon "battery"`: "not_found", "the trash icon": "not_found", "Save database": "not_found", `icon "Don't save"`: "not_found",
		`icon "Save database"`: "e1", "the floppy disk icon": "e1", "the blue icon": "e1", `icon "Yellow"`: "not_found",
	})
	d.expectWith(t, pointsAt(10, 60), ask, cases{
		"Pay now": "not_found", `icon "airplane"`: "not_found", "the red button": "not_found",
		"the search box": "e2", "the address bar": "e2", `textbox "Search"`: "e2",
	})
}

func TestABoxIsJudgedByAllThatItHolds(t *testing.T) {
	d := newDesk()
	d.read("Invoice 47", 0, 50)
	d.read("Paid", 350, 50)
	d.read("2020", 10, 370)
	grey := color.RGBA{R: 200, G: 200, B: 200, A: 255}
	for _, box := range []observe.Rect{observe.RectAt(190, 55, 5, 5), observe.RectAt(100, 300, 9, 9), observe.RectAt(510, 110, 9, 9)} {
		d.fill(box, grey)
	}
	ask := Query{AskModel: true}
	row, chart := observe.RectAt(0, 45, 400, 30), observe.RectAt(0, 200, 200, 200)
	d.expectWith(t, boxes(row), ask, cases{"Invoice 41": "not_found e1", "the row of invoice 41": "not_found e1", "the row of invoice 47": "e1"})
	d.expectWith(t, boxes(chart), ask, cases{"the chart": "e101", "Pay now": "not_found e3"})

	// Lettering that OCR cannot read is left to the model, if there is room for it.
	d.expectWith(t, boxes(observe.RectAt(460, 100, 110, 30)), ask, cases{"Start game": "e101"})
	d.expectWith(t, boxes(observe.RectAt(510, 110, 1, 1)), ask, cases{"Start game": "e101"})
	d.expectWith(t, boxes(observe.RectAt(500, 100, 30, 30)), ask, cases{"Start game": "not_found", `icon "Start game"`: "e101"})
}

func TestSlowFindersRunOnceAndOnlyWhenAsked(t *testing.T) {
	d := newDesk()
	d.tree(button, "Yes", 0, 0)
	d.paint(300, 300)
	calls := 0
	l := &Ladder{
		Describers: []Finder{shelf{"a cat": {image.Rect(290, 290, 310, 310)}, "a ghost": {image.Rect(90, 90, 110, 110)}}},
		Model: modelFunc(func(Question) (Answer, error) {
			calls++
			return Answer{}, fault.New(fault.RateLimited, "", "busy")
		}),
	}
	d.expectWith(t, l, Query{}, cases{"a cat": "not_found"})
	d.expectWith(t, l, Query{AskModel: true}, cases{"a cat": "e101", `"OK" or "Yes"`: "e1", "e77": "stale", "textbox[1]": "not_found"})
	d.expectWith(t, l, Query{AskModel: true, Via: []Rung{Template}}, cases{"a ghost": "not_found"})
	if calls != 0 {
		t.Errorf("the model was asked %d times too many", calls)
	}
	if d.expectWith(t, l, Query{AskModel: true}, cases{`"a ghost" or "a dog"`: "rate_limited"}); calls != 1 {
		t.Errorf("the model was asked %d times", calls)
	}
}
