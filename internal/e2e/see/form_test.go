//go:build linux

package see_test

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"saccade"
	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

// A form is the form fixture with a server on its desktop.
type form struct {
	*agent.Agent
	app     *desktest.App
	desktop *desktest.Desktop
	model   *mockModel
}

const password = "hunter2marker"

func TestForm(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		model := newMockModel(t)
		f := form{serve(t, d, "SACCADE_VLM__BASE_URL="+model.URL, "SACCADE_VLM__MODEL=mock", "SACCADE_VLM__COORDINATES=pixels"), d.Fixture(t, desktest.GTK3), d, model}
		f.app.Do(t, "text", "Password", password)
		f.Await(`appears button "Increment"`)
		for _, test := range []struct {
			name string
			run  func(form, *testing.T)
		}{
			{"screenshot", form.screenshot}, {"bad arguments", form.badArguments}, {"read_text", form.readText}, {"ui_tree", form.uiTree},
			{"focus_region", form.focusRegion}, {"highlight", form.highlight}, {"compare", form.compare}, {"template", form.template},
			{"vision model", form.visionModel}, {"record", form.record}, {"stream", form.stream},
		} {
			t.Run(test.name, func(t *testing.T) {
				sub := f
				sub.Agent = f.With(t)
				test.run(sub, t)
			})
		}
	})
}

func (f form) element(target string) observe.Element {
	return f.Do("find", args{"target": target}).Matches[0]
}

// clicks checks that a click on the target reaches the button.
func (f form) clicks(t *testing.T, in args, button string) agent.Reply {
	t.Helper()
	before := len(f.app.Find("click", button))
	reply := f.Want("click", in, sent...)
	f.app.WaitForCount(t, "click", button, before+1)
	return reply
}

// relabel changes the form's label, and waits until the screen is still.
func (f form) relabel(t *testing.T, text string) observe.Rect {
	t.Helper()
	f.app.Do(t, "rename", "Count", text)
	f.Await("appears " + observe.Quote(text))
	f.Await("still")
	return f.element(observe.Quote(text)).Bounds
}

func (f form) screenshot(t *testing.T) {
	inert := f.element("Inert")
	s := take(t, f.Agent, args{"target": inert.ID, "zoom": 3})
	if s.Picture.Bounds != inert.Bounds || s.Width != 3*inert.Bounds.Width() {
		t.Errorf("the picture shows %v in %d pixels, want %v three times as wide", s.Picture.Bounds, s.Width, inert.Bounds)
	}
	reply := f.clicks(t, args{"target": s.middle(s.Image.Bounds()), "picture": true}, "Inert")
	small := shotOf(t, reply, agent.Decode[struct{ Picture saccade.Picture }](t, reply).Picture)
	at := f.element("Increment").Bounds.Center()
	f.clicks(t, args{"target": fmt.Sprintf("@%d,%d in %s", at.X/2, at.Y/2, small.Frame)}, "Increment")

	cursor := take(t, f.Agent, args{"draw": []string{"cursor"}}).find(color.RGBA{R: 255, B: 255})
	if middle := cursor.Min.Add(cursor.Size().Div(2)); !middle.In(image.Rect(at.X-2, at.Y-2, at.X+3, at.Y+3)) {
		t.Errorf("the cursor is drawn at %v, want around %v", cursor, at)
	}
	plain := take(t, f.Agent, args{})
	for layer, p := range map[string]image.Point{"grid": {100, 790}, "ruler": {30, 2}, "marks": {inert.Bounds.Center().X, inert.Bounds.Bottom - 1}} {
		if drawn := take(t, f.Agent, args{"draw": []string{layer}}); drawn.At(p.X, p.Y) == plain.At(p.X, p.Y) || drawn.At(1270, 790) != plain.At(1270, 790) {
			t.Errorf("%s is not drawn at %v, or is drawn everywhere", layer, p)
		}
	}
}

func (f form) badArguments(t *testing.T) {
	for tool, cases := range map[string][]args{
		"screenshot": {
			{"zoom": -1}, {"zoom": 1e9}, {"region": []int{1, 2, 3}}, {"region": []int{9, 9, 3, 3}}, {"region": []int{5000, 0, 6000, 10}},
			{"target": "Inert", "monitor": "x"}, {"draw": []string{"sparkles"}}, {"frame": "f1"},
		},
		"click":     {{"target": "Inert", "picture": "yes"}},
		"read_text": {{"offset": -1}, {"source": "ears"}, {"search": "(", "regex": true}, {"search": strings.Repeat("a", 1001)}},
		"ui_tree":   {{"depth": 201}, {"max_nodes": -1}},
		"highlight": {{"target": "Inert", "duration_ms": -5}},
		"compare":   {{"before": filepath.Join(t.TempDir(), "none.png")}, {"before": t.TempDir()}, {"before": "f1", "tolerance": 256}},
		"template":  {{"action": "save", "name": "all"}, {"action": "save", "name": "../out", "target": "Inert"}, {"action": "paint"}},
		"record":    {{"action": "start", "fps": 31}, {"action": "start", "duration_ms": -1}},
		"stream":    {{"action": "next", "wait_ms": 30001}, {"action": "next", "after": -2}},
	} {
		for _, in := range cases {
			f.Refused(t, tool, in, "invalid_argument")
		}
	}
	f.Refused(t, "screenshot", args{"monitor": "none"}, "not_found")
	f.Refused(t, "screenshot", args{"target": "Item 60"}, "covered")
	f.Refused(t, "compare", args{"before": "f99999999"}, "stale")
}

