package macro

import (
	"encoding/json"
	"flag"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"saccade/locate"
	"saccade/observe"
)

func anyTool(string) *jsonschema.Schema {
	text := &jsonschema.Schema{Type: "string"}
	return &jsonschema.Schema{Properties: map[string]*jsonschema.Schema{
		"target": text, "text": text, "expect": text, "secret": text,
		"count": {Type: "integer"}, "submit": {Type: "boolean"}, "command": {Type: "array", Items: text},
	}}
}

func bound(manifest string, values map[string]string) (string, error) {
	m, err := Parse([]byte(manifest))
	if err != nil {
		return "", err
	}
	calls, err := m.Bind(values, anyTool)
	if err != nil {
		return "", err
	}
	return string(calls[0].JSON), nil
}

func TestAManifestAsPeopleSaveIt(t *testing.T) {
	const clean = "parameters: [who]\nsteps:\n  - do: type\n    target: Café\n    text: '{{who}}'\n    submit: true\n"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, manifest := range map[string]string{
		"clean": clean, "byte order mark": "\ufeff" + clean, "UTF-16": wide, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"),
		"document marks": "---\n" + clean + "---\n", "no last newline": strings.TrimSpace(clean),
		"bare braces": strings.Replace(clean, "'{{who}}'", "{{ who }}", 1), "yes": strings.Replace(clean, "true", "Yes", 1),
		"JSON with tabs": "{\n\t\"parameters\": [\"who\"],\n\t\"steps\": [{\"do\": \"type\", \"target\": \"Caf\\u00e9\", \"text\": \"{{who}}\", \"submit\": true}]\n}",
	} {
		if got, err := bound(manifest, map[string]string{"who": "Ann"}); got != `{"submit":true,"target":"Café","text":"Ann"}` {
			t.Errorf("%s: %s, %v", name, got, err)
		}
	}
	for _, text := range []string{"007", "no", "1.10", "null", "2031-03-09"} {
		if got, err := bound("steps: [{do: type, text: "+text+"}]", nil); got != `{"text":"`+text+`"}` {
			t.Errorf("%s became %s, %v", text, got, err)
		}
	}
	if got, err := bound(`{"steps": [{"do": "type", "text": "a\/b \ud83d\ude00"}]}`, nil); got != `{"text":"a/b 😀"}` {
		t.Errorf("JSON's escapes became %s, %v", got, err)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, tt := range []struct{ steps, value, words string }{
		{"- do: type\n  text: #1", "x", "line 4"},
		{"- do: type\n  text: a\n  do: click", "x", "given twice"},
		{"- do: type\n  text: !important", "x", "starts with !"},
		{"- target: OK", "x", "names no tool"},
		{"- &a {do: type, text: *a}", "x", "expected text"},
		{"- {do: click, target: 'button \"A\" {{v}}'}", "x", "between quotes"},
		{"- {do: click, target: '{{v}}'}", "Del*", "would change"},
		{"- {do: click, target: '{{v}}'}", " ", "would change"},
		{"- {do: invoke, target: 'File > {{v}}'}", "Export > PDF", "would change"},
		{"- {do: click, count: '{{v}}'}", `1,"target":"x"`, "integer"},
		{"- {do: type, secret: '{{v}}'}", "bank", "cannot be a parameter"},
		{"- {do: launch, command: ['{{v}}']}", "sh", "cannot be a parameter"},
		{"- {do: launch, command: [mousepad, '{{v}}']}", "--quit", "option"},
	} {
		got, err := bound("parameters: [v]\nsteps:\n"+tt.steps, map[string]string{"v": tt.value})
		if err == nil || !strings.Contains(err.Error(), tt.words) {
			t.Errorf("%s with %q: %s, %v; want an error about %q", tt.steps, tt.value, got, err, tt.words)
		}
	}
}

// awkward makes text that is rich in what YAML, targets and parameters give a meaning to.
var awkward = rapid.Custom(func(t *rapid.T) string {
	parts := []string{"{", "}", "{{v}}", `"`, `\`, "'", " ", " or ", "\n", "\t", "#", ": ", "e1", "@1,2", "é", "\u2028", "\u0085", "a", "~", "<<", "-"}
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 8).Draw(t, "parts"), "")
})

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		_ = flag.Set(name, value) // rapid declares both
	}
	m.Run()
}

func TestText(t *testing.T) {
	t.Run("survives a manifest", rapid.MakeCheck(func(t *rapid.T) {
		text := awkward.Draw(t, "text")
		m := &Macro{Parameters: []Parameter{{Name: "v", Default: &text}}, Steps: []Step{{Do: "type"}}}
		m.Steps[0].Set("text", Escape(text))
		read, err := Parse(m.Manifest())
		if err != nil || !reflect.DeepEqual(read, m) {
			t.Fatalf("%s was read as %+v, %v", m.Manifest(), read, err)
		}
		var arguments struct{ Text string }
		if got, err := bound(string(m.Manifest()), nil); json.Unmarshal([]byte(got), &arguments) != nil || arguments.Text != text {
			t.Fatalf("%q became %s, %v", text, got, err)
		}
	}))
	t.Run("stays a name in a target", rapid.MakeCheck(func(t *rapid.T) {
		value := "x" + awkward.Draw(t, "value")
		got, err := bound(`{parameters: [v], steps: [{do: click, target: 'button "Open" right_of "{{v}}"'}]}`, map[string]string{"v": value})
		var arguments struct{ Target string }
		if err != nil || json.Unmarshal([]byte(got), &arguments) != nil {
			t.Fatal(got, err)
		}
		if target, err := locate.Parse(arguments.Target); err != nil || target.String() != fmt.Sprintf(`button "Open" right_of %s`, observe.Quote(value)) {
			t.Fatalf("%q made the target %s, %v", value, target, err)
		}
	}))
}

func TestParameterizeTakesWholeWords(t *testing.T) {
	m, err := Parse([]byte(`{parameters: [text_4], steps: [{do: type, text: '{{text_4}}', target: '"Invoice 71" below "Invoice 7"'}]}`))
	if err == nil {
		err = m.Parameterize([]string{"note", "row=Invoice 7"})
	}
	if want := `type: text "{{note}}"; target "Invoice 71" below "{{row}}"`; err != nil || m.Steps[0].String() != want {
		t.Fatalf("got %v, %v; want %s", m.Steps, err, want)
	}
	if err := m.Parameterize([]string{"other=Receipt"}); err == nil {
		t.Error("text that no step holds became a parameter")
	}
}

func TestARowsKeyAsAParameterPicksTheRow(t *testing.T) {
	const recorded = `button "Delete" right_of "67" right_of ("Ann" right_of "67") right_of ("871.00" right_of "67") in window "Bills"`
	for wishes, want := range map[string]string{
		"id=67":         `button "Delete" right_of "{{id}}" in window "Bills"`,
		"who=Ann":       strings.Replace(recorded, "Ann", "{{who}}", 1),
		"id=67,who=Ann": `button "Delete" right_of "{{id}}" right_of ("{{who}}" right_of "{{id}}") in window "Bills"`,
		"title=Bills":   strings.Replace(recorded, "Bills", "{{title}}", 1),
	} {
		m := &Macro{Steps: []Step{{Do: "click"}}}
		m.Steps[0].Set("target", recorded)
		if err := m.Parameterize(strings.Split(wishes, ",")); err != nil || m.Steps[0].Get("target") != want {
			t.Errorf("%s: got %s, %v", wishes, m.Steps[0].Get("target"), err)
		}
	}
}

// The sample is never rewritten: it stands for the files that users have.
func TestVersion1StaysReadable(t *testing.T) {
	files, err := Folder("testdata").Load()
	if err != nil || len(files) != 1 || files[0].Err != nil {
		t.Fatal(files, err)
	}
	m := files[0].Macro
	calls, err := m.Bind(map[string]string{"row": "7"}, anyTool)
	var got []string
	for _, call := range calls {
		got = append(got, fmt.Sprint(call.Do, " ", string(call.JSON), " ", call.Bare))
	}
	want := []string{
		`launch {"command":["bills","--new-window"]} false`,
		`click {"count":2,"target":"template \"#hook\" right_of \"7\" in window \"Bills\""} false`,
		`type {"submit":true,"text":"{{ paid"} false`,
		`click {"target":"@8,8 in window \"Bills\""} true`,
	}
	if err != nil || !reflect.DeepEqual(got, want) || m.Description != "File a bill." || m.Pictures["#hook"].Scale != 1.5 {
		t.Errorf("got %q, %v, from %+v", got, err, m)
	}
	if again, err := Parse(m.Manifest()); err != nil || !reflect.DeepEqual(again, m) {
		t.Errorf("written and read again, it is %+v, %v", again, err)
	}
}
