package sightbench

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"regexp"
	"slices"
	"text/template"

	"saccade/observe"
)

//go:embed forms
var formFiles embed.FS

// pageBounds is a form's logical size, at every scale.
var pageBounds = observe.RectAt(0, 0, 1060, 700)

// A control is what a library's template is told of one field, toggle or button.
type control struct {
	ID, Name, Value, Variant string
	Role                     observe.Role
	// Type is that of the input element, or "textarea".
	Type string
	On   bool
}

// A page is a form in one style and theme. Its exported names are those that the templates use.
type page struct {
	Variant                                     string
	Dark                                        bool
	Fields, Areas, Checkboxes, Radios, Switches []control
	Submit                                      control
	Decoys

	markup *template.Template
}

func (s *style) page(dark bool) (*page, error) {
	// The template of a library comes second, to replace the blocks of the page.
	markup, err := template.ParseFS(formFiles, "forms/page.html", "forms/*/"+s.library+".html")
	if err != nil {
		return nil, err
	}
	entries := func(inputType string, all []entry) (controls []control) {
		for i, e := range all {
			controls = append(controls, control{
				ID: fmt.Sprint(inputType, i), Name: e.label, Value: e.value, Variant: s.variant, Role: observe.RoleTextbox, Type: inputType,
			})
		}
		return controls
	}
	toggles := func(role observe.Role, inputType string, names [2]string) (controls []control) {
		if markup.Lookup(string(role)) == nil {
			return nil
		}
		for i, name := range names {
			controls = append(controls, control{ID: fmt.Sprint(role, i), Name: name, Role: role, Type: inputType, On: i == 1})
		}
		return controls
	}
	p := &page{
		Variant: s.variant, Dark: dark, Decoys: s.words.decoys, markup: markup,
		Fields:     entries("text", s.words.fields),
		Areas:      entries("textarea", s.words.areas),
		Checkboxes: toggles(observe.RoleCheckbox, "checkbox", s.words.checkboxes),
		Radios:     toggles(observe.RoleRadio, "radio", s.words.radios),
		Switches:   toggles(observe.RoleSwitch, "checkbox", s.words.switches),
		Submit:     control{ID: "submit", Name: s.words.submit, Role: observe.RoleButton},
	}
	p.Fields[len(p.Fields)-1].Type = "password"
	return p, nil
}

// Theme returns "light" or "dark".
func (p *page) Theme() string {
	if p.Dark {
		return "dark"
	}
	return "light"
}

// contents lists the controls and then the decoys, which have no ID.
func (p *page) contents() []control {
	all := slices.Concat(p.Fields, p.Areas, p.Checkboxes, p.Radios, p.Switches, []control{p.Submit})
	decoys := func(role observe.Role, names ...string) {
		for _, name := range names {
			all = append(all, control{Name: name, Role: role})
		}
	}
	decoys(observe.RoleHeading, p.Heading)
	decoys(observe.RoleText, p.Notice)
	decoys(observe.RoleButton, p.GreyButton)
	decoys(observe.RoleTab, p.Tabs...)
	decoys(observe.RoleListItem, p.Rows...)
	return all
}

// Wanted returns the argument of measure in measure.js.
func (p *page) Wanted() (string, error) {
	type thing struct {
		ID   string `json:"id"`
		Name string `json:"name"`
	}
	var things []thing
	for _, c := range p.contents() {
		things = append(things, thing{c.ID, c.Name})
	}
	data, err := json.Marshal(things)
	return string(data), err
}

func (p *page) render() ([]byte, error) {
	var out bytes.Buffer
	err := p.markup.Execute(&out, p)
	return out.Bytes(), err
}

var placesAttribute = regexp.MustCompile(`data-places="([^"]*)"`)

// truth reads what measure.js left in the DOM. It fails if something was not drawn, as the page's fault would count as a miss.
func (p *page) truth(dom []byte, window string) ([]Fact, error) {
	attribute := placesAttribute.FindSubmatch(dom)
	if attribute == nil {
		return nil, errors.New("the page did not measure itself")
	}
	var places []struct{ Bounds, Label observe.Rect }
	if err := json.Unmarshal([]byte(html.UnescapeString(string(attribute[1]))), &places); err != nil {
		return nil, err
	}
	contents := p.contents()
	if len(places) != len(contents) {
		return nil, fmt.Errorf("the page measured %d of %d things", len(places), len(contents))
	}
	facts := make([]Fact, len(contents))
	for i, c := range contents {
		fact := Fact{Role: c.Role, Name: c.Name, Value: c.Value, Bounds: places[i].Bounds, Label: places[i].Label, Window: window, Decoy: c.ID == ""}
		if min(fact.Bounds.Width(), fact.Bounds.Height()) < 10 || !pageBounds.Contains(fact.Bounds) || !fact.Decoy && fact.Label.Empty() {
			return nil, fmt.Errorf("%s %q is not drawn on the page: box %v, label %v", c.Role, c.Name, fact.Bounds, fact.Label)
		}
		switch {
		case c.On:
			fact.States = observe.Checked
		case c.Type == "textarea":
			fact.States = observe.Multiline
		case c.Type == "password":
			fact.States, fact.Value = observe.Protected, ""
		}
		facts[i] = fact
	}
	return facts, nil
}
