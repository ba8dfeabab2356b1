package sight

import (
	"context"
	"image"
	"slices"
	"strings"
	"unicode"

	"saccade/internal/imaging"
	"saccade/observe"
)

// minEven is the share of a line that must lie on plain ground. Less is a photograph.
const minEven = 0.7

// iconLetters are what crosses, arrows, rings and magnifiers are read as.
const iconLetters = "XVOQ"

// A line is a row of ink that is being read.
type line struct {
	*Sight
	*imaging.Ink
	px *observe.Pixels
}

func (l line) read(ctx context.Context) ([]observe.Sighting, error) {
	if all := l.Bounds(); l.Even < minEven {
		if l.iconShaped(all) { // its shadow makes the ground uneven
			if icon := l.icon(all); icon.Text != "" {
				return []observe.Sighting{icon}, nil
			}
		}
		return nil, nil
	}
	l.EraseCaret()
	expander := l.Expander()
	chunks, blocks := l.partBlocks(l.WholeIcons(l.Chunks(l.Bounds(), l.wordGap())))
	if all := l.Tight(l.Bounds()); l.Bullets(all) {
		return []observe.Sighting{{Box: all, Role: observe.RoleText, States: observe.Protected, Confidence: 0.9}}, nil
	}
	pictures := l.pictures(chunks)
	if err := l.keepShortWords(ctx, chunks, pictures); err != nil {
		return nil, err
	}
	for i, block := range blocks {
		pictures[i] = pictures[i] || block || !expander.Empty() && chunks[i].In(expander.Inset(-l.Px(2)))
	}
	var seen []observe.Sighting
	for start, end := 0, 1; start < len(chunks); start, end = end, end+1 {
		box := chunks[start]
		for ; !pictures[start] && end < len(chunks) && !pictures[end] && l.near(box, chunks[end]); end++ {
			box = box.Union(chunks[end])
		}
		found, err := l.readRun(ctx, box, chunks[start:end], pictures[start] && slices.Contains(pictures, false))
		if err == nil {
			found, err = l.peel(ctx, box, found)
		}
		if err == nil {
			found, err = l.unmask(ctx, found)
		}
		if err != nil {
			return nil, err
		}
		seen = append(seen, l.withLostIcons(l.asToolbar(found, chunks[start:end]), chunks[start:end])...)
	}
	if all := l.Bounds(); len(seen) == 0 && l.iconShaped(all) {
		seen = append(seen, l.icon(all)) // its light and dark parts cancelled out
	}
	seen = l.rejoin(seen)
	for i, s := range seen {
		seen[i] = l.asIcon(s)
		l.markColoured(seen[i])
	}
	return l.mend(ctx, seen)
}

// wordGap is the least blank that parts two words or icons.
func (l line) wordGap() int { return max(l.Px(3.6), l.Bounds().Dy()/4) }

// withLostIcons adds to what was seen of a run those of its chunks that nothing came of, if they look like icons.
func (l line) withLostIcons(seen []observe.Sighting, chunks []image.Rectangle) []observe.Sighting {
	for _, chunk := range chunks {
		if len(chunks) > 1 && l.iconShaped(chunk) && !slices.ContainsFunc(seen, func(s observe.Sighting) bool { return s.Box.Overlaps(chunk) }) {
			if icon := l.icon(chunk); icon.Text != "" || l.pictorial(chunk) >= minPictorial {
				seen = append(seen, icon)
			}
		} else if icon, ok := l.wideIcon(chunk, seen); ok {
			seen = append(slices.DeleteFunc(seen, func(s observe.Sighting) bool { return s.Box.Overlaps(chunk) }), icon)
		}
	}
	slices.SortStableFunc(seen, func(a, b observe.Sighting) int { return a.Box.Min.X - b.Box.Min.X })
	return seen
}

