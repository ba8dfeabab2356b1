package sight

import (
	"context"
	"image"
	"strings"

	"saccade/observe"
)

// readLoneDigit reads box three times in a row. Engines know numbers far better than a digit by itself, as on a keypad.
func (l line) readLoneDigit(ctx context.Context, box image.Rectangle) ([]observe.Sighting, error) {
	const copies = 3
	if box.Dx() < l.Px(4) {
		return nil, nil
	}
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
		return nil, err
	}
	// A ring is no zero.
	digit := words[0].Text[:1]
	if !strings.Contains("123456789", digit) || words[0].Text != strings.Repeat(digit, copies) {
		return nil, nil
	}
	return []observe.Sighting{sightingOf([]word{{SeenWord: observe.SeenWord{Text: digit, Box: box}, confidence: words[0].Confidence}})}, nil
}
