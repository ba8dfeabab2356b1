package ocr

import (
	"image"
	"slices"
	"testing"
)

func TestDecodeCTC(t *testing.T) {
	symbols := []string{"", "a", "l", " "}
	const stepWidth = 4
	read := func(text string, left, right int) Word {
		return Word{Text: text, Left: left, Right: right, Confidence: 0.5}
	}
	for name, test := range map[string]struct {
		classes []int
		blank   [2]int // columns without ink
		want    []Word
	}{
		"a repeat needs a blank between": {classes: []int{1, 1, 2, 0, 2}, want: []Word{read("all", 0, 20)}},
		"spaces part words":              {classes: []int{3, 1, 3, 0, 3, 2}, want: []Word{read("a", 4, 8), read("l", 20, 24)}},
		"so does a wide gap":             {classes: []int{1, 0, 0, 0, 2}, blank: [2]int{5, 15}, want: []Word{read("a", 0, 4), read("l", 16, 20)}},
		"but not a narrow one":           {classes: []int{1, 0, 0, 0, 2}, blank: [2]int{5, 8}, want: []Word{read("al", 0, 20)}},
		"nothing":                        {classes: []int{0, 3, 0}},
	} {
		line := image.NewGray(image.Rect(0, 0, stepWidth*len(test.classes), 10))
		for i := range line.Pix {
			if x := i % line.Stride; test.blank[0] <= x && x < test.blank[1] {
				line.Pix[i] = 255
			}
		}
		scores := make([]float32, len(symbols)*len(test.classes))
		for step, class := range test.classes {
			scores[step*len(symbols)+class] = 0.5
		}
		if got := decodeCTC(scores, symbols, line, func(step float64) int { return int(step * stepWidth) }); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
