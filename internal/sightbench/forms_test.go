package sightbench

import (
	"bytes"
	"encoding/json"
	"html"
	"maps"
	"regexp"
	"slices"
	"testing"

	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
)

type place struct{ Bounds, Label observe.Rect }

// measured returns a page, and places for its contents: a row each, with the label to the left.
func measured(t *testing.T) (*page, []place) {
	p, err := (&style{library: "bootstrap", words: &accountWords}).page(false)
	if err != nil {
		t.Fatal(err)
	}
	var places []place
	for row := range p.contents() {
		places = append(places, place{observe.RectAt(200, 25*row, 200, 20), observe.RectAt(10, 25*row, 100, 20)})
	}
	return p, places
}

func domWith(places []place) []byte {
	data, _ := json.Marshal(places)
	return []byte(`<body data-places="` + html.EscapeString(string(data)) + `">`)
}

func TestFormsAreJudgedByBoxLabelAndState(t *testing.T) {
	p, places := measured(t)
	truth, err := p.truth(domWith(places), "w1")
	if err != nil {
		t.Fatal(err)
	}
	named := func(name string) Fact {
		return truth[slices.IndexFunc(truth, func(f Fact) bool { return f.Name == name })]
	}
	click := func(box observe.Rect, states observe.States) locate.Match {
		return locate.Match{Element: observe.Element{States: states}, Bounds: box, Point: box.Center()}
	}
	answers := map[string]locate.Match{
		`field "Email"`:          click(named("Email").Bounds, 0),
		`field "City"`:           click(named("City").Label, 0),
		`field "Company"`:        click(named("City").Bounds, 0),
		`field "Notes"`:          click(named("Notes").Bounds, 0),
		`checkbox "Remember me"`: click(named("Remember me").Bounds, observe.Checked),
		`radio "Monthly"`:        click(named("Monthly").Bounds, observe.Checked),
		`switch "Night mode"`:    click(named("Night mode").Bounds, 0),
		`switch "Sound alerts"`:  click(named("Sound alerts").Bounds, 0),
		`"Submit"`:               click(named("Submit").Bounds, 0),
		`field "Billing"`:        click(named("Billing").Bounds, 0),
	}
	shot, snapshot := Shot{Form: true, Truth: truth}, new(observe.Snapshot)
	score, err := shot.score(shot.targets(), snapshot, func(query string) (locate.Match, *observe.Snapshot, error) {
		if _, err := locate.Parse(query); err != nil {
			return locate.Match{}, snapshot, err
		}
		if match, ok := answers[query]; ok {
			return match, snapshot, nil
		}
		return locate.Match{}, snapshot, fault.New(fault.NotFound, "", "not there")
	})
	want := map[Kind]Tally{
		Text: {Hit: 1}, Field: {Hit: 2, Miss: 2, Wrong: 1}, DropDown: {Miss: 3}, TextArea: {Hit: 1, Miss: 1},
		Toggle: {Hit: 1, Miss: 3}, Switch: {Hit: 1, Miss: 1}, Decoy: {Hit: 8, Wrong: 1},
	}
	if err != nil || !maps.Equal(score.Tallies, want) {
		t.Errorf("got %+v, %v; want %+v", score.Tallies, err, want)
	}
}

func TestAFormThatIsNotDrawnGivesNoTruth(t *testing.T) {
	p, places := measured(t)
	with := func(first place) []byte { return domWith(append([]place{first}, places[1:]...)) }
	for name, dom := range map[string][]byte{
		"no measures":  []byte("<body>"),
		"too few":      domWith(places[1:]),
		"no box":       with(place{Label: places[0].Label}),
		"no label":     with(place{Bounds: places[0].Bounds}),
		"off the page": with(place{observe.RectAt(0, pageBounds.Bottom, 200, 20), places[0].Label}),
	} {
		if _, err := p.truth(dom, "w1"); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestEveryStyleRendersAllItsNames(t *testing.T) {
	for _, app := range Forms {
		p, err := app.style.page(app.style.hasDark)
		if err != nil {
			t.Fatalf("%s: %v", app.Name, err)
		}
		markup, err := p.render()
		if err != nil {
			t.Fatalf("%s: %v", app.Name, err)
		}
		markup, _, _ = bytes.Cut(markup, []byte("<script data-drawn"))
		for _, c := range p.contents() {
			if !bytes.Contains(markup, []byte(c.Name)) {
				t.Errorf("%s lacks %q", app.Name, c.Name)
			}
		}
	}
}

func TestPartsAreSelectedByTheirStart(t *testing.T) {
	for expression, want := range map[string][]string{
		"tuning":                {"tuning"},
		"speed|tuning|held-out": {"tuning", "held-out"},
		"forms":                 {"forms-tuning", "forms-held-out"},
		".*held-out":            {"held-out", "forms-held-out", "web-held-out", "toolkits-held-out", "drawn-held-out"},
		"held-out":              {"held-out"},
		"web":                   {"web-tuning", "web-held-out"},
	} {
		got := slices.DeleteFunc(slices.Clone(Parts), func(part string) bool { return !Selects(regexp.MustCompile(expression), part) })
		if !slices.Equal(got, want) {
			t.Errorf("%q selects %q, want %q", expression, got, want)
		}
	}
}
