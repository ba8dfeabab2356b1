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
	return boxes(observe.RectAt(x-5, y-5, 10, 10))
}

func (d *desk) paint(x, y int) { d.pixels.Row(y, x, x+1)[0] += 100 }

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
