package history

import (
	"strings"
	"testing"

	"saccade/internal/fault"
	"saccade/internal/guard"
	"saccade/internal/settings"
	"saccade/observe"
	"saccade/verify"
)

func rulesFor(t *testing.T, s *Store, keepText bool) Rules {
	t.Helper()
	redactor, err := guard.NewRedactor(settings.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	return Rules{Store: s, KeepText: keepText, Redactor: redactor}
}

func TestWhatTextIsKept(t *testing.T) {
	const text = "tangerine"
	plain := observe.Element{ID: "e1", Key: "k", Role: observe.RoleTextbox, Name: "Word"}
	hidden := observe.Element{ID: "e2", Key: "l", Role: observe.RoleTextbox, Name: "Password", States: observe.Protected}
	form := &observe.Snapshot{Elements: []observe.Element{plain, hidden}}
	into := func(e *observe.Element) *verify.Result {
		return &verify.Result{Element: e, Before: form, Snapshot: form}
	}
	blind := &verify.Result{Before: &observe.Snapshot{}, Snapshot: &observe.Snapshot{}}

	for name, tt := range map[string]struct {
		tool, arguments string
		result          *verify.Result
		keptOnRequest   bool
	}{
		"a field":            {"type", `{"text":"tangerine"}`, into(&plain), true},
		"an expectation":     {"type", `{"text":"tangerine","expect":"value \"Word\" = \"tangerine\""}`, into(&plain), true},
		"a value":            {"invoke", `{"action":"set_text","value":"tangerine"}`, into(&plain), true},
		"the clipboard":      {"clipboard", `{"action":"write","text":"tangerine"}`, blind, true},
		"a password":         {"type", `{"text":"tangerine"}`, into(&hidden), false},
		"a password's value": {"invoke", `{"target":"Password","value":"tangerine"}`, into(&hidden), false},
		"after a tab":        {"type", `{"text":"ann\ttangerine"}`, into(&plain), false},
		"spelt in keys":      {"press", `{"keys":"t a n g e r i n e"}`, into(&plain), false},
		"an unknown field":   {"type", `{"text":"tangerine"}`, blind, false},
		"a failure":          {"type", `{"text":"tangerine"}`, nil, false},
		"a credential":       {"launch", `{"command":["tool","--token=tangerine"]}`, blind, false},
	} {
		for _, keep := range []bool{false, true} {
			s := newStore(t, t.TempDir(), settings.History{})
			act := Act{Tool: tt.tool, Arguments: []byte(tt.arguments), Steppable: true, Result: tt.result}
			if tt.result == nil {
				act.Failure = fault.New(fault.Timeout, "", "")
			}
			if err := new(Recorder).Record(t.Context(), rulesFor(t, s, keep), act); err != nil {
				t.Fatal(err)
			}
			line := all(t, s, "")[0].Step.String()
			if kept := strings.Contains(strings.ReplaceAll(line, " ", ""), text); kept != (keep && tt.keptOnRequest) {
				t.Errorf("%s, with keep_text %v: %s", name, keep, line)
			}
		}
	}
}

func TestTypedTextStaysOutOfLaterEntries(t *testing.T) {
	s, done := newStore(t, t.TempDir(), settings.History{}), &verify.Result{Before: &observe.Snapshot{}}
	var r Recorder
	if err := r.Record(t.Context(), rulesFor(t, s, false), Act{Tool: "type", Arguments: []byte(`{"text":"merger plan\n"}`), Steppable: true, Result: done}); err != nil {
		t.Fatal(err)
	}
	r.Waited(Act{Tool: "wait_for", Arguments: []byte(`{"expect":"appears window \"merger plan.txt\""}`), Steppable: true, Result: done})
	if err := r.Record(t.Context(), rulesFor(t, s, false)); err != nil {
		t.Fatal(err)
	}
	m, err := s.Macro(t.Context(), "", Stretch{From: 1, To: 2})
	if err != nil || len(m.Parameters) != 1 || m.Steps[1].Get("expect") != `appears window "{{text_1}}.txt"` {
		t.Errorf("got %+v, %v", m, err)
	}
}
