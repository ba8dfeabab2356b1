package imaging

import (
	"image"
	"slices"

	codecs "github.com/disintegration/imaging"

	"saccade/observe"
)

// The width of a line of text that stands on end, in logical pixels.
const (
	minColumnWidth = 6
	maxColumnWidth = 30
)

// columns returns the stacks of words that may be a line of text on its side,
// whose letters have each passed for a word.
func (p *page) columns(words []mark) (columns []image.Rectangle) {
	narrow := slices.DeleteFunc(slices.Clone(words), func(m mark) bool {
		return m.box.Dx() > p.Px(maxColumnWidth) || m.box.Dx() <= p.Px(2) && m.box.Dy() > p.Px(8)
	})
	stacked := func(a, b mark, gap int) bool {
		across, down := gaps(a.box, b.box)
		return (across < 0 || down < 0 && across <= p.Px(2)) && down <= gap && p.sameGround(a, b)
	}
	// The rows of a list or a toolbar stand further apart than letters do.
	turned := p.gatherWithin(narrow, p.Px(2), p.Px(3), func(a, b mark) bool { return stacked(a, b, p.Px(3)) })
	long := slices.DeleteFunc(slices.Clone(turned), func(m mark) bool {
		return m.strokes < 2 && m.box.Dy() < 2*m.box.Dx() || m.box.Dx() < p.Px(minColumnWidth) || m.box.Dy() < p.Px(18) || 2*m.box.Dy() < 3*m.box.Dx()
	})
	if len(long) == 0 {
		return nil
	}
	// As for level lines, this is generous: the reader can part two labels.
	spaced := func(a, b mark) bool { return stacked(a, b, max(p.Px(10), 5*max(a.box.Dx(), b.box.Dx())/4)) }
	for _, line := range p.gatherWithin(turned, 0, p.Px(maxColumnWidth), spaced) {
		if line.box.Dx() <= p.Px(maxColumnWidth) && slices.ContainsFunc(long, func(word mark) bool { return word.box.In(line.box) }) {
			columns = append(columns, line.box)
		}
	}
	return columns
}

// A Turned is a part of a picture that was given a quarter turn.
type Turned struct {
	*observe.Pixels
	// Box is where the part lies in Pixels.
	Box image.Rectangle

	from      image.Rectangle
	clockwise bool
}

// Turn returns box with its margin, turned clockwise to level text that runs upwards, or the other way.
func Turn(px *observe.Pixels, box image.Rectangle, clockwise bool) Turned {
	from := box.Inset(-observe.PatchMargin).Intersect(px.Bounds())
	rotate, at := codecs.Rotate90, image.Pt(box.Min.Y-from.Min.Y, from.Max.X-box.Max.X)
	if clockwise {
		rotate, at = codecs.Rotate270, image.Pt(from.Max.Y-box.Max.Y, box.Min.X-from.Min.X)
	}
	return Turned{observe.PixelsOf(rotate(px.RGBA(from))), image.Rect(0, 0, box.Dy(), box.Dx()).Add(at), from, clockwise}
}

// Back returns where a box of t lies in the picture that it came from.
func (t Turned) Back(box image.Rectangle) image.Rectangle {
	if t.clockwise {
		return image.Rect(box.Min.Y, -box.Max.X, box.Max.Y, -box.Min.X).Add(image.Pt(t.from.Min.X, t.from.Max.Y))
	}
	return image.Rect(-box.Max.Y, box.Min.X, -box.Min.Y, box.Max.X).Add(image.Pt(t.from.Max.X, t.from.Min.Y))
}
