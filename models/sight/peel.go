package sight

import (
	"context"
	"image"
	"slices"
	"strings"
	"unicode"

	"saccade/observe"
)

// cleanConfidence is that of a reading which has no icon among its letters.
const cleanConfidence = 0.85

// peel reads box again if it starts with an icon that all but
// touches what follows, as on Qt's buttons. It returns the better reading.
func (l line) peel(ctx context.Context, box image.Rectangle, seen []observe.Sighting) ([]observe.Sighting, error) {
	if len(seen) > 0 && seen[0].Role != observe.RoleText && (seen[0].Text != "" || len(seen) > 1 && clean(seen[1])) {
		return seen, nil
	}
	first := l.leadingSquare(box)
	if first.Empty() {
		return seen, nil
	}
	rest := l.Tight(image.Rect(first.Max.X, box.Min.Y, box.Max.X, box.Max.Y))
	readWell, coloured := len(seen) > 0 && (clean(seen[0]) || startsSigned(seen[0])), l.unlikeNext(first, rest)
	if readWell && !coloured {
		return seen, nil
	}
	icon := l.icon(first)
	lettering := slices.ContainsFunc(seen, func(s observe.Sighting) bool { return s.Role == observe.RoleText })
	// Of what reaches from above its neighbours to below their baseline, a bracket or slash is narrow.
	half := l.Tight(image.Rect(first.Min.X+first.Dx()/2, first.Min.Y, first.Max.X, first.Max.Y))
	oversized := first.Min.Y <= rest.Min.Y && half.Max.Y > l.Baseline(rest)+l.Px(1) && 3*first.Dx() >= 2*first.Dy() &&
		l.pictorial(first) > 1-minPictorial // "/p" is as large
	pictured := oversized || icon.Text != "" || coloured && !readWell
	sure := icon.Text != "" && (coloured || oversized)
	if lettering && !pictured {
		return seen, nil // "Close" must not become "lose"
	}
	after, err := l.readRun(ctx, rest, l.Chunks(rest, l.wordGap()), false)
	if err != nil || len(after) == 0 {
		return seen, err
	}
	if lettering && (!coloured || icon.Text == "" && capitalised.MatchString(seen[0].Text)) && after[0].Role == observe.RoleText && l.isInitial(first, rest, after[0].Text) {
		return seen, nil
	}
	if clean(after[0]) && pictured || !readWell && sure && after[0].Role == observe.RoleText || !lettering && suggestive(after[0]) {
		return append([]observe.Sighting{icon}, after...), nil
	}
	return seen, nil
}

// isInitial reports whether first stands like the capital of the word in rest, which reads as text.
func (l line) isInitial(first, rest image.Rectangle, text string) bool {
	baseline := l.Baseline(rest)
	return strings.IndexFunc(text, unicode.IsLower) == 0 && rest.Min.X-first.Max.X <= max(l.Px(2), first.Dy()/5) &&
		first.Min.Y >= rest.Min.Y && max(first.Max.Y-baseline, baseline-first.Max.Y) <= l.Px(0.5)
}

// partBlocks cuts a coloured block, such as a folder, off the word that it all but touches.
func (l line) partBlocks(chunks []image.Rectangle) (parted []image.Rectangle, blocks []bool) {
	for _, chunk := range chunks {
		if first := l.leadingSquare(chunk); !first.Empty() && l.isBlock(first) {
			rest := l.Tight(image.Rect(first.Max.X, chunk.Min.Y, chunk.Max.X, chunk.Max.Y))
			if !compact(rest) && l.unlikeNext(first, rest) {
				parted, blocks, chunk = append(parted, first), append(blocks, true), rest
			}
		}
		parted, blocks = append(parted, chunk), append(blocks, false)
	}
	return parted, blocks
}

// unlikeNext reports whether box has another hue than the start of rest, whose end may be a link.
func (l line) unlikeNext(box, rest image.Rectangle) bool {
	rest.Max.X = min(rest.Max.X, rest.Min.X+2*rest.Dy())
	return l.Unlike(l.px, box, rest)
}

// isBlock reports whether the ink in box is wider and fuller than any letter.
func (l line) isBlock(box image.Rectangle) bool {
	return box.Dy() >= l.Px(10) && 5*box.Dx() >= 4*box.Dy() && l.Fullness(box) >= 0.8
}

// isSwatch reports whether box is a square of another colour than text, as in a legend.
func (l line) isSwatch(box, text image.Rectangle) bool {
	return l.isSquare(box) && l.Unlike(l.px, box, text)
}

func (l line) isSquare(box image.Rectangle) bool {
	return max(box.Dx()-box.Dy(), box.Dy()-box.Dx()) <= l.Px(1.4) && l.Fullness(box) >= 0.9
}

// leadingSquare returns the start of box that could be an icon and has the widest gap after it.
func (l line) leadingSquare(box image.Rectangle) (square image.Rectangle) {
	var start image.Rectangle
	parts, widest := l.Chunks(box, 1), 0
	for i := 0; i+1 < len(parts) && (i == 0 || 3*(parts[i].Max.X-box.Min.X) <= 4*box.Dy()); i++ {
		start = start.Union(parts[i])
		w, h, gap := start.Dx(), start.Dy(), parts[i+1].Min.X-start.Max.X
		if h >= l.Px(8) && 2*w >= h && w <= 3*h/2 && gap > widest {
			square, widest = start, gap
		}
	}
	return square
}

// clean reports whether s is text that was read with confidence, and does not start with a stray sign or letter.
func clean(s observe.Sighting) bool {
	first, _, more := strings.Cut(s.Text, " ")
	return s.Role == observe.RoleText && s.Confidence >= cleanConfidence && strings.IndexFunc(strings.TrimLeft(first, "(/"), alphanumeric) == 0 && (!more || len(first) > 1)
}

// suggestive reports whether s is an icon that looks like some known one.
func suggestive(s observe.Sighting) bool {
	return s.Role == observe.RoleIcon && (s.Text != "" || len(s.Resembles) > 0)
}
