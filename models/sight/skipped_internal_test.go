package sight

import (
	"context"
	"image"
	"image/draw"
	"testing"

	"saccade/internal/imaging"
	"saccade/models/ocr"
	"saccade/observe"
)

// A skipper reads only the end of a line.
type skipper struct{ ocr.Engine }

func (skipper) Read(context.Context, *image.Gray) ([]ocr.Word, error) {
	return []ocr.Word{{Text: "Cancel", Left: 103, Right: 140, Confidence: 0.9, Exact: true}}, nil
}

func TestAWordDoesNotCoverTheInkThatWasSkippedBeforeIt(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 170, 32))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	for x := 10; x < 154; x += 6 {
		draw.Draw(picture, image.Rect(x, 10, x+4, 22), image.Black, image.Point{}, draw.Src)
	}
	px, box := observe.PixelsOf(picture), image.Rect(10, 10, 152, 22)
	words, err := line{&Sight{engine: skipper{}}, imaging.InkOf(px, box, 1), px}.readWords(t.Context(), box, 0)
	if err != nil || len(words) != 2 || !words[0].picture || words[1].Box.Min.X < 100 {
		t.Errorf("read %+v, %v", words, err)
	}
}
