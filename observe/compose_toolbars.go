package observe

import "slices"

// buttonGap is the most room between the icons of two neighbouring buttons, in logical pixels.
const buttonGap = 36

// A command is an icon's name, then its other names.
type command []string

// customs lists the commands that toolbars set side by side, from left to right.
var customs = [][]command{
	{{"New document", "New"}, {"Open", "Open file"}, {"Save"}},
	{{"Cut"}, {"Copy"}, {"Paste"}},
	{{"Undo"}, {"Redo"}},
	{{"Bold"}, {"Italic"}, {"Underline"}},
	{{"Zoom in"}, {"Zoom out"}},
	{{"Zoom out"}, {"Zoom in"}},
	{{"Back", "Go back", "Previous"}, {"Forward", "Go forward", "Next"}},
}

// A toolbar holds the icons of a window that could be buttons.
type toolbar []*drawn

// beside returns the next button to the left (-1) or right (1) of d, past the arrow of a menu.
func (t toolbar) beside(d *drawn, side int) (next *drawn) {
	if d == nil {
		return nil
	}
	nearest := buttonGap + 1
	for _, other := range t {
		gap := other.Bounds.Left - d.Bounds.Right
		if side < 0 {
			gap = d.Bounds.Left - other.Bounds.Right
		}
		onward := side*(other.Bounds.Center().X-d.Bounds.Center().X) > 0
		if onward && -seam <= gap && gap < nearest && level(other.Bounds, d.Bounds) {
			next, nearest = other, gap
		}
	}
	return next
}

// nameByCustom settles doubtful icons by their neighbours, and returns those that stand where they are expected.
func nameByCustom(icons []*drawn) (inPlace []*drawn) {
	const leastSide = 12
	t := toolbar(slices.DeleteFunc(slices.Clone(icons), func(d *drawn) bool {
		return max(d.Bounds.Width(), d.Bounds.Height()) < leastSide || d.isArrow() && d.Bounds.Height() < leastSide
	}))
	type finding struct {
		icon *drawn
		command
	}
	var findings []finding // applied at the end, so that no guess supports another
	for _, d := range t {
		before, after := t.beside(d, -1), t.beside(d, 1)
		for _, custom := range customs {
			is := func(icon *drawn, i int) bool {
				return icon != nil && 0 <= i && i < len(custom) && icon.goesBy(custom[i][0])
			}
			resembles := func(icon *drawn, i int) bool {
				return icon != nil && 0 <= i && i < len(custom) && icon.Name == "" && slices.Contains(icon.resembles, custom[i][0])
			}
			for i, c := range custom {
				follows, leads := is(before, i-1), is(after, i+1)
				// Each kind of document has a drawing of its own, but they are all pages.
				firstPage := c[0] == "New document" && before == nil && leads && is(t.beside(after, 1), 2) && d.isPage()
				switch {
				case (follows || leads) && d.Name == c[0]:
					inPlace = append(inPlace, d)
					if c[0] == "Copy" && follows && leads || c[0] == "Save" || c[0] == "Redo" {
						t.reserve(d, c[0], func(rival *drawn) bool { return is(t.beside(rival, -1), i-1) })
					}
				case firstPage, resembles(d, i) && (follows || leads || resembles(before, i-1) || resembles(after, i+1)):
					findings = append(findings, finding{d, c})
				}
			}
		}
	}
	for _, f := range findings {
		if !slices.ContainsFunc(icons, func(d *drawn) bool { return d.goesBy(f.command[0]) }) {
			own := slices.DeleteFunc(append([]string{f.icon.Name}, f.icon.Aliases...), func(name string) bool { return name == "" })
			f.icon.Name, f.icon.Aliases = f.command[0], slices.Concat(f.command[1:], own)
		}
	}
	return inPlace
}

// reserve takes a name from the other icons in d's row, unless they are in place
// too. A toolbar has no command twice, so they are such as "Duplicate" and "Save as".
func (t toolbar) reserve(d *drawn, name string, inPlace func(*drawn) bool) {
	for _, rival := range t {
		// If d has a name that its rival lacks, it may be the look-alike itself.
		plainer := !slices.ContainsFunc(d.Aliases, func(alias string) bool { return !rival.goesBy(alias) && isOtherCommand(alias, name) })
		if rival != d && rival.Name == name && plainer && level(rival.Bounds, d.Bounds) && t.joins(d, rival) && !inPlace(rival) {
			own := slices.DeleteFunc(slices.Clone(rival.Aliases), d.goesBy)
			if rival.Name, rival.Aliases, rival.resembles = "", nil, nil; len(own) > 0 {
				rival.Name, rival.Aliases = own[0], own[1:]
			}
		}
	}
}

func isOtherCommand(alias, name string) bool { return alias == name+" as" || alias == name+" all" }

// joins reports whether an unbroken row of buttons leads from a to b.
func (t toolbar) joins(a, b *drawn) bool {
	if b.Bounds.Left < a.Bounds.Left {
		a, b = b, a
	}
	for a != nil && a != b {
		a = t.beside(a, 1)
	}
	return a == b
}

func (d *drawn) isPage() bool {
	w, h := d.Bounds.Width(), d.Bounds.Height()
	return (d.Name == "" || d.Name == "Document") && 10*w <= 9*h && 3*w >= 2*h
}