func (f form) readText(t *testing.T) {
	read := func(in args) saccade.Text { return agent.Decode[saccade.Text](t, f.Do("read_text", in)) }
	var long strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&long, "Zeile %d: Grüße 東京\n", i)
	}
	long.WriteString("The end")
	f.app.Do(t, "text", "Notes", long.String())
	defer f.app.Do(t, "text", "Notes", "")
	f.Await(`value textbox "Notes" contains "Zeile 1:"`)

	var paged string
	for page := (saccade.Text{}); paged == "" || page.NextOffset > 0; paged += page.Text {
		page = read(args{"target": `textbox "Notes"`, "offset": page.NextOffset, "max_chars": 7000})
	}
	if paged != long.String() {
		t.Errorf("the pages hold %d bytes, want the %d of the text", len(paged), long.Len())
	}

	all := read(args{"target": "Fixture"}).Text
	at := 0
	for _, part := range []string{"Increment\tInert\tLocked", "Email\nPassword\n", "Zeile 999", "Colour: Red", "Item 1\nItem 2\n", "Item 59\nItem 60"} {
		n := strings.Index(all[at:], part)
		if n < 0 {
			t.Fatalf("%q is missing or out of order", part)
		}
		at += n
	}

	if hits := read(args{"search": "ZEILE  987:"}).Hits; len(hits) != 1 || hits[0].Line != "Zeile 987: Grüße 東京" || hits[0].Element != f.element(`textbox "Notes"`).ID {
		t.Errorf("the search found %+v", hits)
	} else if there := read(args{"offset": hits[0].Offset, "max_chars": 9}).Text; there != "Zeile 987" {
		t.Errorf("at its offset is %q", there)
	}
	first := read(args{"search": `^Zeile 1\d\d?:`, "regex": true})
	if rest := read(args{"search": `^Zeile 1\d\d?:`, "regex": true, "offset": first.NextOffset}); len(first.Hits) != 100 || len(rest.Hits) != 10 {
		t.Errorf("the pages hold %d and %d hits, want 100 and 10", len(first.Hits), len(rest.Hits))
	}

	if seen := read(args{"target": "Fixture", "source": "pixels"}).Text; !strings.Contains(seen, "Open dialog") || strings.Contains(seen, "Item 60") {
		t.Errorf("the pixels say %q", seen)
	}
	for _, source := range []string{"", "tree", "pixels"} {
		if got := read(args{"target": `textbox "Password"`, "source": source}).Text; got != "" || strings.Contains(all, password) {
			t.Errorf("source %q reads %q in the password field, or the window's text holds it", source, got)
		}
	}
}

func (f form) uiTree(t *testing.T) {
	f.Want("click", args{"target": `textbox "Email"`}, append(sent, "confirmed")...)
	f.app.WaitFor(t, "focus", "Email")
	reply := f.Do("ui_tree", args{})
	whole := agent.Decode[saccade.TreeDump](t, reply)
	if whole.Focused == nil || whole.Focused.ID != f.element(`textbox "Email"`).ID || len(whole.Apps) != 1 || whole.Apps[0].PID != f.app.PID() {
		t.Errorf("the focus is on %+v, and the applications are %+v", whole.Focused, whole.Apps)
	}
	if strings.Contains(reply.Text, password) || !slices.ContainsFunc(whole.Nodes, func(n saccade.TreeNode) bool { return n.Role == observe.RoleGeneric && n.ID == "" }) {
		t.Error("the tree holds the password, or lacks the containers that observe folds")
	}
	if page := agent.Decode[saccade.TreeDump](t, f.Do("ui_tree", args{"offset": 4, "max_nodes": 3})); !slices.Equal(page.Nodes, whole.Nodes[4:7]) || page.NextOffset != 7 {
		t.Errorf("the page is %+v", page)
	}
	part := agent.Decode[saccade.TreeDump](t, f.Do("ui_tree", args{"target": `group "Items"`, "depth": 1}))
	if part.Nodes[0].Name != "Items" || len(part.Nodes) != 1+part.Nodes[0].Children {
		t.Errorf("one level of the list is %+v", part.Nodes)
	}
	f.Want("click", args{"target": "Inert"}, sent...) // a caret would blink in later pictures
}

