package saccade

import (
	"fmt"
	"unicode/utf8"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/guard"
	"saccade/internal/step"
	"saccade/observe"
)

// Type enters text.
type Type struct {
	Text      string   `json:"text,omitempty" jsonschema:"Any Unicode. A newline is Return"`
	Secret    string   `json:"secret,omitempty" jsonschema:"Or the name of a password that the user configured; status lists them"`
	Target    string   `json:"target,omitempty" jsonschema:"The field; text goes to its end, or to its caret if it has the focus. Default: the focus"`
	Replace   bool     `json:"replace,omitempty" jsonschema:"Overwrite the field. Default false"`
	Submit    bool     `json:"submit,omitempty" jsonschema:"Press Return afterwards. Default false"`
	Paste     bool     `json:"paste,omitempty" jsonschema:"Go through the clipboard, then restore it: for long text. Default false"`
	Via       []string `json:"via,omitempty"`
	Expect    string   `json:"expect,omitempty"`
	TimeoutMS *int     `json:"timeout_ms,omitempty"`
}

func (t Type) plan(s Settings) (step.Step, error) {
	if t.Secret != "" {
		return t.planSecret(s)
	}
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

func (t Type) planSecret(s Settings) (step.Step, error) {
	if t.Text != "" || t.Paste {
		return step.Step{}, fault.New(InvalidArgument, "leave out text and paste", "a secret is typed by itself, and never pasted")
	}
	secret, err := guard.OpenSecret(s.Secrets, t.Secret)
	if err != nil {
		return step.Step{}, err
	}
	return common{t.Target, t.Via, t.Expect, t.TimeoutMS}.step(step.Step{
		Did:      "typed secret " + observe.Quote(t.Secret),
		Approach: step.Active, WantsField: true,
		Send: step.Type(step.Typing{Text: secret.Value(), Replace: t.Replace, Submit: t.Submit, Secret: secret.Check}),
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

func (p Press) plan(Settings) (step.Step, error) {
	chords, err := act.ParseKeys(p.Keys)
	if err != nil {
		return step.Step{}, err
	}
	// The keys are not echoed: they may spell a password.
	return common{p.Target, p.Via, p.Expect, p.TimeoutMS}.step(step.Step{Did: "pressed keys", Approach: step.Active, Send: step.Press(chords)})
}
