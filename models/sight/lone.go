package sight

import (
	"context"
	"image"
	"strings"

	"saccade/observe"
)

// readLoneDigit reads a digit by itself, as on a keypad.
func (l line) readLoneDigit(ctx context.Context, box image.Rectangle) ([]observe.Sighting, error) {
	if box.Dx() < l.Px(4) {
		return nil, nil
	}
	digit, confidence, err := l.readRepeated(ctx, box)
	if digit == "" || !strings.Contains("123456789", digit) { // a ring is no zero
		return nil, err
	}
	return wordIn(box, digit, confidence), nil
}

// readRepeated reads the one character in box three times in a row. Engines know numbers and words far better.
func (l line) readRepeated(ctx context.Context, box image.Rectangle) (character string, confidence float64, err error) {
	const copies = 3
	glyph := l.Paper(box, 0)
	pitch := box.Dx() + max(box.Dy()/5, 1)
	row := image.NewGray(image.Rect(0, 0, (copies-1)*pitch+box.Dx(), box.Dy()))
	for i := range row.Pix {
		if row.Pix[i] = 255; i%row.Stride%pitch < box.Dx() {
			row.Pix[i] = glyph.GrayAt(i%row.Stride%pitch, i/row.Stride).Y
		}
	}
	words, err := l.engine.Read(ctx, row)
	if err != nil || len(words) != 1 || words[0].Picture || words[0].Confidence < cleanConfidence {
		return "", 0, err
	}
	if character = words[0].Text[:len(words[0].Text)/copies]; words[0].Text != strings.Repeat(character, copies) {
		return "", 0, nil
	}
	return character, words[0].Confidence, nil
}
