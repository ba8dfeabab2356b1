package ocr

import (
	"image"
	"slices"
	"testing"
)

func TestDecodeCTC(t *testing.T) {
	symbols := []string{"", "a", "l", " "}
	const stepWidth = 4
	for name, test := range map[string]struct {
		classes []int
		blank   [2]int // columns without ink
		want    []Word
	}{
		"a repeat needs a blank between": {classes: []int{1, 1, 2, 0, 2}, want: []Word{{"all", 0, 20, 0.5}}},
		"spaces part words":              {classes: []int{3, 1, 3, 0, 3, 2}, want: []Word{{"a", 4, 8, 0.5}, {"l", 20, 24, 0.5}}},
		"so does a wide gap":             {classes: []int{1, 0, 0, 0, 2}, blank: [2]int{5, 15}, want: []Word{{"a", 0, 4, 0.5}, {"l", 16, 20, 0.5}}},
		"but not a narrow one":           {classes: []int{1, 0, 0, 0, 2}, blank: [2]int{5, 8}, want: []Word{{"al", 0, 20, 0.5}}},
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
