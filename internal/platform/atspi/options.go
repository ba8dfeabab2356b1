package atspi

import (
	"context"
	"slices"

	"github.com/godbus/dbus/v5"
)

// OptionPaths returns the names that lead to each option of a GTK 3 combo box, which lists its submenus while they are closed.
// A box without submenus gives none.
func (c *Client) OptionPaths(ctx context.Context, key string) (paths [][]string, err error) {
	err = c.withTarget(ctx, key, func(t *target) error {
		if t.toolkit != toolkitATK || t.peer.gecko.Load() {
			return nil
		}
		if menu := t.childAt(t.path, 0); menu != nullPath && t.role(menu) == roleMenu {
			paths = t.optionsIn(menu, nil)
		}
		return nil
	})
	if !slices.ContainsFunc(paths, func(path []string) bool { return len(path) > 1 }) {
		paths = nil
	}
	return paths, err
}

// choiceWithin returns the choice of a GTK 3 combo box that gives only its group as selected.
// That is the box's name, unless the application has set another.
func (q *inquiry) choiceWithin(group dbus.ObjectPath, name string) string {
	if slices.ContainsFunc(q.optionsIn(group, []string{q.name(group)}), func(path []string) bool { return slices.Contains(path, name) }) {
		return name
	}
	return ""
}

func (q *inquiry) optionsIn(menu dbus.ObjectPath, above []string) (paths [][]string) {
	entries := answer[[]ref](q, q.call(menu, accessible+".GetChildren"))
	if len(entries) > maxChildren || len(above) > maxDepth {
		return nil
	}
	roles, names := make([]reply, len(entries)), make([]reply, len(entries))
	for i, entry := range entries {
		roles[i], names[i] = q.call(entry.Path, accessible+".GetRole"), q.property(entry.Path, accessible, "Name")
	}
	for i, entry := range entries {
		kind, name := answer[role](q, roles[i]), answer[string](q, names[i])
		if path := append(slices.Clip(above), name); kind == roleMenu {
			paths = append(paths, q.optionsIn(entry.Path, path)...)
		} else if name != "" {
			paths = append(paths, path)
		}
	}
	return paths
}
