package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"saccade/internal/fault"
)

// sharedArguments describes the arguments that mean the same in every tool.
// They are repeated in each schema, so every word counts.
var sharedArguments = map[string]string{
	"via":        "Rungs allowed. Default all",
	"expect":     "What should follow, as in wait_for",
	"timeout_ms": "Default 5000",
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
			return invalid("unknown argument %s", quote(name, maxName))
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

func noSuchAction(action, choices string) error {
	return fault.New(fault.InvalidArgument, "use "+choices, "unknown action %s", quote(action, maxName))
}

// plainly returns arguments as values that marshal alike in whatever order they were given.
func plainly(arguments json.RawMessage) (fields map[string]any) {
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	decoder.UseNumber()
	_ = decoder.Decode(&fields) // what is no object is refused elsewhere
	return fields
}
