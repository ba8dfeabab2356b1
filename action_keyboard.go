package saccade

import (
	"fmt"
	"unicode/utf8"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/step"
)

// Type enters text.
type Type struct {
	Text      string   `json:"text" jsonschema:"Any Unicode. A newline is Return"`
	Target    string   `json:"target,omitempty" jsonschema:"The field; text goes to its end, or to its caret if it has the focus. Default: the focus"`
	Replace   bool     `json:"replace,omitempty" jsonschema:"Overwrite the field. Default false"`
	Submit    bool     `json:"submit,omitempty" jsonschema:"Press Return afterwards. Default false"`
	Paste     bool     `json:"paste,omitempty" jsonschema:"Go through the clipboard, then restore it: for long text. Default false"`
	Via       []string `json:"via,omitempty"`
	Expect    string   `json:"expect,omitempty"`
	TimeoutMS *int     `json:"timeout_ms,omitempty"`
}

func (t Type) plan() (step.Step, error) {
	if t.Text == "" && !t.Replace && !t.Submit {
		return step.Step{}, fault.New(InvalidArgument, "give text, or set replace to clear the field", "text is empty")
	}
	if err := act.CheckText(t.Text); err != nil {
		return step.Step{}, err
	}
	did := fmt.Sprintf("typed %d characters", utf8.RuneCountInString(t.Text))
	if utf8.RuneCountInString(t.Text) == 1 {
		did = "typed 1 character"
	}
	return common{t.Target, t.Via, t.Expect, t.TimeoutMS}.step(step.Step{
		Did:      did,
		Approach: step.Active, WantsField: true,
		Send: step.Type(step.Typing{Text: t.Text, Replace: t.Replace, Submit: t.Submit, Paste: t.Paste}),
	})
}

// Press strikes keys.
type Press struct {
	Keys      string   `json:"keys" jsonschema:"A key, a chord or several with spaces between: Enter, ctrl+s, Tab Tab space"`
	Target    string   `json:"target,omitempty" jsonschema:"A window or element to focus first. Default: what has the focus"`
	Via       []string `json:"via,omitempty"`
	Expect    string   `json:"expect,omitempty"`
	TimeoutMS *int     `json:"timeout_ms,omitempty"`
}

func (p Press) plan() (step.Step, error) {
	chords, err := act.ParseKeys(p.Keys)
	if err != nil {
		return step.Step{}, err
	}
	// The keys are not echoed: they may spell a password.
	return common{p.Target, p.Via, p.Expect, p.TimeoutMS}.step(step.Step{Did: "pressed keys", Approach: step.Active, Send: step.Press(chords)})
}
