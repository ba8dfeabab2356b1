package macro

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"saccade/observe"
)

// maxBound is the most bytes of text in a macro with its values filled in.
const maxBound = 16 << 20

// A Call is a step with its values filled in.
type Call struct {
	Step
	JSON json.RawMessage
}

// Schemas returns the schema of a tool's arguments, or nil if there is no such tool.
type Schemas func(tool string) *jsonschema.Schema

// ParseValues reads a list of "name=value".
func ParseValues(list []string) (map[string]string, error) {
	values := map[string]string{}
	for i, item := range list {
		name, value, found := strings.Cut(item, "=")
		name = strings.TrimSpace(name)
		if _, twice := values[name]; !found || twice {
			return nil, invalid(`give each parameter once, as in ["email=ann@example.com"]`, "value %d is not name=text, or repeats a name", i+1)
		}
		values[name] = value
	}
	return values, nil
}

// Bind fills in the values. One is only ever part of a name, a text or a number:
// it cannot add to a target, a menu path or a step.
func (m *Macro) Bind(given map[string]string, schemas Schemas) ([]Call, error) {
	values := map[string]string{}
	var names, missing []string
	for _, p := range m.Parameters {
		names = append(names, p.Name)
		if value, ok := given[p.Name]; ok {
			values[p.Name] = value
		} else if p.Default != nil {
			values[p.Name] = *p.Default
		} else {
			missing = append(missing, strings.TrimSuffix(fmt.Sprintf("%s (%s)", p.Name, p.Description), " ()"))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if m.parameter(name) == nil {
			return nil, invalid("give only these: ["+strings.Join(names, ", ")+"]", "there is no parameter %.80s", observe.Quote(name))
		}
	}
	if len(missing) > 0 {
		return nil, invalid(`give each in values, as "name=text"`, "text is needed for %s", strings.Join(missing, " and "))
	}
	return m.bind(&binder{values: values}, schemas)
}

// Try fills in stand-ins for the values, and so finds what is wrong whatever they are.
func (m *Macro) Try(schemas Schemas) ([]Call, error) { return m.bind(&binder{}, schemas) }

func (m *Macro) bind(b *binder, schemas Schemas) ([]Call, error) {
	calls := make([]Call, len(m.Steps))
	for i, step := range m.Steps {
		arguments, err := b.step(step, schemas(step.Do))
		if err != nil {
			return nil, within(fmt.Sprintf("step %d", i+1), err)
		}
		calls[i] = Call{step, arguments}
	}
	return calls, nil
}

// A binder keeps its first error.
type binder struct {
	// values is nil for a trial.
	values map[string]string
	size   int
	err    error
}

func (b *binder) fail(hint, format string, args ...any) {
	if b.err == nil {
		b.err = invalid(hint, format, args...)
	}
}

func (b *binder) step(s Step, schema *jsonschema.Schema) (json.RawMessage, error) {
	if schema == nil {
		return nil, invalid("name an acting tool or wait_for", "unknown tool %.80s", observe.Quote(s.Do))
	}
	arguments := map[string]json.RawMessage{}
	for _, a := range s.Arguments {
		property := schema.Properties[a.Name]
		switch {
		case property == nil:
			return nil, invalid(s.Do+" takes "+strings.Join(schema.PropertyOrder, ", "), "unknown argument %.80s", observe.Quote(a.Name))
		case a.List && property.Items == nil:
			return nil, invalid("put text that starts with a bracket between quotes", "%s is not a list", a.Name)
		case !a.List && a.Name == "command" && strings.Contains(a.Values[0], " "):
			return nil, invalid("write it as [mousepad, notes.txt]", "command is a list")
		}
		items := make([]json.RawMessage, len(a.Values))
		for i := range items {
			if items[i] = b.value(s, a, i, property); b.err != nil {
				return nil, within(a.Name, b.err)
			}
		}
		if property.Items == nil {
			arguments[a.Name] = items[0]
		} else {
			arguments[a.Name], _ = json.Marshal(items) // each is JSON
		}
	}
	return json.Marshal(arguments)
}

var (
	number   = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?$`)
	switches = map[string]string{"true": "true", "yes": "true", "on": "true", "false": "false", "no": "false", "off": "false"}
)

func (b *binder) value(s Step, a Argument, i int, property *jsonschema.Schema) json.RawMessage {
	if property.Items != nil {
		property = property.Items
	}
	stored := a.Values[i]
	open := len(namesIn(stored)) > 0
	var text string
	switch {
	case !open:
		text = b.text(stored, nil)
	case len(property.Enum) > 0 || a.Name == "secret" || a.Name == "command" && i == 0:
		b.fail("write it out", "this decides what the step does, so it cannot be a parameter")
	case s.IsMenuPath(a.Name):
		text = b.text(stored, func(value string) bool { return plainName(value) && !strings.ContainsAny(value, `>"`) })
	case s.IsTarget(a.Name):
		text = b.target(stored)
	case a.Name == "expect":
		text = b.expectation(stored)
	default:
		text = b.text(stored, nil)
	}
	switch word := strings.ToLower(strings.TrimSpace(text)); {
	case open && a.Name == "command" && strings.HasPrefix(text, "-") && !strings.HasPrefix(stored, "-") && !slices.Contains(a.Values[:i], "--"):
		b.fail("give a value that does not start with a dash", "the program would take the value for an option")
	case open && text == "" && a.Name == "value" && s.Get("action") != "set_text":
		b.fail("give a value", "without one the step would do something else")
	case property.Type == "string":
		return json.RawMessage(observe.Quote(text))
	case property.Type == "boolean" && open && b.values == nil:
		return json.RawMessage("true")
	case property.Type == "boolean" && switches[word] != "":
		return json.RawMessage(switches[word])
	case (property.Type == "integer" || property.Type == "number") && number.MatchString(word):
		return json.RawMessage(word)
	default:
		b.fail("correct the value", "it must be of type %s", property.Type)
	}
	return nil
}

