package observe

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// A poll counts the cells of a column or row by what is drawn where they would be if frozen:
// their own text, another, or their own so near that scrolling may have left it there.
type poll struct {
	stayed, left, either int
	headerLeft           bool
}

func (o *Observer) pollOf(ctx context.Context, l *layer, table *Node, body Rect, cells []*Node, z freeze) (t poll) {
	const plainLead = 3
	for _, cell := range cells {
		text, box := wordsOf(cell), z.move(cell.Bounds, z.scrolled)
		if max(abs(t.stayed-t.left), t.either) >= plainLead {
			break
		}
		if text == "" || !box.Center().In(table.Bounds) || cell.Role != RoleColumnHeader && !box.Center().In(body) {
			continue
		}
		lines, _, _ := o.linesOver(ctx, l, box)
		lines = slices.DeleteFunc(lines, func(line Element) bool { return !inRowOf(line.Bounds, box) })
		i := slices.IndexFunc(lines, func(line Element) bool { return spells(gist(line.Name), text) })
		switch {
		case len(lines) == 0:
		case i < 0:
			t.left++
			t.headerLeft = t.headerLeft || cell.Role == RoleColumnHeader
		case cell.Bounds.Intersect(box).Grow(frozenMargin).Contains(lines[i].Bounds):
			t.either++
		case !slices.ContainsFunc(table.Children, func(rival *Node) bool { return explains(rival, lines[i], text, body) }):
			t.stayed++
		}
	}
	return t
}

func wordsOf(cell *Node) string { return gist(cmp.Or(cell.Name, cell.Value)) }

// inRowOf reports whether a line is in box's row, and does not just reach into it.
func inRowOf(line, box Rect) bool {
	return box.Top <= line.Center().Y && line.Center().Y < box.Bottom
}

// spells reports whether read is text, has run together with its neighbours, or is text cut short.
func spells(read, text string) bool {
	const fairPiece = 4
	return read == text || len(text) >= fairPiece && strings.Contains(read, text) || len(read) >= fairPiece && strings.HasPrefix(text, read)
}

// explains reports whether a line that spells text could as well be rival's, where the tree has that.
func explains(rival *Node, line Element, text string, body Rect) bool {
	if !rival.Bounds.Overlaps(line.Bounds) || !inRowOf(line.Bounds, rival.Bounds) {
		return false
	}
	own, read := wordsOf(rival), gist(line.Name)
	if read == text && body.Contains(rival.Bounds) {
		return own == read
	}
	return own != "" && (strings.Contains(own, read) || strings.Contains(own, text) || spells(read, own) && len(own) >= len(text))
}