func (f form) focusRegion(t *testing.T) {
	items := f.element(`group "Items"`).Bounds
	f.Do("focus_region", args{"target": "Inert"})
	f.Do("focus_region", args{"target": `group "Items"`}) // outside the region before
	defer f.Do("focus_region", args{})
	if seen := f.Do("observe", args{}); len(seen.Named("Inert")) > 0 || len(seen.Named("Item 2")) != 1 {
		t.Error("the observation is not that of the region")
	}
	f.Want("click", args{"target": "Inert", "via": []string{"a11y", "ocr"}, "timeout_ms": 0}, "not_found")
	f.clicks(t, args{"target": "button[2]"}, "Item 2")
	if s := take(t, f.Agent, args{}); s.Picture.Bounds != items {
		t.Errorf("the screenshot shows %v, want %v", s.Picture.Bounds, items)
	}
	f.Do("focus_region", args{})
	f.clicks(t, args{"target": "Inert"}, "Inert")
}

func (f form) highlight(t *testing.T) {
	// A second server stands for the person watching.
	person, inert := serve(t, f.desktop, unverified...), f.element("Inert").Bounds
	label := f.relabel(t, "Before")
	outlined := func(p observe.Point) bool {
		rgb := agent.Decode[saccade.Color](t, person.Do("color_at", args{"target": p.String()})).RGB
		return rgb[0] > 200 && rgb[1] < 100
	}
	// The outline runs through the middle of the button and of the label.
	box := observe.Rect{Left: label.Left + 20, Top: inert.Top - 30, Right: inert.Center().X - 1, Bottom: label.Bottom + 60}
	before := take(t, f.Agent, args{})
	f.Do("highlight", args{"region": sides(box), "duration_ms": 600000})
	if !agent.Decode[saccade.Comparison](t, f.Do("compare", args{"before": before.Frame})).Same || !outlined(inert.Center()) {
		t.Error("the outline is in our own picture, or not on the screen")
	}
	if verdict := f.clicks(t, args{"target": inert.Center().String()}, "Inert").Outcome(); verdict != "no_change" {
		t.Errorf("a click through the outline is %s", verdict)
	}
	f.relabel(t, "WWWWWW")
	during := take(t, f.Agent, args{"region": sides(label)})
	f.Do("highlight", args{"region": sides(box), "duration_ms": 1})
	desktest.Eventually(t, "the outline to go", func() bool { return !outlined(inert.Center()) })
	if !agent.Decode[saccade.Comparison](t, f.Do("compare", args{"before": during.Frame})).Same {
		t.Error("a change beneath the outline was not seen")
	}
}

func (f form) compare(t *testing.T) {
	f.relabel(t, "Before")
	before := take(t, f.Agent, args{"target": "Fixture"})
	file := filepath.Join(t.TempDir(), "before.PNG")
	if err := os.WriteFile(file, before.Data, 0o600); err != nil {
		t.Fatal(err)
	}
	if got := agent.Decode[saccade.Comparison](t, f.Do("compare", args{"before": file, "target": "Fixture"})); !got.Same {
		t.Errorf("an unchanged window gives %+v", got)
	}
	label := f.relabel(t, "After")
	after := take(t, f.Agent, args{"target": "Fixture"})
	for _, in := range []args{{"before": before.Frame}, {"before": file, "after": after.Frame}} {
		got := agent.Decode[saccade.Comparison](t, f.Do("compare", in))
		if got.Same || !got.OnDesktop || len(got.Boxes) == 0 || slices.ContainsFunc(got.Boxes, func(r observe.Rect) bool { return !label.Grow(2).Contains(r) }) {
			t.Errorf("%v gives %+v, want boxes within %v", in, got, label)
		}
	}
	if got := agent.Decode[saccade.Comparison](t, f.Do("compare", args{"before": file})); got.Same || len(got.Notes) == 0 {
		t.Errorf("a window against the whole screen gives %+v", got)
	}
}

func (f form) template(t *testing.T) {
	save := args{"action": "save", "name": "sixth", "target": "Item 6"}
	f.Do("template", save)
	f.Refused(t, "template", save, "invalid_argument")
	f.Refused(t, "template", args{"action": "save", "name": "flat", "region": []int{0, 0, 40, 40}}, "invalid_argument")
	f.Do("template", args{"action": "replace", "name": "sixth", "region": sides(f.element("Increment").Bounds.Grow(-6))})
	if list := agent.Decode[struct{ Templates []struct{ Name string } }](t, f.Do("template", args{"action": "list"})).Templates; len(list) != 1 || list[0].Name != "sixth" {
		t.Errorf("the templates are %v", list)
	}
	if rung := f.clicks(t, args{"target": `template "sixth"`}, "Increment").Rung; rung != "template" {
		t.Errorf("the rung is %s", rung)
	}
	f.Do("template", args{"action": "delete", "name": "sixth"})
	f.Refused(t, "template", args{"action": "delete", "name": "sixth"}, "not_found")
}