// plainName reports whether a value can be matched only by itself. Stars alone are no wildcard, but may join one.
func plainName(value string) bool {
	return strings.TrimSpace(value) != "" && !strings.Contains(value, "*")
}

// text fills in values that fit, if that is not nil.
func (b *binder) text(stored string, fits func(value string) bool) string {
	count := func(text string) string {
		if b.size += len(text); b.size > maxBound {
			b.fail("send less at a time", "the steps hold over %d MiB of text", maxBound>>20)
			return ""
		}
		return text
	}
	return rewrite(stored, count, func(name string) string {
		if b.values == nil {
			return "1"
		}
		if fits != nil && !fits(b.values[name]) {
			b.fail(`give a plain name: not blank, without *, and in a menu path without > and "`, "the value of %s would change what the step means", name)
		}
		return count(b.values[name])
	})
}

func (b *binder) quoted(literal string, fits func(string) bool) string {
	var stored string
	if json.Unmarshal([]byte(literal), &stored) != nil {
		b.fail(`use JSON escapes, such as \" and \\`, "%.80s is not a quoted name", observe.Quote(literal))
	}
	if names := namesIn(stored); len(names) == 1 && stored == Mark(names[0]) && b.values[names[0]] == "*" {
		fits = nil // a calculator's key
	}
	return observe.Quote(b.text(stored, fits))
}

var startsSelector = regexp.MustCompile(`^\s*(@|[a-z]+\[)`)

func (b *binder) target(stored string) string {
	if !strings.Contains(stored, `"`) && !startsSelector.MatchString(stored) {
		return b.quoted(observe.Quote(stored), plainName)
	}
	if len(namesIn(quotedName.ReplaceAllString(stored, " "))) > 0 {
		b.fail(`write it as in: button "Delete" right_of "{{row}}"`, "in a target, a parameter stands between quotes")
	}
	return quotedName.ReplaceAllStringFunc(stored, func(match string) string {
		parts := quotedName.FindStringSubmatch(match)
		return parts[1] + b.quoted(parts[2], plainName)
	})
}

var (
	valueForm     = regexp.MustCompile(`(?is)^\s*(value)\s+(.+?)\s*(==?|\scontains)\s*("(?:[^"\\]|\\.)*")\s*$`)
	conditionForm = regexp.MustCompile(`(?s)^\s*(\S*)\s*(.*?)\s*$`)
)

// An Expectation is the text of one, in its parts.
type Expectation struct {
	Condition, Target string
	// Operator and Quoted are set for the condition value.
	Operator, Quoted string
}

// SplitExpectation does not check the parts.
func SplitExpectation(text string) Expectation {
	if parts := valueForm.FindStringSubmatch(text); parts != nil {
		return Expectation{"value", parts[2], strings.TrimSpace(parts[3]), parts[4]}
	}
	parts := conditionForm.FindStringSubmatch(text)
	return Expectation{Condition: strings.ToLower(parts[1]), Target: parts[2]}
}

func (e Expectation) String() string {
	return strings.TrimSpace(strings.Join([]string{e.Condition, e.Target, e.Operator, e.Quoted}, " "))
}

func (b *binder) expectation(stored string) string {
	e := SplitExpectation(stored)
	switch {
	case strings.Contains(e.Condition, "{{"):
		b.fail(`write it as in: appears "{{name}}"`, "the condition cannot be a parameter")
	case e.Condition == "sleep":
		e.Target = b.text(e.Target, number.MatchString)
	case len(namesIn(e.Target)) > 0:
		e.Target = b.target(e.Target)
	default:
		e.Target = b.text(e.Target, nil)
	}
	if e.Quoted != "" {
		e.Quoted = b.quoted(e.Quoted, nil)
	}
	return e.String()
}
