//go:build cgo && gocv_specific_modules

package sight

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"

	"saccade/internal/imaging"
	"saccade/models/icons"
	"saccade/models/ocr"
	"saccade/observe"
)

// A script is an engine that gives the readings it was told to, in turn.
type script struct {
	ocr.Engine
	readings [][]ocr.Word
}

func (s *script) Read(context.Context, *image.Gray) (words []ocr.Word, _ error) {
	if len(s.readings) > 0 {
		words, s.readings = s.readings[0], s.readings[1:]
	}
	return words, nil
}

// readAs draws strokes, and returns the labels that come of the engine's readings of them.
func readAs(t *testing.T, strokes []image.Rectangle, readings ...[]ocr.Word) (labels []string) {
	t.Helper()
	page := image.NewRGBA(image.Rect(-10, -10, 200, 30))
	draw.Draw(page, page.Rect, image.White, image.Point{}, draw.Src)
	for _, stroke := range strokes {
		draw.Draw(page, stroke, image.NewUniform(color.Black), image.Point{}, draw.Src)
	}
	px := observe.PixelsOf(page)
	box := px.Bounds().Inset(5)
	namer, _ := icons.New(icons.Options{ThemeDirs: []string{}}) // these options are valid
	defer namer.Close()
	l := line{Sight: &Sight{engine: &script{readings: readings}, icons: namer}, px: px, Ink: imaging.InkOf(px, box, 1)}
	seen, err := l.readText(t.Context(), box)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range seen {
		labels = append(labels, s.Text)
	}
	return labels
}

// letters returns n glyphs shaped like an L, 8 pixels apart, from x on.
func letters(x, n int) (strokes []image.Rectangle) {
	for ; n > 0; x, n = x+8, n-1 {
		strokes = append(strokes, image.Rect(x, 0, x+2, 12), image.Rect(x, 10, x+6, 12))
	}
	return strokes
}

func TestAReadingIsHeldToTheInk(t *testing.T) {
	sure := func(text string, left, right int) ocr.Word {
		return ocr.Word{Text: text, Left: left, Right: right, Confidence: 0.9}
	}
	seven := []image.Rectangle{image.Rect(8, 0, 14, 2), image.Rect(11, 0, 13, 12)}
	slash := []image.Rectangle{image.Rect(12, 0, 14, 4), image.Rect(10, 4, 12, 8), image.Rect(8, 8, 10, 12)}
	for want, test := range map[string]struct {
		strokes []image.Rectangle
		reading []ocr.Word
	}{
		"notes.txt": {slices.Concat(letters(0, 5), []image.Rectangle{image.Rect(40, 10, 42, 12)}, letters(45, 3)), []ocr.Word{sure("notes", 0, 42), sure("txt", 45, 67)}},
		"notes txt": {slices.Concat(letters(0, 5), letters(42, 3)), []ocr.Word{sure("notes", 0, 38), sure("txt", 42, 64)}},
		"272":       {slices.Concat(letters(0, 1), seven, letters(16, 1)), []ocr.Word{sure("2/2", 0, 22)}},
		"2/2":       {slices.Concat(letters(0, 1), slash, letters(16, 1)), []ocr.Word{sure("2/2", 0, 22)}},
		"Tabs":      {letters(0, 4), []ocr.Word{sure("Tabs", 0, 30), sure("|", 30, 30)}},
	} {
		if got := readAs(t, test.strokes, test.reading); !slices.Equal(got, []string{want}) {
			t.Errorf("read %q, want %q", got, want)
		}
	}
}

func TestADigitThatEndsANameIsKept(t *testing.T) {
	one := []image.Rectangle{image.Rect(35, 0, 37, 12), image.Rect(34, 1, 35, 3), image.Rect(32, 2, 34, 4)}
	tee := []image.Rectangle{image.Rect(33, 1, 35, 12), image.Rect(32, 3, 38, 4), image.Rect(35, 11, 38, 12)}
	seven := []image.Rectangle{image.Rect(32, 0, 38, 2), image.Rect(35, 0, 37, 12)}
	for _, test := range []struct {
		last       []image.Rectangle
		read, want string
	}{
		{one, "notet.txt", "note1.txt"}, {one, "note.txt", "note1.txt"}, {one, "notel.txt", "note1.txt"}, {one, "note1.txt", "note1.txt"},
		{tee, "sheet.txt", "sheet.txt"}, {[]image.Rectangle{image.Rect(35, 0, 37, 12), image.Rect(32, 3, 35, 4)}, "sheet.txt", "sheet.txt"},
		{letters(32, 1), "novel.txt", "novel.txt"}, {seven, "row5/.txt", "row57.txt"},
	} {
		strokes := slices.Concat(letters(0, 4), test.last, []image.Rectangle{image.Rect(40, 10, 42, 12)}, letters(44, 3))
		if got := readAs(t, strokes, []ocr.Word{{Text: test.read, Right: 66, Confidence: 0.9}}); !slices.Equal(got, []string{test.want}) {
			t.Errorf("%q became %q, want %q", test.read, got, test.want)
		}
	}
}

func TestASignInFrontAsksForASecondReading(t *testing.T) {
	for first, want := range map[string]string{"[farm": "farm", "harm": "harm"} {
		readings := [][]ocr.Word{{{Text: first, Right: 38, Confidence: 0.8}}, {{Text: "farm", Right: 38, Confidence: 0.95}}}
		if got := readAs(t, letters(0, 5), readings...); !slices.Equal(got, []string{want}) {
			t.Errorf("%q became %q, want %q", first, got, want)
		}
	}
}

func TestASecondReadingCountsIfItIsSureOrAgrees(t *testing.T) {
	for _, test := range []struct {
		second     string
		confidence float64
		want       string
	}{{"Row8", 0.95, "Row8"}, {"Row8", 0.7, "@Row3"}, {"Row3", 0.7, "Row3"}, {"Row3", 0.3, "@Row3"}, {"Row", 0.7, "@Row3"}} {
		first, second := ocr.Word{Text: "@Row3", Right: 38, Confidence: 0.5}, ocr.Word{Text: test.second, Right: 38, Confidence: test.confidence}
		if got := readAs(t, letters(0, 5), []ocr.Word{first}, []ocr.Word{second}); !slices.Equal(got, []string{test.want}) {
			t.Errorf("with %v, read %q, want %q", second, got, test.want)
		}
	}
}

func TestAWordBesideAnUnreadOneIsNoLabel(t *testing.T) {
	// The tops of n letters, as of a line that is half out of view.
	tops := func(x, n int) (strokes []image.Rectangle) {
		for i := range n {
			strokes = append(strokes, image.Rect(x+5*i, 0, x+5*i+3, 6))
		}
		return strokes
	}
	for gap, want := range map[int][]string{6: nil, 30: {"All"}} {
		reading := []ocr.Word{{Text: "All", Right: 13, Confidence: 0.9}, {Text: "h~#+~n~", Left: 13 + gap, Right: 46 + gap, Confidence: 0.1}}
		if got := readAs(t, slices.Concat(tops(0, 3), tops(13+gap, 7)), reading); !slices.Equal(got, want) {
			t.Errorf("%d px from it, read %q, want %q", gap, got, want)
		}
	}
}
