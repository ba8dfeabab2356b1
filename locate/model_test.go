package locate

import (
	"context"
	"image"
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
	return &Ladder{Model: modelFunc(func(Question) (Answer, error) { return Answer{Bounds: observe.RectAt(x-5, y-5, 10, 10)}, nil })}
}

func (d *desk) paint(x, y int) { d.pixels.Row(y, x, x+1)[0] += 100 }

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
	d.tree(button, "Cancel", 0, 100)
	d.tree(button, "Preferences", 0, 150).Bounds.Right = 20
	d.tree(observe.RoleDocument, "Page", 200, 200).Bounds = observe.RectAt(200, 200, 300, 300)
	d.paint(300, 300)
	ask := Query{AskModel: true}
	d.expectWith(t, pointsAt(10, 10), ask, cases{"Save": "not_found", "the Save button": "not_found", "the button that will save": "not_found"})
	d.expectWith(t, pointsAt(10, 60), ask, cases{"Invoice 41": "not_found", "the row of invoice 41": "not_found", "the invoice 47 link": "e2"})
	d.expectWith(t, pointsAt(10, 110), ask, cases{
		"Submit": "not_found", "the Submit button": "not_found", "the button that says Submit": "not_found", "Cancel all": "not_found",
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
