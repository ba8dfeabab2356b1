package step

import (
	"context"
	"slices"
	"strings"

	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
)

// A GTK combo box with a tree model has its options in submenus, which are called groups here.
// A click on any other entry chooses it, so a path is only followed through what is known to be a group.

const pathSeparator = " > "

// An optionSource is a TextSource that knows the options in a combo box's closed submenus.
type optionSource interface {
	OptionPaths(ctx context.Context, key string) ([][]string, error)
}

// listedPath returns the names that lead to an option, given by its name or its path. It is nil unless the tree shows groups in box.
func (s *Stage) listedPath(ctx context.Context, box observe.Element, option string) ([]string, error) {
	source, ok := s.Texts.(optionSource)
	if !ok || box.Key == "" || box.Role != observe.RoleCombobox {
		return nil, nil
	}
	all, err := source.OptionPaths(ctx, box.Key)
	if err != nil || len(all) == 0 {
		return nil, err
	}
	whole := func(path []string) string { return strings.Join(path, pathSeparator) }
	last := func(path []string) string { return path[len(path)-1] }
	where := func(fits func([]string) bool) [][]string {
		return slices.DeleteFunc(slices.Clone(all), func(path []string) bool { return !fits(path) })
	}
	for _, fits := range []func([]string) bool{
		func(path []string) bool { return whole(path) == option },
		func(path []string) bool { return last(path) == option },
		func(path []string) bool { return locate.Same(whole(path), option) },
		func(path []string) bool { return locate.Same(last(path), option) },
	} {
		if found := where(fits); len(found) == 1 {
			return found[0], nil
		} else if len(found) > 1 {
			return nil, offerPaths(found, fault.New(fault.Ambiguous, "call again with one of these paths", "%s has %d options called %s", box, len(found), observe.Quote(option)))
		}
	}
	if within := where(func(path []string) bool {
		return slices.ContainsFunc(path, func(group string) bool { return locate.Same(group, last(strings.Split(option, pathSeparator))) })
	}); len(within) > 0 {
		all = within
	}
	return nil, offerPaths(all, fault.New(fault.NotFound, "call again with one of these paths", "%s has no option called %s", box, observe.Quote(option)))
}

func offerPaths(paths [][]string, failure *fault.Error) error {
	for _, path := range paths[:min(len(paths), maxItemCandidates)] {
		name := strings.Join(path, pathSeparator)
		failure.Candidates = append(failure.Candidates, fault.Candidate{Target: observe.Quote(name), Role: string(observe.RoleOption), Name: name})
	}
	return failure
}

// drawnPath returns the names in option if the open list draws the first as a group, and otherwise option itself.
// The groups of a tree are left to listedPath: outside GTK's combo boxes, any entry may be a menu item.
func (m *menuWalk) drawnPath(ctx context.Context, option string) ([]string, error) {
	names := strings.Split(option, pathSeparator)
	if len(names) == 1 {
		return names, nil
	}
	var isPath bool
	_, _, err := m.until(ctx, observe.Normal, focusTime, func(now *observe.Snapshot) bool {
		entries := m.entries(ctx, now)
		_, isName := entryCalled(entries, option)
		first, listed := entryCalled(entries, names[0])
		isPath = !isName && listed && first.Key == "" && isGroup(now, first)
		return isName || isPath
	})
	if !isPath {
		names = []string{option}
	}
	return names, err
}

// isGroup reports whether an entry of a combo box opens a submenu: the tree says so, or an arrow follows it.
func isGroup(snap *observe.Snapshot, entry observe.Element) bool {
	if entry.Key != "" {
		return entry.Role == observe.RoleMenuItem
	}
	const farthest = 400
	rest := observe.Rect{Left: entry.Bounds.Right, Top: entry.Bounds.Top, Right: entry.Bounds.Right + farthest, Bottom: entry.Bounds.Bottom}
	var next observe.Element
	for _, e := range snap.Elements {
		if e.Key == "" && e.Bounds.Center().In(rest) && (next.ID == "" || e.Bounds.Left < next.Bounds.Left) {
			next = e
		}
	}
	return next.Role == observe.RoleIcon && (next.Name == "Forward" || next.Name == "Right")
}
