package ocr

import (
	"math"
	"slices"
	"strings"
	"testing"
	"unicode"
)

func symbolOf(t *testing.T, letter rune) int {
	t.Helper()
	symbol := slices.IndexFunc(alphabet, func(group string) bool { return strings.ContainsRune(group, letter) })
	if symbol < 0 {
		t.Fatalf("%q is not in the alphabet", letter)
	}
	return symbol
}

// readingOf makes a step of each letter. An underscore is a blank, and an at sign part of a picture.
func readingOf(t *testing.T, steps string) (r reading) {
	t.Helper()
	for _, letter := range steps {
		symbols, zone := make([]float32, len(alphabet)), make([]float32, zones)
		switch letter {
		case '@':
			symbols[blank], zone[zonePicture] = 1, 1
		case '_':
			symbols[blank] = 1
		default:
			symbols[symbolOf(t, letter)] = 1
		}
		r.symbols, r.zones = append(r.symbols, symbols...), append(r.zones, zone...)
	}
	return r
}

func TestStepsBecomeWordsAndPictures(t *testing.T) {
	word := func(text string, left, right int) Word {
		return Word{Text: text, Left: left, Right: right, Confidence: 1}
	}
	picture := func(left, right int) Word { return Word{Left: left, Right: right, Confidence: 1, Picture: true} }
	for steps, want := range map[string][]Word{
		"_aal_l_":   {word("all", 1, 6)},
		" a _ b ":   {word("a", 1, 2), word("b", 5, 6)},
		"@@@_Go":    {picture(0, 3), word("Go", 4, 6)},
		"a_@@_b":    {word("a", 0, 1), picture(2, 4), word("b", 5, 6)},
		"a_@_b":     {word("ab", 0, 5)},
		"a \ufffd7": {word("a", 0, 1), {Text: "\ufffd7", Left: 2, Right: 4}},
		"__":        nil,
	} {
		if got := readingOf(t, steps).words(); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", steps, got, want)
		}
	}
}

func TestALetterThatWasNearlyReadMakesItsWordDoubtful(t *testing.T) {
	r := readingOf(t, "7_5")
	between := r.symbolsAt(1)
	between[blank], between[symbolOf(t, '.')] = 0.6, 0.4
	if got := r.words(); len(got) != 1 || got[0].Text != "75" || math.Abs(got[0].Confidence-0.6) > 1e-6 {
		t.Errorf("got %v", got)
	}
}

func TestLookAlikeLettersTakeTheScriptOfTheirWordOrLine(t *testing.T) {
	for _, line := range []string{"Copy a page", "Сохранить с паролем", "Открыть Excel и PDF", "ΑΝΟΙΓΜΑ ΤΩΡΑ", "OK", "Größe 5 µm"} {
		var words [][]int
		for word := range strings.FieldsSeq(line) {
			words = append(words, nil)
			for _, letter := range word {
				words[len(words)-1] = append(words[len(words)-1], symbolOf(t, letter))
			}
		}
		if got := strings.Join(spell(words), " "); got != line {
			t.Errorf("got %+q, want %+q", got, line)
		}
	}
}

func TestNoLetterIsTwiceInTheAlphabetOrTwiceInOneScript(t *testing.T) {
	for symbol, group := range alphabet {
		for _, letter := range group {
			if first := symbolOf(t, letter); first != symbol {
				t.Errorf("%q is symbols %d and %d", letter, first, symbol)
			}
		}
		for _, script := range scripts {
			if letters := slices.DeleteFunc([]rune(group), func(r rune) bool { return !unicode.Is(script, r) }); len(letters) > 1 {
				t.Errorf("%q has several letters of one script", group)
			}
		}
	}
}

func TestALetterSpreadOverTwoStepsIsRead(t *testing.T) {
	r := readingOf(t, "7___")
	for step, probability := range []float32{2: 0.3, 3: 0.45} {
		if all := r.symbolsAt(step); probability > 0 {
			all[blank], all[symbolOf(t, '1')] = 1-probability, probability
		}
	}
	if got := r.words(); len(got) != 1 || got[0].Text != "71" || math.Abs(got[0].Confidence-(1-0.7*0.55)) > 1e-6 {
		t.Errorf("got %v", got)
	}
}

func TestALetterThatWasNearlyReadAtEitherEndMakesItsWordDoubtful(t *testing.T) {
	for _, step := range []int{0, 5} {
		r := readingOf(t, "__75__")
		all := r.symbolsAt(step)
		all[blank], all[symbolOf(t, '1')] = 0.6, 0.4
		if got := r.words(); len(got) != 1 || got[0].Text != "75" || math.Abs(got[0].Confidence-0.6) > 1e-6 {
			t.Errorf("at step %d: got %v", step, got)
		}
	}
}

func TestASeamBelongsToTheWordAfterIt(t *testing.T) {
	r := readingOf(t, "a_ _b_ _c")
	r.zones[6*zones+zoneSeam] = 0.75
	if got := r.words(); len(got) != 3 || got[0].Apart != 0 || got[1].Apart != 0 || got[2].Apart != 0.75 {
		t.Errorf("got %v", got)
	}
}
