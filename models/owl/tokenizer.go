package owl

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	startToken = "<|startoftext|>"
	endToken   = "<|endoftext|>"
	endOfWord  = "</w>"
)

var wordPattern = regexp.MustCompile(`'(?:s|t|re|ve|m|ll|d)|\pL+|\pN|[^\s\pZ\pL\pN]+`)

// A tokenizer is CLIP's byte-pair encoding.
type tokenizer struct {
	ids map[string]int64
	// ranks orders the merges, each written as its two halves with a space between.
	ranks map[string]int
	// letters gives each byte the printable character that stands for it in the files.
	letters [256]string
}

func loadTokenizer(dir string) (*tokenizer, error) {
	t := &tokenizer{ranks: map[string]int{}}
	vocabulary, err := os.ReadFile(filepath.Join(dir, "vocab.json"))
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(vocabulary, &t.ids); err != nil {
		return nil, fmt.Errorf("vocab.json: %w", err)
	}
	merges, err := os.ReadFile(filepath.Join(dir, "merges.txt"))
	if err != nil {
		return nil, err
	}
	for rank, merge := range strings.Split(string(merges), "\n") {
		t.ranks[merge] = rank
	}
	spare := rune(len(t.letters))
	for b := range t.letters {
		letter := rune(b)
		if letter == ' ' || !unicode.IsPrint(letter) {
			letter = spare
			spare++
		}
		t.letters[b] = string(letter)
	}
	return t, nil
}

// encode returns the tokens of text, between the start and end tokens.
func (t *tokenizer) encode(text string) []int64 {
	tokens := []int64{t.ids[startToken]}
	for _, word := range wordPattern.FindAllString(strings.ToLower(norm.NFC.String(text)), -1) {
		for _, piece := range t.split(word) {
			tokens = append(tokens, t.ids[piece])
		}
	}
	return append(tokens, t.ids[endToken])
}

func (t *tokenizer) split(word string) (pieces []string) {
	for _, b := range []byte(word) {
		pieces = append(pieces, t.letters[b])
	}
	pieces[len(pieces)-1] += endOfWord
	for {
		best, bestRank := -1, 0
		for i := range len(pieces) - 1 {
			if rank, ok := t.ranks[pieces[i]+" "+pieces[i+1]]; ok && (best < 0 || rank < bestRank) {
				best, bestRank = i, rank
			}
		}
		if best < 0 {
			return pieces
		}
		pieces = slices.Replace(pieces, best, best+2, pieces[best]+pieces[best+1])
	}
}
