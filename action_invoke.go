package saccade

import (
	"slices"
	"strings"
	"time"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/step"
	"saccade/locate"
	"saccade/observe"
)

// maxMenuDepth is the most names in a menu path.
const maxMenuDepth = 10

// Invoke operates a control through the accessibility tree, and reads its new
// state back. Menu paths and the options of a combo box go by real clicks.
type Invoke struct {
	Target    string   `json:"target,omitempty" jsonschema:"A control, or a menu path: File > Export > PDF"`
	Action    string   `json:"action,omitempty" enum:"click,focus,set_text,set_value,select,menu,expand,collapse,toggle,select_text,caret_before,caret_after" jsonschema:"Default: by role, and whether value is given"`
	Value     string   `json:"value,omitempty" jsonschema:"Text, number, YYYY-MM-DD, option, true or false, words in the text, or a path in the target's menu"`
	Via       []string `json:"via,omitempty"`
	Expect    string   `json:"expect,omitempty"`
	TimeoutMS *int     `json:"timeout_ms,omitempty"`
}

func (i Invoke) plan(Settings) (step.Step, error) {
	operation := step.Operation(i.Action)
	// Quotes make a target a selector, so a name that holds " > " can still be given.
	isPath := strings.Contains(i.Target, " > ") && !strings.Contains(i.Target, `"`)
	if i.Value == "" && (operation == step.OpenMenu || operation == "" && isPath) {
		i.Target, i.Value, operation = "", i.Target, step.OpenMenu
	}
	if operation == "" && i.Target == "" && strings.Contains(i.Value, " > ") {
		operation = step.OpenMenu
	}
	if err := operation.Check(i.Value); err != nil {
		return step.Step{}, err
	}
	if err := act.CheckText(i.Value); err != nil {
		return step.Step{}, err
	}
	planned := step.Step{Did: "invoked", Approach: step.Operable, Send: step.Invoke(operation, i.Value)}
	planned.WantsField = i.Value != "" && slices.Contains([]step.Operation{"", step.SetText, step.SetValue, step.Select}, operation)
	if operation == step.OpenMenu {
		path, err := parseMenuPath(i.Value)
		if err != nil {
			return step.Step{}, err
		}
		planned.Send = step.Menu(path)
	} else if i.Target == "" {
		return step.Step{}, fault.New(InvalidArgument, "name a control, or give a menu path", "target is required")
	}
	if _, err := time.Parse(time.DateOnly, i.Value); err == nil && operation != step.OpenMenu {
		i.Target = preferGroup(i.Target)
	}
	return common{target: i.Target, via: i.Via, expect: i.Expect, timeoutMS: i.TimeoutMS}.step(planned)
}

// preferGroup makes a plain name mean a date field as a whole, whose parts answer to its label too.
func preferGroup(target string) string {
	if parsed, err := locate.Parse(target); err == nil && strings.HasPrefix(parsed.String(), `"`) {
		return "group " + parsed.String() + " or " + parsed.String()
	}
	return target
}

func parseMenuPath(text string) ([]string, error) {
	path := strings.Split(text, " > ")
	for i := range path {
		path[i] = strings.TrimSpace(path[i])
	}
	if len(path) > maxMenuDepth || slices.Contains(path, "") {
		return nil, fault.New(InvalidArgument, "write it as File > Export > PDF", "%.200s is not a path of 1 to %d names", observe.Quote(text), maxMenuDepth)
	}
	return path, nil
}
