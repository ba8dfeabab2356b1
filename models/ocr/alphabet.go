package ocr

import (
	_ "embed"
	"slices"
	"strings"
	"unicode"
)

// Each group in it is letters of several scripts that look the same. A change needs `make train-reader`.
//
//go:embed alphabet.txt
var alphabetFile string

// The symbols that come before those of the file. Foreign is a letter of any other script.
const blank, space, foreign = 0, 1, 2

var (
	alphabet = append([]string{"", " ", string(unicode.ReplacementChar)}, strings.Fields(alphabetFile)...)
	scripts  = []*unicode.RangeTable{unicode.Latin, unicode.Cyrillic, unicode.Greek}
)

// spell writes each word in its script. One that could be in several, such as "a", follows its line.
func spell(words [][]int) []string {
	line := make([]int, len(scripts))
	fits := make([][]int, len(words))
	for i, word := range words {
		fits[i] = make([]int, len(scripts))
		for s, script := range scripts {
			for _, symbol := range word {
				if _, ok := letterIn(script, symbol); ok {
					fits[i][s]++
					line[s]++
				}
			}
		}
	}
	texts := make([]string, len(words))
	for i, word := range words {
		best := 0
		for s := range scripts {
			if slices.Compare([]int{fits[i][s], line[s]}, []int{fits[i][best], line[best]}) > 0 {
				best = s
			}
		}
		letters := make([]rune, len(word))
		for j, symbol := range word {
			letters[j], _ = letterIn(scripts[best], symbol)
		}
		texts[i] = string(letters)
	}
	return texts
}

// letterIn returns the symbol as a letter of script, or else in its first form.
func letterIn(script *unicode.RangeTable, symbol int) (letter rune, ok bool) {
	forms := []rune(alphabet[symbol])
	at := slices.IndexFunc(forms, func(r rune) bool { return unicode.Is(script, r) })
	return forms[max(at, 0)], at >= 0
}
