package server

import (
	"encoding/json"
	"flag"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"saccade/internal/settings"
)

var update = flag.Bool("update", false, "rewrite the generated docs")

// These are the rules that the strictest clients and model APIs set.
func TestSchemasSuitEveryClient(t *testing.T) {
	var check func(path string, s *jsonschema.Schema)
	check = func(path string, s *jsonschema.Schema) {
		if s.Type == "" || s.Types != nil || s.Ref != "" || s.Defs != nil || len(s.AnyOf)+len(s.OneOf)+len(s.AllOf) > 0 {
			t.Errorf("%s needs one plain type", path)
		}
		if (s.Type == "array") != (s.Items != nil) {
			t.Errorf("%s: arrays, and only arrays, have items", path)
		}
		if s.Items != nil {
			check(path+"[]", s.Items)
		}
		for name, property := range s.Properties {
			check(path+"."+name, property)
		}
	}

	seen := map[string]bool{}
	for _, tool := range catalogue() {
		if !regexp.MustCompile(`^[a-z_]+$`).MatchString(tool.name) || seen[tool.name] || tool.doc == "" {
			t.Errorf("%q needs a name of its own in letters and underscores, and a description", tool.name)
		}
		seen[tool.name] = true

		// What counts is what goes over the wire.
		encoded := marshal(tool.wire().InputSchema)
		var schema jsonschema.Schema
		if err := json.Unmarshal(encoded, &schema); err != nil || schema.Type != "object" || len(encoded) >= 5000 {
			t.Errorf("%s: want an object schema under 5,000 bytes, got %d, %v", tool.name, len(encoded), err)
		}
		check(tool.name, &schema)
		for name, property := range schema.Properties {
			optional := !slices.Contains(schema.Required, name)
			hasDefault := property.Type == "boolean" || len(property.Enum) > 0 || name == "timeout_ms"
			if optional && hasDefault && !strings.Contains(strings.ToLower(property.Description), "default") {
				t.Errorf("%s.%s needs its default stated", tool.name, name)
			}
		}
	}
}

func TestTheDefaultListIsSmall(t *testing.T) {
	tools, err := offered(catalogue(), settings.Server{})
	size := 0
	for _, tool := range tools {
		size += len(marshal(tool.wire()))
	}
	t.Logf("%d tools in %d bytes", len(tools), size)
	if err != nil || len(tools) > 20 || size > 20000 || len(instructions) > 2048 {
		t.Errorf("%d tools in %d bytes, instructions in %d, %v", len(tools), size, len(instructions), err)
	}
}

func TestFilters(t *testing.T) {
	for name, tt := range map[string]struct {
		settings   settings.Server
		has, lacks string
	}{
		"default":         {settings.Server{}, "observe click launch status", "hold"},
		"category":        {settings.Server{Categories: []string{"see"}}, "observe status", "click launch"},
		"all":             {settings.Server{Categories: []string{"all"}}, "observe click hold", ""},
		"allow":           {settings.Server{AllowTools: []string{"find", "hold"}}, "find hold status", "observe"},
		"deny beats it":   {settings.Server{AllowTools: []string{"find", "click"}, DenyTools: []string{"click", "status"}}, "find status", "click"},
		"risk per action": {settings.Server{ReadOnly: true}, "observe windows clipboard", "click launch window run_steps"},
	} {
		tools, err := offered(catalogue(), tt.settings)
		for _, tool := range strings.Fields(tt.has + " " + tt.lacks) {
			if want := slices.Contains(strings.Fields(tt.has), tool); err != nil || (findTool(tools, tool) != nil) != want {
				t.Errorf("%s: %s offered: want %v, %v", name, tool, want, err)
			}
		}
	}
}

func TestHintsFollowRisk(t *testing.T) {
	hints := func(name string) (readOnly, destructive bool) {
		a := findTool(catalogue(), name).wire().Annotations
		return a.ReadOnlyHint, a.DestructiveHint != nil && *a.DestructiveHint
	}
	for name, want := range map[string][2]bool{"observe": {true, false}, "click": {false, false}, "window": {false, true}} {
		if readOnly, destructive := hints(name); [2]bool{readOnly, destructive} != want {
			t.Errorf("%s: read-only %v, destructive %v", name, readOnly, destructive)
		}
	}
}

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../../docs/tools.md"
	if *update {
		if err := os.WriteFile(path, []byte(reference()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if page, err := os.ReadFile(path); err != nil || string(page) != reference() {
		t.Errorf("%s is out of date; run make docs (%v)", path, err)
	}
}