// wideIcon names a chunk of one piece that is too low for a usual icon, such as an arrow for Undo, unless it was read well.
func (l line) wideIcon(chunk image.Rectangle, seen []observe.Sighting) (icon observe.Sighting, ok bool) {
	if compact(chunk) || chunk.Dx() < l.Px(12) || chunk.Dx() > l.Px(32) || chunk.Dy() < l.Px(4) || 10*l.WidestPiece(chunk) < 9*chunk.Dx() ||
		slices.ContainsFunc(seen, func(s observe.Sighting) bool {
			return s.Box.Overlaps(chunk) && (s.Role != observe.RoleText || s.Confidence >= doubtfulConfidence || s.Box.Dx() > chunk.Dx()+l.Px(2))
		}) {
		return icon, false
	}
	icon = l.icon(chunk)
	return icon, icon.Text != "" && l.pictorial(chunk) >= surePictorial
}

// rejoin gives a short word that was taken for a picture back to its label.
func (l line) rejoin(seen []observe.Sighting) (labels []observe.Sighting) {
	plain := func(s observe.Sighting) bool { return s.Role == observe.RoleText && s.Text != "" }
	for _, s := range seen {
		if n := len(labels) - 1; n >= 0 && plain(s) && plain(labels[n]) && 2*(s.Box.Min.X-labels[n].Box.Max.X) <= min(s.Box.Dy(), labels[n].Box.Dy()) &&
			!l.seams(slices.Concat(labels[n].Words, s.Words))[len(labels[n].Words)] {
			labels[n] = joined(labels[n], s)
			continue
		}
		labels = append(labels, s)
	}
	return labels
}

func joined(label, next observe.Sighting) observe.Sighting {
	label.Text, label.Box, label.Words = label.Text+" "+next.Text, label.Box.Union(next.Box), slices.Concat(label.Words, next.Words)
	label.Confidence = min(label.Confidence, next.Confidence)
	return label
}

// readRun reads the chunks that make up box. misfit says that it is a picture beside text.
func (l line) readRun(ctx context.Context, box image.Rectangle, chunks []image.Rectangle, misfit bool) ([]observe.Sighting, error) {
	if len(chunks) == 1 && (compact(box) || box.Dy() < l.Px(5) && box.Dx() <= l.Px(20)) {
		return l.readBlob(ctx, box, misfit)
	}
	seen, err := l.readText(ctx, box)
	sure := slices.ContainsFunc(seen, func(s observe.Sighting) bool { return s.Confidence >= 0.8 && len(s.Text) > 2 })
	if err == nil && !sure && l.iconShaped(box) {
		if icon := l.icon(box); icon.Text != "" { // it is drawn in several parts
			return []observe.Sighting{icon}, nil
		}
	}
	if err != nil || sure || box.Dy() < l.Px(14) || slices.ContainsFunc(chunks, func(c image.Rectangle) bool { return 2*c.Dx() > 3*c.Dy() && c.Dx() > l.Px(10) }) {
		return seen, err
	}
	// What reads badly and has no long word is a toolbar.
	seen = nil
	for _, chunk := range chunks {
		seen = append(seen, l.icon(chunk))
	}
	return seen, nil
}

// icon reads the icon in box, with the soft edge that lies just outside its ink.
func (l line) icon(box image.Rectangle) observe.Sighting {
	soft := box.Inset(-l.Px(1)).Intersect(l.Bounds())
	icon := l.readIcon(l.px, soft)
	if icon.Text == "" && soft != box && min(box.Dx(), box.Dy()) >= l.Px(12) {
		// That edge may be a plate's dark rim, which a picture of it on another ground lacks.
		if bare := l.readIcon(l.px, box); bare.Text != "" {
			icon = bare
		}
	}
	icon.Box = box
	// Icon sets draw the arrow flat, so the classifier doubts one as steep as a font's.
	if icon = fitToSize(icon, box, l.Scale); icon.Text == "" && l.DownArrow(box) {
		icon.Text, icon.Confidence = "Down", shapeConfidence
	}
	return icon
}

