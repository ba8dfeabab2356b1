package server

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"saccade/internal/promise"
)

func TestPromisedTools(t *testing.T) {
	var lines []string
	var list func(path string, s *jsonschema.Schema)
	list = func(path string, s *jsonschema.Schema) {
		lines = append(lines, path+" "+s.Type)
		for _, value := range s.Enum {
			lines = append(lines, fmt.Sprint(path, " may be ", value))
		}
		if s.Items != nil {
			list(path+"[]", s.Items)
		}
		// On one line, as a new one breaks whoever leaves it out.
		if len(s.Properties) > 0 {
			lines = append(lines, fmt.Sprint(path, " needs ", slices.Sorted(slices.Values(s.Required))))
		}
		for name, property := range s.Properties {
			list(path+"."+name, property)
		}
	}
	for _, tool := range catalogue() {
		var schema jsonschema.Schema
		if err := json.Unmarshal(marshal(tool.wire().InputSchema), &schema); err != nil {
			t.Fatal(err)
		}
		lines = append(lines, fmt.Sprint(tool.name, " is in ", tool.category))
		list(tool.name, &schema)
	}
	promise.Keep(t, "testdata/tools.txt", lines)
}

func TestExampleCallsDecode(t *testing.T) {
	tools, checked := catalogue(), 0
	for path, page := range promise.Pages(t) {
		for _, at := range regexp.MustCompile(`\b([a-z_]+) '?(\{)"`).FindAllStringSubmatchIndex(page, -1) {
			tool := findTool(tools, page[at[2]:at[3]])
			if tool == nil {
				continue
			}
			var arguments json.RawMessage
			err := json.NewDecoder(strings.NewReader(page[at[4]:])).Decode(&arguments)
			if err == nil {
				_, err = tool.decode(arguments)
			}
			if checked++; err != nil {
				t.Errorf("%s: %.80s: %v", path, page[at[0]:], err)
			}
		}
	}
	if checked == 0 {
		t.Error("no example was found")
	}
}

func TestSkillTeachesWhatTheInstructionsDo(t *testing.T) {
	skill := promise.Pages(t)["packaging/skill/SKILL.md"]
	_, shared, _ := strings.Cut(instructions, "Targets:")
	for line := range strings.Lines(shared) {
		if !strings.Contains(skill, line) {
			t.Errorf("the skill lacks %q", line)
		}
	}
}
