package observe

import (
	"slices"
	"strings"
)

// A square with a cross or a smaller square in it is more often a button or a swatch than a check box. It comes as
// an icon that is checked, mixed or either, and needs a witness: an empty box in line with it, or in its place before.

// knownBoxes has the check boxes that a window has shown empty, by their labels. Each is placed from its label's corner, so that it may scroll.
type knownBoxes map[string]Rect

const mostKnownBoxes = 1024

func (known knownBoxes) learn(toggles []*drawn) {
	if len(known) > mostKnownBoxes {
		clear(known)
	}
	for _, toggle := range toggles {
		if known != nil && toggle.Role.Checkable() && toggle.Role != RoleSwitch && toggle.States == 0 && !toggle.Label.Empty() {
			known[toggle.Name] = toggle.Bounds.Add(Point{}.Sub(toggle.Label.Origin()))
		}
	}
}

// wasBox reports whether an empty check box has been where box is, which may be only the inside of its border.
func (c *collage) wasBox(box Rect) bool {
	return slices.ContainsFunc(around(c.texts, box), func(text *drawn) bool {
		was, ok := c.known[strings.TrimSpace(strings.TrimSuffix(text.Name, ":"))]
		was = was.Add(text.Bounds.Origin())
		return ok && was.Share(box) > inside/2 && box.Share(was) > inside
	})
}

func (c *collage) inLineWithEmptyBox(box Rect) bool {
	return slices.ContainsFunc(c.toggles, func(other *drawn) bool {
		b := other.Bounds
		return other.Role == RoleCheckbox && other.States == 0 && abs(b.Width()-box.Width()) <= 1 && (abs(b.Left-box.Left) <= 1 || abs(b.Top-box.Top) <= 1)
	})
}

// findMarkedBoxes moves to the toggles each marked square that has a witness.
func (c *collage) findMarkedBoxes() {
	// A large square means checked where nothing else does. A small one may then mean either, and is left alone.
	ticks := slices.ContainsFunc(c.toggles, func(d *drawn) bool { return d.Role == RoleCheckbox && d.States.Has(Checked) })
	c.icons = slices.DeleteFunc(c.icons, func(icon *drawn) bool {
		state := icon.States
		if icon.States = 0; state == 0 || state == Mixed && !ticks {
			return false
		}
		if c.wasBox(icon.Bounds) {
			icon.finder = ByBoth
		} else if !c.inLineWithEmptyBox(icon.Bounds) {
			return false
		}
		if ticks && state.Has(Mixed) {
			state = Mixed
		} else {
			state = Checked
		}
		icon.Role, icon.States, icon.Name, icon.Aliases, icon.Sources = RoleCheckbox, state, "", nil, []Source{SourceOCR}
		c.toggles = append(c.toggles, icon)
		return true
	})
	slices.SortStableFunc(c.toggles, topToBottom)
}

// admitSuspects puts each marked box that only a Spotter has found in the place of what the rules made of it, if a check box has been there.
func (c *collage) admitSuspects(suspects []*drawn) {
	for _, box := range suspects {
		if box.taken = !c.wasBox(box.Bounds); box.taken {
			continue
		}
		for _, things := range []*[]*drawn{&c.icons, &c.texts, &c.frames} {
			*things = slices.DeleteFunc(*things, func(d *drawn) bool {
				d.taken = d.taken || d.Bounds.Share(box.Bounds) > 0.5
				return d.taken
			})
		}
		c.toggles = append(c.toggles, box)
	}
	slices.SortStableFunc(c.toggles, topToBottom)
}
