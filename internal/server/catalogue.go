package server

import (
	"slices"
	"strings"

	"saccade/internal/fault"
	"saccade/internal/settings"
	"saccade/observe"
)

// catalogue lists every tool. Schemas, hints, filters and docs/tools.md all come from it.
func catalogue() []*tool {
	return slices.Concat(
		seeTools(), pictureTools(), inputTools(), appTools(),
		[]*tool{statusTool(), stopTool()},
		inspectTools(),
		rawTools(),
		[]*tool{resumeTool(), commandTool(), metricsTool()},
		historyTools(),
		systemTools(),
	)
}

// offered returns the tools that the settings let through.
func offered(all []*tool, s settings.Server) ([]*tool, error) {
	chosen := defaultCategories
	if len(s.Categories) > 0 {
		chosen = nil
	}
	for _, name := range s.Categories {
		switch {
		case name == "all":
			chosen = append(chosen, categories...)
		case slices.Contains(categories, Category(name)):
			chosen = append(chosen, Category(name))
		default:
			return nil, fault.New(fault.InvalidArgument, "use see, input, apps, inspect, raw, admin, system or all",
				"unknown category %s", observe.Quote(name))
		}
	}
	for _, name := range slices.Concat(s.AllowTools, s.DenyTools) {
		// A macro's manifest may come and go.
		if findTool(all, name) == nil && !strings.HasPrefix(name, macroPrefix) {
			return nil, fault.New(fault.InvalidArgument, "use one of: "+toolNames(all), "unknown tool %s in the tool filters", observe.Quote(name))
		}
	}

	return slices.DeleteFunc(slices.Clone(all), func(t *tool) bool {
		wanted := slices.Contains(chosen, t.category)
		if len(s.AllowTools) > 0 {
			// Without a choice of categories, the list may name a tool of any.
			wanted = slices.Contains(s.AllowTools, t.name) && (wanted || len(s.Categories) == 0)
		}
		least, _ := t.risks()
		return t.absent() || t.category != Always && (!wanted || slices.Contains(s.DenyTools, t.name) || s.ReadOnly && least > Reads)
	}), nil
}

func findTool(tools []*tool, name string) *tool {
	if i := slices.IndexFunc(tools, func(t *tool) bool { return t.name == name }); i >= 0 {
		return tools[i]
	}
	return nil
}

func toolNames(tools []*tool) string {
	names := make([]string, len(tools))
	for i, t := range tools {
		names[i] = t.name
	}
	return strings.Join(names, ", ")
}
