//go:build cgo && gocv_specific_modules

package sight_test

import (
	"fmt"
	"image"
	"image/draw"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"

	"saccade/models"
	"saccade/models/ocr"
	"saccade/models/sight"
)

func TestTheRoundEndOfAButtonTakesNoLetterWithIt(t *testing.T) {
	c := newCanvas(t, 140, 60, 1, gray(29))
	c.disc(36, 30, 16, blue)
	c.fill(36, 14, 56, 32, blue)
	c.disc(92, 30, 16, blue)
	c.font = gobold.TTF
	c.text(35, 35, 14, white, "Dispatch")
	wantNames(t, c, "Dispatch")
}

func TestTheBuiltinReaderTellsNeighbouringNumbersApart(t *testing.T) {
	reader, random := open(t, sight.Options{Engine: "builtin"}), rand.New(rand.NewPCG(1, 0))
	atEachScale(t, func(t *testing.T, scale float64) {
		var want []string
		c := newCanvas(t, 200, 30*20, scale, white)
		for i := range 20 {
			want = append(want, fmt.Sprintf([]string{"invoice%d.txt", "%d.5", "Sheet %d of 71", "-%d"}[i%4], random.IntN(200)))
			c.text(10, 20+30*i, 13, black, want[i])
		}
		if got := c.names(reader); !slices.Equal(got, want) {
			t.Errorf("read %q, want %q", got, want)
		}
	})
}

func TestTheBuiltinReaderKeepsAMisspelling(t *testing.T) {
	want := []string{"Cancal", "Delate", "Setings", "Preferenses"}
	c := newCanvas(t, 200, 30*len(want), 1, white)
	for i, label := range want {
		c.text(10, 20+30*i, 13, black, label)
	}
	if got := c.names(open(t, sight.Options{Engine: "builtin"})); !slices.Equal(got, want) {
		t.Errorf("read %q, want %q", got, want)
	}
}

func TestASignThatIsNotInTheAlphabetLeavesNoShorterLabel(t *testing.T) {
	reader := open(t, sight.Options{Engine: "builtin"})
	for _, size := range []float64{13, 15, 16} {
		for label, part := range map[string]string{"Speed ⅛": "Speed", "Item #": "Item", "Total ‰": "Total"} {
			c := newCanvas(t, 200, 40, 1, white)
			c.text(10, 25, size, black, label)
			if got := c.names(reader); len(got) == 0 || slices.Contains(got, part) {
				t.Errorf("%s at %g px: read %q", label, size, got)
			}
		}
	}
}

// wantRead draws a row for each of labels, and wants the reader to list them so.
func wantRead(t *testing.T, size float64, labels ...string) {
	t.Helper()
	reader := open(t, sight.Options{Engine: "builtin"})
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 240, 30*len(labels), scale, white)
		for i, label := range labels {
			c.text(10, 20+30*i, size, black, label)
		}
		if got := c.names(reader); !slices.Equal(got, labels) {
			t.Errorf("read %q, want %q", got, labels)
		}
	})
}

func TestTheBuiltinReaderKeepsShortWordsTogether(t *testing.T) {
	wantRead(t, 14, "0 B", "1 kB", "0 px", "0pt", "(4) Paste", "( 16.2; -9.5 )")
}

func TestTheBuiltinReaderKnowsRarerLetters(t *testing.T) {
	wantRead(t, 15, "Đóng", "Љубав", "Speed ½", "Size ≤ 10")
}

func TestTheBuiltinReaderPartsCellsButNotSpacedLetters(t *testing.T) {
	reader := open(t, sight.Options{Engine: "builtin"})
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 300, 130, scale, white)
		rows := [][]string{{"10 bytes", "2 Jan 2031"}, {"Line: 1", "INSERT"}}
		for i, row := range rows {
			c.text(c.text(10, 25+30*i, 14, black, row[0])+6, 25+30*i, 14, black, row[1])
		}
		x := 10
		for _, letter := range "DON'T SAVE" {
			x = c.text(x, 115, 14, black, string(letter)) + 1
		}
		if got, want := c.names(reader), append(slices.Concat(rows...), "DON'T SAVE"); !slices.Equal(got, want) {
			t.Errorf("read %q, want %q", got, want)
		}
	})
}

func TestTheBuiltinReaderSeesAGapOfAnyWidth(t *testing.T) {
	reader := ocr.NewBuiltin(models.Runtime{})
	defer func() { _ = reader.Close() }()
	for gap := 8; gap < 120; gap += 7 {
		c := newCanvas(t, 240, 11, 1, white)
		end := c.text(c.text(0, 11, 14, black, "Motion")+gap, 11, 14, black, "Alerts")
		line := image.NewGray(image.Rect(0, 0, end, 11))
		draw.Draw(line, line.Rect, c, image.Point{}, draw.Src)
		words, err := reader.Read(t.Context(), line)
		if err != nil || len(words) != 2 || words[0].Text != "Motion" || words[1].Text != "Alerts" || words[1].Apart < 0.5 {
			t.Errorf("%d px apart: read %v, %v", gap, words, err)
		}
	}
}

func TestALongMenuBarIsPartedWhereItIsCutForReading(t *testing.T) {
	reader := open(t, sight.Options{Engine: "builtin"})
	menus := strings.Fields("File Edit View Insert Format Styles Table Form Tools Window Help Select Image Layer Colors Filters")
	atEachScale(t, func(t *testing.T, scale float64) {
		c, x := newCanvas(t, 860, 40, scale, white), 10
		for _, menu := range menus {
			x = c.text(x, 25, 15, black, menu) + 9
		}
		if got := c.names(reader); !slices.Equal(got, menus) {
			t.Errorf("read %q, want %q", got, menus)
		}
	})
}

func TestTheBuiltinReaderKeepsTwoWordsAWideSpaceApart(t *testing.T) {
	reader := open(t, sight.Options{Engine: "builtin"})
	labels := []string{"Don't Save", "Delete All", "Invoice 1047"}
	atEachScale(t, func(t *testing.T, scale float64) {
		c := newCanvas(t, 240, 100, scale, white)
		for i, label := range labels {
			first, second, _ := strings.Cut(label, " ")
			c.text(c.text(10, 25+30*i, 16, black, first)+6, 25+30*i, 16, black, second)
		}
		if got := c.names(reader); !slices.Equal(got, labels) {
			t.Errorf("read %q, want %q", got, labels)
		}
	})
}
