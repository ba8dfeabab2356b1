package observe

import (
	"slices"
	"strings"
)

// Sizes in logical pixels.
const (
	// captionGap is the most room between an icon and the label that it illustrates.
	captionGap = 14
	// tabReach is how far a tab's title may end from the buttons on and beside the tab.
	tabReach = 240
)

// settleIcons fits the names of icons to their surroundings.
func (c *collage) settleIcons() {
	icons := slices.DeleteFunc(slices.Concat(c.icons, c.toggles, c.frames), func(d *drawn) bool { return d.taken || !d.From(SourceIcon) })
	for _, icon := range icons {
		if caption := c.captionOf(icon); caption != nil {
			// It does what its label says, and not what the same drawing does on a toolbar.
			icon.taken = icon.goesBy(caption.Name)
			icon.Aliases, icon.resembles = nil, nil
		}
		if !c.followsTab(icon) {
			aboutTabs := func(name string) bool { return name == "Close tab" || name == "New tab" }
			icon.Aliases = slices.DeleteFunc(slices.Clone(icon.Aliases), aboutTabs)
		}
	}
	contest(slices.DeleteFunc(icons, func(d *drawn) bool { return d.taken }))
}

func (d *drawn) goesBy(name string) bool {
	same := func(own string) bool { return strings.EqualFold(own, name) }
	return same(d.Name) || slices.ContainsFunc(d.Aliases, same)
}

// captionOf returns the label that icon stands in front of, if any.
func (c *collage) captionOf(icon *drawn) *drawn {
	for _, text := range around(c.texts, icon.Bounds) {
		gap := text.Bounds.Left - icon.Bounds.Right
		if icon.Role == RoleIcon && !text.taken && len(text.Name) > 2 && level(text.Bounds, icon.Bounds) && 0 <= gap && gap <= captionGap {
			return text
		}
	}
	return nil
}

// followsTab reports whether the nearest thing on icon's left could end a tab: a title or a cross.
func (c *collage) followsTab(icon *drawn) bool {
	var nearest *drawn
	for _, d := range slices.Concat(around(c.texts, icon.Bounds), around(c.icons, icon.Bounds)) {
		gap := icon.Bounds.Left - d.Bounds.Right
		if level(d.Bounds, icon.Bounds) && 0 <= gap && gap <= tabReach && (nearest == nil || d.Bounds.Right > nearest.Bounds.Right) {
			nearest = d
		}
	}
	return nearest != nil && (nearest.Role == RoleText || nearest.Name == "Close")
}

// contest lets an icon answer to each name that it only resembles, if another
// icon has that name. A search for it then lists both, where it would have
// picked the clearer drawing, which need not be the one that was meant.
func contest(icons []*drawn) {
	held := map[string]bool{}
	for _, icon := range icons {
		for _, name := range append([]string{icon.Name}, icon.Aliases...) {
			held[name] = true
		}
	}
	for _, icon := range icons {
		for _, name := range icon.resembles {
			if held[name] && !icon.goesBy(name) {
				icon.Aliases = append(slices.Clip(icon.Aliases), name)
			}
		}
	}
}