// near reports whether next could go on from text.
func (l line) near(text, next image.Rectangle) bool {
	return 5*(next.Min.X-text.Max.X) <= 7*max(text.Dy(), next.Dy(), l.Px(10))
}

// compact reports whether box has the proportions of an icon.
func compact(box image.Rectangle) bool { return 10*box.Dx() <= 21*box.Dy() }

// iconShaped reports whether box is too tall for a letter of a label, and no wider than an icon.
func (l line) iconShaped(box image.Rectangle) bool {
	return box.Dy() >= l.Px(14) && 2*box.Dx() <= 3*box.Dy()
}

// pictures says which chunks do not fit the text around them.
func (l line) pictures(chunks []image.Rectangle) []bool {
	var words []image.Rectangle
	var text image.Rectangle
	for _, chunk := range chunks {
		if l.lettered(chunk) {
			words, text = append(words, chunk), text.Union(chunk)
		}
	}
	pictures := make([]bool, len(chunks))
	if words == nil {
		// Short words, as in "12 pt", stand close and are small.
		for i, chunk := range chunks {
			space := (l.Bounds().Dy() + l.Px(2)) / 2
			if l.slim(chunk) && 2*chunk.Dx() <= chunk.Dy() && chunk.Dx() >= l.Px(3) && chunk.Dy() >= l.Px(7) { // a 1 has room at its sides
				space += l.Px(2)
			}
			crowded := i > 0 && chunk.Min.X-chunks[i-1].Max.X <= space || i+1 < len(chunks) && chunks[i+1].Min.X-chunk.Max.X <= space
			square := 6*chunk.Dx() >= 5*chunk.Dy() && 4*l.WidestPiece(chunk) >= 3*chunk.Dx()
			pictures[i] = compact(chunk) && (!crowded || square && chunk.Dy() >= l.Px(12) || l.Bounds().Dy() > l.Px(17))
		}
		return pictures
	}
	baseline := l.Baseline(words...)
	ascent, slack := max(baseline-text.Min.Y, l.Px(7)), l.Px(1)
	for i, chunk := range chunks {
		if l.lettered(chunk) || !compact(chunk) || chunk.Dx() < max(l.Px(5), chunk.Dy()/2) {
			continue
		}
		above, below := baseline-ascent-chunk.Min.Y, chunk.Max.Y-baseline
		apart := func(j int) bool {
			return j < 0 || j == len(chunks) || 10*max(chunks[j].Min.X-chunk.Max.X, chunk.Min.X-chunks[j].Max.X) > 7*ascent
		}
		whole := 4*l.WidestPiece(chunk) >= 3*chunk.Dx()
		atEnd := i == 0 || i == len(chunks)-1
		switch {
		case l.isSwatch(chunk, words[0]):
			pictures[i] = true
		case whole && atEnd && (below > 0 || apart(i-1) && apart(i+1)) && 6*chunk.Dx() >= 5*chunk.Dy() && l.icon(chunk).Text != "":
			pictures[i] = true
		case below == 0 && chunk.Dx() <= chunk.Dy() && 5*chunk.Dy() <= 8*ascent: // a capital or digit
		case 2*chunk.Dy() > 3*ascent:
			pictures[i] = true
		case whole && below > 0 && above >= -slack && chunk.Dy() > ascent+slack:
			spaced := i+1 < len(chunks) && !apart(i+1) // as a Q is
			pictures[i] = 4*chunk.Dx() >= 3*chunk.Dy() && (!spaced || l.pictorial(chunk) >= 0.5)
		case whole && atEnd && chunk.Dy() > l.Px(3):
			pictures[i] = below < 0 && 4*chunk.Dx() >= 5*chunk.Dy() || apart(i-1) && apart(i+1) && 6*chunk.Dx() >= 5*chunk.Dy() && max(above, -above, below, -below) >= slack
		}
	}
	return pictures
}

