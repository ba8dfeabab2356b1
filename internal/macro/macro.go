// Package macro reads, writes and fills in manifests: stored steps with parameters.
package macro

import (
	"regexp"
	"slices"
	"strings"

	"saccade/internal/fault"
	"saccade/internal/recall"
	"saccade/observe"
)

// Version is that of the manifests that are written, and the newest that is read.
const Version = 1

const (
	maxParameters = 20
	maxName       = 50
	// The most characters that describe a macro, and a parameter.
	maxDescription, maxParameterDescription = 1000, 200
)

// A Macro is a list of steps, whose text may name parameters as {{name}}.
type Macro struct {
	Description string
	Parameters  []Parameter
	Steps       []Step
	Pictures    recall.Pictures
}

// A Parameter is text that the caller supplies.
type Parameter struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Default is nil if the parameter is required.
	Default *string `json:"default,omitempty"`
}

// A Step is a tool and its arguments.
type Step struct {
	Do        string     `json:"do"`
	Arguments []Argument `json:"arguments,omitempty"`
	// Bare means that the step's point must lie on no control.
	Bare bool `json:"bare,omitempty"`
}

// An Argument holds its values as text. The tool's schema says what they are.
type Argument struct {
	Name string `json:"name"`
	// Values has one item, unless List is set.
	Values []string `json:"values"`
	List   bool     `json:"list,omitempty"`
	// Unquoted marks a number or a switch, for writing it down.
	Unquoted bool `json:"unquoted,omitempty"`
}

// Get returns the first value of an argument, or "".
func (s Step) Get(name string) string {
	for _, a := range s.Arguments {
		if a.Name == name && len(a.Values) > 0 {
			return a.Values[0]
		}
	}
	return ""
}

// Set gives an argument one value, or with "" removes it.
func (s *Step) Set(name, value string) {
	i := slices.IndexFunc(s.Arguments, func(a Argument) bool { return a.Name == name })
	switch {
	case i >= 0 && value == "":
		s.Arguments = slices.Delete(s.Arguments, i, i+1)
	case i >= 0:
		s.Arguments[i] = Argument{Name: name, Values: []string{value}}
	case value != "":
		s.Arguments = append(s.Arguments, Argument{Name: name, Values: []string{value}})
	}
}

// String returns s on one line.
func (s Step) String() string {
	line := s.Do
	for _, a := range s.Arguments {
		values := slices.Clone(a.Values)
		for i, value := range values {
			// A target quotes its own names.
			if !a.Unquoted && (!s.holdsNames(a.Name) || !strings.Contains(value, `"`) || strings.ContainsAny(value, "\r\n")) {
				values[i] = observe.Quote(value)
			}
		}
		line += "; " + a.Name + " " + strings.Join(values, ", ")
	}
	return strings.Replace(line, "; ", ": ", 1)
}

// IsTarget reports whether the argument is in the grammar of targets.
func (s Step) IsTarget(argument string) bool {
	return slices.Contains([]string{"target", "from", "to", "waypoints", "until", "window"}, argument) && !s.IsMenuPath(argument)
}

// IsMenuPath reports whether the argument is one, as in File > Save.
func (s Step) IsMenuPath(argument string) bool {
	target, value, action := s.Get("target"), s.Get("value"), s.Get("action")
	switch {
	case s.Do != "invoke":
		return false
	case argument == "target":
		return value == "" && (action == "menu" || action == "" && strings.Contains(target, " > ") && !strings.Contains(target, `"`))
	}
	return argument == "value" && (action == "menu" || action == "" && target == "")
}

func (s Step) holdsNames(argument string) bool { return argument == "expect" || s.IsTarget(argument) }

// Uses lists the parameters that s names, in order.
func (s Step) Uses() (names []string) {
	for _, a := range s.Arguments {
		for _, value := range a.Values {
			for _, mark := range marks.FindAllStringSubmatch(value, -1) {
				if mark[1] != "" && !slices.Contains(names, mark[1]) {
					names = append(names, mark[1])
				}
			}
		}
	}
	return names
}

var (
	macroName     = regexp.MustCompile(`^[a-z][a-z_]*$`)
	parameterName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)
)

// CheckName refuses what cannot be part of a tool's name.
func CheckName(name string) error {
	if !macroName.MatchString(name) || len(name) > maxName {
		return fault.New(fault.InvalidArgument, "choose one like fill_form", "a macro's name is up to %d small letters and underscores, not %.80s", maxName, observe.Quote(name))
	}
	return nil
}

func (m *Macro) parameter(name string) *Parameter {
	if i := slices.IndexFunc(m.Parameters, func(p Parameter) bool { return p.Name == name }); i >= 0 {
		return &m.Parameters[i]
	}
	return nil
}

// check refuses a macro that no manifest may hold.
func (m *Macro) check() error {
	switch {
	case len(m.Steps) == 0:
		return invalid("list them under steps, as in: - do: click", "there are no steps")
	case len(m.Parameters) > maxParameters:
		return invalid("split the macro", "there are %d parameters, and the limit is %d", len(m.Parameters), maxParameters)
	case len([]rune(m.Description)) > maxDescription:
		return invalid("shorten it", "the description is over %d characters", maxDescription)
	}
	for _, p := range m.Parameters {
		switch {
		case !parameterName.MatchString(p.Name) || len(p.Name) > maxName:
			return invalid("choose one like file_name", "a parameter's name is up to %d letters, digits and underscores, not %.80s", maxName, observe.Quote(p.Name))
		case strings.EqualFold(p.Name, "approval") || strings.EqualFold(p.Name, "picture"):
			return invalid("choose another name", "%s is an argument of saccade's own", p.Name)
		case len([]rune(p.Description)) > maxParameterDescription:
			return invalid("shorten it", "the description of %s is over %d characters", p.Name, maxParameterDescription)
		}
	}
	for i, step := range m.Steps {
		for _, name := range step.Uses() {
			if m.parameter(name) == nil {
				return invalid("declare it under parameters, or write {{{{ for two plain braces", "step %d: there is no parameter %.80s", i+1, observe.Quote(name))
			}
		}
	}
	return nil
}

func invalid(hint, format string, args ...any) error {
	return fault.New(fault.InvalidArgument, hint, format, args...)
}

// within says where an error is.
func within(place string, err error) error {
	failure := fault.From(err)
	failure.Message = place + ": " + failure.Message
	return failure
}
