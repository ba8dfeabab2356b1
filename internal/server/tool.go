package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"saccade/internal/fault"
	"saccade/observe"
)

// A Category groups tools for the operator's filters.
type Category string

// The categories. Always cannot be filtered out.
const (
	See     Category = "see"
	Input   Category = "input"
	Apps    Category = "apps"
	Always  Category = "always"
	Inspect Category = "inspect"
	Raw     Category = "raw"
	Admin   Category = "admin"
	System  Category = "system"
)

var (
	categories        = []Category{See, Input, Apps, Always, Inspect, Raw, Admin, System}
	defaultCategories = []Category{See, Input, Apps}
)

// A Risk is the worst that a call can do. It has no zero value, so that none is forgotten.
type Risk int

// The risks, least first.
const (
	Reads       Risk = iota + 1 // changes nothing
	Acts                        // sends input, or changes what can be changed back
	Destructive                 // can lose the user's work
)

func (r Risk) String() string { return [...]string{"unset", "reads", "acts", "destructive"}[r] }

// A spec is all that is declared about a tool besides its arguments.
type spec struct {
	name     string
	category Category
	risk     Risk
	// riskOf gives, for a tool with an action argument, the risk of the actions that differ from risk.
	riskOf map[string]Risk
	doc    string
	// headless marks a tool that needs no desktop, and starts none.
	headless bool
	// whileStopped exempts it from the stop and the rate limits.
	whileStopped bool
	// tokens marks one that can need approval, and takes a token for it.
	tokens bool
}

// worksDesktop reports whether the tool's calls, unless they read, are actions on the desktop.
func (s spec) worksDesktop() bool {
	return slices.Contains([]Category{Input, Apps, Raw}, s.category) && s.name != "desktop" || s.name == "run_command"
}

// A tool is a spec with its schema and handler.
type tool struct {
	spec
	schema *jsonschema.Schema
	// decode checks arguments, and returns them as the tool's input type.
	decode func(arguments json.RawMessage) (any, error)
	run    func(ctx context.Context, c *call, in any) (reply, error)
}

// sharedArguments describes the arguments that mean the same in every tool.
// They are repeated in each schema, so every word counts.
var sharedArguments = map[string]string{
	"via":        "Rungs allowed. Default all",
	"expect":     "What should follow, as in wait_for",
	"timeout_ms": "Default 5000",
}

// define makes a tool whose schema is that of In. A field's jsonschema tag
// describes it, an enum tag lists its values, and without omitempty it is required.
func define[In any](s spec, run func(context.Context, *call, In) (reply, error)) *tool {
	schema, err := jsonschema.For[In](nil)
	if err != nil || s.risk == 0 || !slices.Contains(categories, s.category) {
		panic(fmt.Sprintf("tool %s needs a category, a risk and a plain input type: %v", s.name, err))
	}
	flatten(schema, reflect.TypeFor[In]())
	offerPicture(s, schema)
	offerApproval(s, schema)
	return &tool{
		spec: s, schema: schema,
		decode: func(arguments json.RawMessage) (any, error) {
			var in In
			err := decode(s.name, schema, arguments, &in)
			return in, err
		},
		run: func(ctx context.Context, c *call, in any) (reply, error) { return run(ctx, c, in.(In)) },
	}
}

// flatten reduces an inferred schema to what every client accepts.
func flatten(s *jsonschema.Schema, t reflect.Type) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if len(s.Types) > 0 {
		s.Type, s.Types = s.Types[len(s.Types)-1], nil // the other is "null"
	}
	s.AdditionalProperties = nil
	switch t.Kind() {
	case reflect.Slice:
		flatten(s.Items, t.Elem())
	case reflect.Struct:
		if s.Properties == nil {
			s.Properties = map[string]*jsonschema.Schema{}
		}
		for _, field := range reflect.VisibleFields(t) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if property := s.Properties[name]; property != nil {
				flatten(property, field.Type)
				describe(property, name, field.Tag.Get("enum"))
			}
		}
	default:
	}
}

func describe(property *jsonschema.Schema, name, values string) {
	if property.Description == "" {
		property.Description = sharedArguments[name]
	}
	if name == "via" {
		values = "a11y,ocr,template,vlm,coordinate"
	}
	if property.Items != nil {
		property = property.Items
	}
	for value := range strings.FieldsFuncSeq(values, func(r rune) bool { return r == ',' }) {
		property.Enum = append(property.Enum, value)
	}
}

// decode reads arguments into in, naming the argument that is wrong.
func decode(toolName string, schema *jsonschema.Schema, arguments json.RawMessage, in any) error {
	if len(bytes.TrimSpace(arguments)) == 0 {
		arguments = []byte("{}")
	}
	invalid := func(format string, args ...any) error {
		hint := toolName + " takes no arguments"
		if len(schema.PropertyOrder) > 0 {
			hint = toolName + " takes " + strings.Join(schema.PropertyOrder, ", ")
		}
		return fault.New(fault.InvalidArgument, hint, format, args...)
	}
	var given map[string]json.RawMessage
	if err := json.Unmarshal(arguments, &given); err != nil {
		return invalid("the arguments must be one JSON object")
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if schema.Properties[name] == nil {
			return invalid("unknown argument %s", observe.Quote(clip(name, maxName)))
		}
	}
	for _, name := range schema.Required {
		if value, ok := given[name]; !ok || string(value) == "null" {
			return invalid("%s is required", name)
		}
	}
	err := json.Unmarshal(arguments, in)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		name := mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:]
		if property := schema.Properties[name]; property != nil {
			return invalid("%s must be of type %s", name, typeName(property))
		}
	}
	if err != nil {
		return invalid("%v", err)
	}
	return nil
}

func typeName(s *jsonschema.Schema) string {
	if s.Items != nil {
		return "array of " + typeName(s.Items)
	}
	return s.Type
}

// riskOfCall returns the risk of one call of the tool.
func (t *tool) riskOfCall(arguments json.RawMessage) Risk {
	var call struct {
		Action string `json:"action"`
	}
	if json.Unmarshal(arguments, &call) == nil && t.riskOf[call.Action] != 0 {
		return t.riskOf[call.Action]
	}
	return t.risk
}

// risks returns the least and the greatest risk of any call of the tool.
func (t *tool) risks() (least, greatest Risk) {
	all := append(slices.Collect(maps.Values(t.riskOf)), t.risk)
	return slices.Min(all), slices.Max(all)
}
