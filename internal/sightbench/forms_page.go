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
	"strings"
	"text/template"

	"saccade/observe"
)

//go:embed forms
var formFiles embed.FS

// pageBounds is a form's logical size, at every scale.
var pageBounds = observe.RectAt(0, 0, 1390, 700)

// A control is what a library's template is told of one field, toggle or button.
type control struct {
	ID, Name, Value, Variant string
	Role                     observe.Role
	// Type is that of the input element, or "textarea".
	Type string
	On   bool
	// Options are those of a drop-down, and wanted the one to choose.
	Options []string
	wanted  string
	// Searches marks a drop-down that takes text.
	Searches bool
}

// List returns the options as an array in JavaScript that fits in an attribute.
func (c control) List() string { return "['" + strings.Join(c.Options, "', '") + "']" }

// Items is List for a library that wants objects.
func (c control) Items() string { return c.List() + ".map((value) => ({ value, label: value }))" }

// A page is a form in one style and theme. Its exported names are those that the templates use.
type page struct {
	Variant string
	Dark    bool
	// Live is for a page that is worked: it is animated, and reports to its server.
	Live                                                 bool
	Fields, Areas, Selects, Checkboxes, Radios, Switches []control
	// Searches and Sliders are on live pages only.
	Searches, Sliders []control
	Submit            control
	Decoys

	markup *template.Template
}

func (s *style) page(dark bool) (*page, error) {
	// The template of a library comes second, to replace the blocks of the page.
	markup, err := template.ParseFS(formFiles, "forms/page.html", "forms/measure.js", "forms/report.js", "forms/*/"+s.library+".html")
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
	for i, c := range s.words.selects {
		if markup.Lookup("select") != nil {
			p.Selects = append(p.Selects, control{
				ID: fmt.Sprint("select", i), Name: c.label, Value: c.value, Variant: s.variant, Role: observe.RoleCombobox,
				Options: strings.Split(c.options, ","), wanted: c.wanted,
			})
		}
	}
	return p, nil
}

// enliven makes p a page to be worked.
func (p *page) enliven(words *wording) {
	p.Live = true
	if c := words.search; p.markup.Lookup("search") != nil {
		p.Searches = []control{{
			ID: "search0", Name: c.label, Value: c.value, Variant: p.Variant, Role: observe.RoleCombobox, Options: strings.Split(c.options, ","), wanted: c.wanted, Searches: true,
		}}
	}
	if p.markup.Lookup("slider") != nil {
		p.Sliders = []control{{ID: "slider0", Name: "Volume", Value: "30", Role: observe.RoleSlider, Type: "range", wanted: "72"}}
	}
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
	all := slices.Concat(p.Fields, p.Areas, p.Selects, p.Searches, p.Sliders, p.Checkboxes, p.Radios, p.Switches, []control{p.Submit})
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

// Wanted returns the argument of measure in measure.js, and of report in report.js.
func (p *page) Wanted() (string, error) {
	type thing struct {
		ID      string       `json:"id"`
		Name    string       `json:"name"`
		Role    observe.Role `json:"role"`
		Options []string     `json:"options,omitempty"`
	}
	var things []thing
	for _, c := range p.contents() {
		things = append(things, thing{c.ID, c.Name, c.Role, c.Options})
	}
	data, err := json.Marshal(things)
	return string(data), err
}

// Held returns the first state of a page in Vue, as an object in JavaScript.
func (p *page) Held() string {
	var members []string
	for _, c := range slices.Concat(p.Fields, p.Areas, p.Selects, p.Searches) {
		if c.Value != "" || c.Options == nil {
			members = append(members, fmt.Sprintf("%s: %q", c.ID, c.Value))
		}
	}
	for _, c := range slices.Concat(p.Checkboxes, p.Radios, p.Switches) {
		members = append(members, fmt.Sprintf("%s: %t", c.ID, c.On))
	}
	for _, c := range p.Sliders {
		members = append(members, c.ID+": "+c.Value)
	}
	return "{ " + strings.Join(members, ", ") + " }"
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
