package sight

import (
	"context"
	"image"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"saccade/observe"
)

const (
	// minPictorial is how sure the classifier must be that what reads as a letter or two is an icon.
	minPictorial = 0.8
	// surePictorial is that where little else says so, and sureConfidence a reading that it does not overrule.
	surePictorial, sureConfidence = 0.98, 0.92
)

// capitalised matches a word whose first letter belongs to it, though it may be as large as a Q.
var capitalised = regexp.MustCompile(`^\p{Lu}\p{Ll}`)

// unmask parts labels from the icons in them that were read with confidence, as a magnifier is for a Q.
func (l line) unmask(ctx context.Context, seen []observe.Sighting) (parted []observe.Sighting, err error) {
	for _, s := range seen {
		own, pieces := l.Tight(s.Box), []observe.Sighting{s}
		if icon := l.maskedIcon(s, own); !icon.Empty() {
			if pieces, err = l.readAround(ctx, s, own, icon); err != nil {
				return nil, err
			}
		}
		parted = append(parted, pieces...)
	}
	return parted, nil
}

// readAround returns the icon with the text on either side, or else s if that does not read well without it.
func (l line) readAround(ctx context.Context, s observe.Sighting, own, icon image.Rectangle) ([]observe.Sighting, error) {
	left, right := own, own
	left.Max.X, right.Min.X = icon.Min.X, icon.Max.X
	after, err := l.readText(ctx, right)
	if err != nil || len(after) == 0 || !clean(after[0]) {
		return []observe.Sighting{s}, err
	}
	var before []observe.Sighting
	if !left.Empty() {
		if before, err = l.readText(ctx, left); err != nil || len(before) == 0 {
			return []observe.Sighting{s}, err
		}
	}
	after, err = l.unmask(ctx, after)
	return append(append(before, l.icon(icon)), after...), err
}

// maskedIcon returns the first icon in a label whose ink is own: a very short word, or the start of the first.
func (l line) maskedIcon(s observe.Sighting, own image.Rectangle) image.Rectangle {
	for i, w := range s.Words {
		start, _ := utf8.DecodeRuneInString(w.Text)
		letters := utf8.RuneCountInString(w.Text)
		short := i+1 < len(s.Words) && letters <= 2
		box := l.Tight(w.Box)
		if !short && i == 0 {
			box = l.leadingSquare(own)
		}
		rest := l.Tight(image.Rect(box.Max.X, own.Min.Y, own.Max.X, own.Max.Y))
		foreign := unicode.IsLetter(start) && !unicode.Is(unicode.Latin, start) // the classifier knows no other script
		if foreign || !short && i > 0 || box.Dx() < l.Px(7) || !compact(box) || !l.lettered(rest) {
			continue
		}
		towers, misplaced := l.towersOver(box, rest), l.outOfPlace(box, rest)
		// Within a label, an arrow or a plus is a word of it.
		suspect := i == 0 && (short || !alphanumeric(start) || s.Confidence < cleanConfidence)
		switch {
		case start == '(' && strings.Contains(s.Text, ")"), i == 0 && startsSigned(s) && !l.unlikeNext(box, rest):
		case suspect && (misplaced || towers && len(l.Chunks(box, 1)) == 1), misplaced && towers && (short || !capitalised.MatchString(w.Text)):
			if l.pictorial(box) >= minPictorial {
				return box
			}
		case short && letters == 2 && s.Confidence < sureConfidence, i == 0 && misplaced && box.Dx() > box.Dy():
			if box.Dy() >= l.Px(10) && l.pictorial(box) >= surePictorial && l.icon(box).Text != "" {
				return box
			}
		}
	}
	return image.Rectangle{}
}

// towersOver reports whether box reaches both above the text in rest and below its baseline.
func (l line) towersOver(box, rest image.Rectangle) bool {
	return box.Min.Y < rest.Min.Y && box.Max.Y > l.Baseline(rest)+l.Px(1)
}

// outOfPlace reports whether box has another hue than the text in rest, or is one piece that is not set on its line.
func (l line) outOfPlace(box, rest image.Rectangle) bool {
	baseline, slack := l.Baseline(rest), l.Px(1)
	standing := max(box.Max.Y-baseline, baseline-box.Max.Y) <= slack/2 && box.Min.Y >= rest.Min.Y-slack
	return l.unlikeNext(box, rest) || !standing && 4*l.WidestPiece(box) >= 3*box.Dx()
}

func (l line) pictorial(box image.Rectangle) float64 {
	return l.icons.Pictorial(l.px, box.Inset(-l.Px(1)).Intersect(l.Bounds()))
}
