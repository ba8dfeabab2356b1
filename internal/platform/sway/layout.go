//go:build linux

package sway

import (
	"context"
	"encoding/json"
	"strings"

	"saccade/observe"
)

// Layout implements observe.LayoutSource. Sway does not list its layers.
func (c *Client) Layout(ctx context.Context) (layout observe.Layout, err error) {
	var workspaces []struct {
		Name, Output string
		Visible      bool
	}
	var inputs []struct {
		Name   string
		Layout string `json:"xkb_active_layout_name"`
	}
	var mode struct{ Name string }
	for query, answer := range map[string]any{"get_workspaces": &workspaces, "get_inputs": &inputs, "get_binding_state": &mode} {
		reply, err := c.Query(ctx, query)
		if err != nil {
			return layout, err
		}
		if err := json.Unmarshal(reply, answer); err != nil {
			return layout, unreachable(err)
		}
	}
	for _, w := range workspaces {
		layout.Workspaces = append(layout.Workspaces, observe.Workspace{Name: w.Name, Monitor: w.Output, Visible: w.Visible})
	}
	for _, input := range inputs {
		if layout.Keyboard == "" && !strings.Contains(strings.ToLower(input.Name), "virtual") {
			layout.Keyboard = input.Layout
		}
	}
	layout.Submap = mode.Name
	return layout, nil
}
