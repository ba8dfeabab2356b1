package server

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"saccade"
	"saccade/observe"
)

func inspectTools() []*tool {
	return slices.Concat([]*tool{
		define(spec{
			name: "ui_tree", category: Inspect, risk: Reads,
			doc: "Dump a window's or element's raw accessibility tree, with the focused node and which applications give a tree.",
		}, runUITree),
		define(spec{
			name: "color_at", category: Inspect, risk: Reads,
			doc: "Read the colour of one pixel.",
		}, runColorAt),
		define(spec{
			name: "highlight", category: Inspect, risk: Reads,
			doc: "Outline a target or region for the person watching. Clicks pass through, and you do not see it. No arguments removes it.",
		}, func(ctx context.Context, c *call, in saccade.Highlight) (reply, error) {
			box, err := c.Highlight(ctx, in)
			return boxReply(box, "highlighted", "no highlight"), err
		}),
		define(spec{
			name: "focus_region", category: Inspect, risk: Reads,
			doc: "Limit later observations, searches, actions by name and screenshots to a box. No arguments lifts the limit.",
		}, func(ctx context.Context, c *call, in saccade.Area) (reply, error) {
			box, err := c.FocusRegion(ctx, in)
			return boxReply(box, "focus region", "no focus region"), err
		}),
		define(spec{
			name: "web_query", category: Inspect, risk: Reads,
			doc: "List the DOM elements that a CSS selector matches in the tab that a Chromium window shows, with their boxes on the desktop.",
		}, runWebQuery),
	}, modelTools(), filmTools())
}

func boxReply(box observe.Rect, some, none string) reply {
	r := reply{text: some + " " + box.String(), data: struct {
		Bounds observe.Rect `json:"bbox,omitzero"`
	}{box}}
	if box.Empty() {
		r.text = none
	}
	return r
}

type colorIn struct {
	Target string `json:"target" jsonschema:"A point such as @812,530 or @40,12 in f3, or an element"`
}

func runColorAt(ctx context.Context, c *call, in colorIn) (reply, error) {
	color, err := c.ColorAt(ctx, in.Target)
	return reply{data: color, text: fmt.Sprintf("%s rgb(%d,%d,%d) at %s", color.Hex, color.RGB[0], color.RGB[1], color.RGB[2], color.Point)}, err
}

func runUITree(ctx context.Context, c *call, in saccade.UITree) (reply, error) {
	whole, err := c.UITree(ctx, in)
	if err != nil {
		return reply{}, err
	}
	return c.fit(len(whole.Nodes), c.server.limit, func(n int) reply {
		dump, l := whole, newLister(nil, true)
		if n < len(dump.Nodes) {
			dump.Nodes, dump.NextOffset = dump.Nodes[:n], in.Offset+n
		}
		for _, app := range dump.Apps {
			l.linef("%s", strings.TrimSuffix(fmt.Sprintf("%s app %s pid %d: %s", app.Window, quote(app.App, maxName), app.PID, app.Problem), ": "))
		}
		if dump.Focused != nil {
			l.linef("focus: %s", nodeLine(l, *dump.Focused))
		}
		for _, node := range dump.Nodes {
			l.linef("%s%s", strings.Repeat(" ", node.Depth), nodeLine(l, node))
		}
		if dump.NextOffset > 0 {
			l.linef("truncated: go on with offset %d", dump.NextOffset)
		} else if dump.Truncated {
			l.linef("truncated: the application has more than can be read")
		}
		return reply{data: dump, text: l.String()}
	}), nil
}

func nodeLine(l *lister, n saccade.TreeNode) string {
	line := l.element(observe.Element{ID: n.ID, Role: n.Role, Name: n.Name, Value: n.Value, States: n.States, Bounds: n.Bounds}, "")
	if n.Description != "" {
		line += " description " + quote(n.Description, maxName)
	}
	if n.Children > 0 {
		line += fmt.Sprintf(" holds %d", n.Children)
	}
	return line
}

func runWebQuery(ctx context.Context, c *call, in saccade.WebQuery) (reply, error) {
	whole, err := c.WebQuery(ctx, in)
	if err != nil {
		return reply{}, err
	}
	return c.fit(len(whole.Nodes), c.server.limit, func(n int) reply {
		page, l := whole, newLister(nil, true)
		page.Nodes = page.Nodes[:n]
		l.linef("%d of %d in %s %s at %s", n, page.Total, page.Window, observe.Quote(page.Title), observe.Quote(page.URL))
		for _, node := range page.Nodes {
			l.linef("%s", webLine(node))
		}
		return reply{data: page, text: l.String() + noteLines(page.Notes)}
	}), nil
}

func webLine(n saccade.WebNode) string {
	// A page chooses its tags and attribute names, so those are quoted too.
	words := []string{"tag", observe.Quote(n.Tag)}
	if n.Text != "" {
		words = append(words, "text", observe.Quote(n.Text))
	}
	if n.Value != "" {
		words = append(words, "value", observe.Quote(n.Value))
	}
	if n.Checked {
		words = append(words, "checked")
	}
	if n.Protected {
		words = append(words, "protected")
	}
	for _, name := range slices.Sorted(maps.Keys(n.Attributes)) {
		words = append(words, observe.Quote(name)+"="+observe.Quote(n.Attributes[name]))
	}
	if !n.Bounds.Empty() {
		words = append(words, n.Bounds.String())
	}
	return strings.Join(words, " ")
}
