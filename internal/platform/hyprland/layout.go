//go:build linux

package hyprland

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"saccade/observe"
)

// Layout implements observe.LayoutSource.
func (c *Client) Layout(ctx context.Context) (layout observe.Layout, err error) {
	var s scene
	var workspaces []workspace
	var layers map[string]struct {
		Levels map[string][]struct {
			Namespace  string
			X, Y, W, H int
		}
	}
	var devices struct {
		Keyboards []struct {
			Name   string
			Keymap string `json:"active_keymap"`
			Main   bool
		}
	}
	rest, err := c.ask(ctx, []string{"monitors", "workspaces", "layers", "devices", "submap"}, &s.monitors, &workspaces, &layers, &devices)
	if err != nil {
		return layout, err
	}
	_ = rest.Decode(&layout.Submap) // older versions do not tell
	slices.SortFunc(workspaces, func(a, b workspace) int { return a.ID - b.ID })
	for _, w := range workspaces {
		layout.Workspaces = append(layout.Workspaces, observe.Workspace{Name: w.Name, Monitor: w.Monitor, Visible: s.shows(w)})
	}
	for _, name := range slices.Sorted(maps.Keys(layers)) {
		for number, level := range []string{"background", "bottom", "top", "overlay"} {
			for _, l := range layers[name].Levels[strconv.Itoa(number)] {
				layout.Layers = append(layout.Layers, observe.Layer{Name: l.Namespace, Monitor: name, Level: level, Bounds: observe.RectAt(l.X, l.Y, l.W, l.H)})
			}
		}
	}
	for _, k := range devices.Keyboards {
		if !strings.HasPrefix(k.Name, "hl-virtual-keyboard") && (k.Main || layout.Keyboard == "") {
			layout.Keyboard = k.Keymap
		}
	}
	return layout, nil
}