// lettered reports whether chunk is surely a word: long, or several pieces side by side.
func (l line) lettered(chunk image.Rectangle) bool {
	if chunk.Dy() < l.Px(5) {
		return false
	}
	if !compact(chunk) {
		return true
	}
	letters := len(slices.DeleteFunc(l.Pieces(chunk), func(piece image.Rectangle) bool { return 2*piece.Dy() < chunk.Dy() }))
	return 10*l.WidestPiece(chunk) <= 7*chunk.Dx() && (10*chunk.Dx() >= 14*chunk.Dy() && letters >= 2 || 10*chunk.Dx() >= 11*chunk.Dy() && letters >= 3)
}

// readBlob reads something small that stands alone: an icon, or a character or two.
func (l line) readBlob(ctx context.Context, box image.Rectangle, misfit bool) ([]observe.Sighting, error) {
	if max(box.Dx(), box.Dy()) < l.Px(6) {
		return nil, nil
	}
	if box.Dx() >= l.Px(11) && max(box.Dx()-box.Dy(), box.Dy()-box.Dx()) <= l.Px(1) && box.Dx() <= l.Px(24) && misfit {
		if toggle, ok := l.readToggle(l.px, box); ok && toggle.States != 0 {
			return []observe.Sighting{toggle}, nil
		}
	}
	if misfit && box.Dy() <= l.Px(12) && l.isSquare(box) { // a swatch beside text is no Stop button
		return []observe.Sighting{{Box: box, Role: observe.RoleIcon, Confidence: 0.5}}, nil
	}
	several := 10*l.WidestPiece(box) <= 7*box.Dx() && 10*box.Dx() >= 8*box.Dy()
	tall := box.Dy() >= l.Px(16)
	var icon observe.Sighting
	if !several || tall {
		if icon = l.icon(box); icon.Text != "" && !l.slim(box) {
			return []observe.Sighting{icon}, nil
		}
	}
	if several || !misfit && box.Dy() >= l.Px(7) && (box.Dy() <= l.Px(13) || l.slim(box) || 10*box.Dx() > 14*box.Dy()) {
		text, err := l.readText(ctx, box)
		if err != nil || len(text) == 1 && convincing(text[0], several) && (!tall || text[0].Confidence >= 0.9) && !l.signed(text[0]) {
			return text, err
		}
	}
	if !several && icon.Text == "" && box.Dy() >= l.Px(7) && l.slim(box) {
		if digit, err := l.readLoneDigit(ctx, box); err != nil || digit != nil {
			return digit, err
		}
	}
	if several && !tall {
		icon = l.icon(box)
	}
	if icon.Text == "" && min(box.Dx(), box.Dy()) < l.Px(4) {
		return nil, nil
	}
	return []observe.Sighting{icon}, nil
}

// signed reports whether a reading of two characters is also a known icon: a
// letter with a mark, as x² is, or two solid shapes, as Rewind reads as 44.
func (l line) signed(s observe.Sighting) bool {
	runes := []rune(s.Text)
	if len(runes) != 2 {
		return false
	}
	marked, twins := unicode.IsLetter(runes[0]) && !alphanumeric(runes[1]), runes[0] == runes[1] && s.Confidence < sureConfidence
	return (marked || twins && l.pictorial(s.Box) >= surePictorial) && l.icon(s.Box).Text != ""
}

// slim reports whether box has the proportions of a digit.
func (l line) slim(box image.Rectangle) bool { return 4*box.Dx() <= 3*box.Dy() && box.Dy() <= l.Px(13) }

// convincing reports whether a very short reading is more likely text than an icon misread.
func convincing(s observe.Sighting, several bool) bool {
	runes := []rune(s.Text)
	switch {
	case !slices.ContainsFunc(runes, alphanumeric):
		return false
	case len(runes) > 1:
		return s.Confidence >= 0.6 && (several || s.Confidence >= 0.85)
	}
	return !several && s.Confidence >= 0.8 && runes[0] < unicode.MaxLatin1 && !unicode.IsLower(runes[0]) && !strings.ContainsRune(iconLetters, runes[0])
}
