package server

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// reference returns docs/tools.md.
func reference() string {
	var page strings.Builder
	page.WriteString("# Tools\n\n" +
		"<!-- Generated from internal/server by `make docs`. -->\n\n" +
		"The categories `see`, `input` and `apps` are offered by default, and `always` cannot be filtered out. " +
		"[Settings](settings.md) has the filters, [Targets](targets.md) the grammar of `target`, and " +
		"[Verdicts](verdicts.md) that of `expect`, with the results and errors. Arguments in bold are required.\n")
	all := catalogue()
	for _, category := range categories {
		heading := fmt.Sprintf("\n## %s\n", category)
		for _, t := range all {
			if t.category == category {
				page.WriteString(heading + t.reference())
				heading = ""
			}
		}
	}
	return page.String()
}

func (t *tool) reference() string {
	var section strings.Builder
	fmt.Fprintf(&section, "\n### %s\n\n%s Risk: %s", t.name, t.doc, t.risk)
	for _, action := range slices.Sorted(maps.Keys(t.riskOf)) {
		fmt.Fprintf(&section, "; `%s` %s", action, t.riskOf[action])
	}
	section.WriteString(".\n")
	if len(t.schema.PropertyOrder) > 0 {
		section.WriteString("\n| Argument | Type | Meaning |\n|---|---|---|\n")
	}
	for _, name := range t.schema.PropertyOrder {
		property, label := t.schema.Properties[name], "`"+name+"`"
		if slices.Contains(t.schema.Required, name) {
			label = "**" + label + "**"
		}
		fmt.Fprintf(&section, "| %s | %s | %s |\n", label, typeWithValues(property), strings.ReplaceAll(property.Description, "|", `\|`))
	}
	return section.String()
}

func typeWithValues(s *jsonschema.Schema) string {
	if s.Items != nil {
		return "array of " + typeWithValues(s.Items)
	}
	if len(s.Enum) == 0 {
		return s.Type
	}
	values := make([]string, len(s.Enum))
	for i, value := range s.Enum {
		values[i] = fmt.Sprintf("`%v`", value)
	}
	return strings.Join(values, ", ")
}
