package reading

import (
	"regexp"
	"sort"
	"strings"
	"unicode/utf8"

	"saccade/internal/fault"
	"saccade/observe"
)

const (
	// MaxSearch is the most bytes in a search.
	MaxSearch = 1000
	// contextChars is how much of its line is shown to each side of a hit.
	contextChars = 80
	maxHitChars  = 300
)

// A Document is lines joined into one text: blocks by tabs, lines by line breaks.
type Document struct {
	text   strings.Builder
	starts []int // of each block, in bytes
	blocks []Block
}

// Add appends lines, with an empty one between them and any earlier.
func (d *Document) Add(lines []Line) {
	separator := "\n\n"
	for _, line := range lines {
		for _, b := range line {
			if d.text.Len() > 0 {
				d.text.WriteString(separator)
			}
			d.starts, d.blocks = append(d.starts, d.text.Len()), append(d.blocks, b)
			d.text.WriteString(b.Text)
			separator = "\t"
		}
		separator = "\n"
	}
}

// Len counts characters.
func (d *Document) Len() int { return utf8.RuneCountInString(d.text.String()) }

// Page returns up to limit characters from offset.
func (d *Document) Page(offset, limit int) string {
	rest := skip(d.text.String(), offset)
	return rest[:len(rest)-len(skip(rest, limit))]
}

func skip(text string, characters int) string {
	for at := range text {
		if characters--; characters < 0 {
			return text[at:]
		}
	}
	return ""
}

// Pattern compiles a search. Plain words match in any case and across any spacing.
func Pattern(search string, isRegexp bool) (*regexp.Regexp, error) {
	if len(search) > MaxSearch || !isRegexp && strings.TrimSpace(search) == "" {
		return nil, fault.New(fault.InvalidArgument, "search for a few words", "search must hold from 1 to %d bytes besides spaces", MaxSearch)
	}
	if !isRegexp {
		words := strings.Fields(regexp.QuoteMeta(search))
		search = "(?i)" + strings.Join(words, `[\s\p{Z}]+`)
	}
	pattern, err := regexp.Compile("(?m)" + search)
	if err != nil {
		return nil, fault.New(fault.InvalidArgument, "use RE2 syntax, or leave regex out", "bad regular expression: %s", observe.Quote(err.Error()))
	}
	return pattern, nil
}

// A Hit is one place where a search matched.
type Hit struct {
	// Offset counts characters from the start of the document.
	Offset int
	// Text is what matched, and Line that with its surroundings.
	Text, Line string
	// Block is the one in which it starts.
	Block Block
}

// Search returns up to limit hits that start at offset or later.
func (d *Document) Search(pattern *regexp.Regexp, offset, limit int) (hits []Hit) {
	text := d.text.String()
	first := len(text) - len(skip(text, offset))
	// Starting at the line's beginning keeps ^ and \b true.
	for at := strings.LastIndexByte(text[:first], '\n') + 1; at < len(text) && len(hits) < limit; {
		const batch = 4096
		found := pattern.FindAllStringIndex(text[at:], batch)
		for _, span := range found {
			if from, to := at+span[0], at+span[1]; from >= first && to > from && len(hits) < limit {
				offset, first = offset+utf8.RuneCountInString(text[first:from]), from
				hits = append(hits, d.hit(from, to, offset))
			}
		}
		if len(found) < batch {
			break
		}
		at += found[batch-1][1]
	}
	return hits
}

func (d *Document) hit(from, to, offset int) Hit {
	text := d.text.String()
	to -= len(skip(text[from:to], maxHitChars))
	before := text[strings.LastIndexByte(text[:from], '\n')+1 : from]
	before = skip(before, utf8.RuneCountInString(before)-contextChars)
	after, _, _ := strings.Cut(text[to:len(text)-len(skip(text[to:], contextChars))], "\n")
	return Hit{Offset: offset, Text: text[from:to], Line: before + text[from:to] + after, Block: d.blocks[sort.SearchInts(d.starts, from+1)-1]}
}
