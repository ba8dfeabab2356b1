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
	// rowPitch is the most distance between two rows of a sidebar.
	rowPitch = 50
)

// certainConfidence is that of an icon whose name is beyond doubt.
const certainConfidence = 0.998

// settleIcons fits the names of icons to their surroundings.
func (c *collage) settleIcons() {
	icons := slices.DeleteFunc(slices.Concat(c.icons, c.toggles, c.frames), func(d *drawn) bool { return d.taken || !d.From(SourceIcon) })
	var captioned []*drawn
	for _, icon := range icons {
		if caption := c.captionOf(icon); caption != nil {
			captioned = append(captioned, icon)
			// It does what its label says, and not what the same drawing does on a toolbar.
			icon.taken = icon.goesBy(caption.Name) || icon.isLargeCross() && !c.endsText(icon, caption)
			icon.Aliases, icon.resembles = nil, nil
		}
		if !c.followsTab(icon) {
			aboutTabs := func(name string) bool { return name == "Close tab" || name == "New tab" }
			icon.Aliases = slices.DeleteFunc(slices.Clone(icon.Aliases), aboutTabs)
		}
	}
	c.yieldToOthers(captioned, icons)
	icons = slices.DeleteFunc(icons, func(d *drawn) bool { return d.taken })
	if slices.ContainsFunc(icons, func(d *drawn) bool { return d.Name == "Open" && d.goesBy("Open file") }) {
		// Beside an open folder, a shut one stands for itself.
		for _, icon := range icons {
			if icon.Name == "Folder" {
				icon.Aliases = slices.DeleteFunc(slices.Clone(icon.Aliases), func(name string) bool { return name == "Open" })
				icon.resembles = nil
			}
		}
	}
	contest(icons, nameByCustom(slices.DeleteFunc(slices.Clone(icons), func(d *drawn) bool { return slices.Contains(captioned, d) })))
}

// yieldToOthers drops the picture of a list's row if an icon without a label
// has its name, or a field shows it, as the list's header may seem to.
func (c *collage) yieldToOthers(captioned, icons []*drawn) {
	for _, icon := range captioned {
		inList := slices.ContainsFunc(captioned, func(other *drawn) bool {
			away := other.Bounds.Center().Sub(icon.Bounds.Center())
			return other != icon && abs(away.X) <= seam && abs(away.Y) <= rowPitch
		})
		namesake := func(d *drawn) bool { return d.Name == icon.Name && !slices.Contains(captioned, d) }
		shows := func(d *drawn) bool { return d.Value != "" && icon.goesBy(d.Value) }
		if inList && (slices.ContainsFunc(icons, namesake) || slices.ContainsFunc(c.frames, shows)) {
			icon.taken = true
		}
	}
}

// isLargeCross reports whether d is drawn as Close is, and larger than on a tab. Before a label, it as often stands for Delete.
func (d *drawn) isLargeCross() bool {
	const tabCross = 12
	return d.Bounds.Height() > tabCross && (d.Name == "Close" || d.Name == "Cancel" || d.Name == "Clear")
}

// endsText reports whether icon is as near to a text on its left as to next, like the cross of a tab or a tag.
func (c *collage) endsText(icon, next *drawn) bool {
	return slices.ContainsFunc(around(c.texts, icon.Bounds), func(text *drawn) bool {
		gap := icon.Bounds.Left - text.Bounds.Right
		return level(text.Bounds, icon.Bounds) && 0 <= gap && gap <= next.Bounds.Left-icon.Bounds.Right+seam
	})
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
// picked the clearer drawing, which need not be the one that was meant. A name
// that is beyond doubt, or of an icon that is in its usual place, is not contested.
func contest(icons, inPlace []*drawn) {
	held := map[string]float64{} // the greatest confidence with which an icon has each name
	for _, icon := range icons {
		for _, name := range append([]string{icon.Name}, icon.Aliases...) {
			held[name] = max(held[name], icon.Confidence)
			if slices.Contains(inPlace, icon) {
				held[name] = certainConfidence
			}
		}
	}
	for _, icon := range icons {
		for _, name := range icon.resembles {
			if confidence, ok := held[name]; ok && confidence < certainConfidence && !icon.goesBy(name) {
				icon.Aliases = append(slices.Clip(icon.Aliases), name)
			}
		}
	}
}
