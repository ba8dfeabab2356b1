package saccade

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"unicode/utf8"

	"saccade/internal/fault"
	"saccade/internal/reading"
	"saccade/observe"
)

const (
	usualTextPage = 12000
	maxTextHits   = 100
)

// ReadText says what Client.ReadText should read.
type ReadText struct {
	Target string `json:"target,omitempty" jsonschema:"A window or element. Default all in view"`
	Search string `json:"search,omitempty" jsonschema:"List only where these words are"`
	// Regex makes Search a regular expression in RE2 syntax.
	Regex  bool   `json:"regex,omitempty" jsonschema:"Search is RE2. Default false"`
	Source string `json:"source,omitempty" enum:"tree,pixels" jsonschema:"Default both"`
	Offset int    `json:"offset,omitempty" jsonschema:"Characters to skip. Default 0"`
	// MaxChars bounds Text.Text.
	MaxChars int `json:"max_chars,omitempty" jsonschema:"Default 12000"`
}

// Text is a page of text, or what a search found in it.
type Text struct {
	// Text has a tab between neighbours in a row. It is empty after a search.
	Text string `json:"text"`
	// Offset, Total and NextOffset count characters. NextOffset is 0 at the end.
	Offset     int `json:"offset"`
	Total      int `json:"total"`
	NextOffset int `json:"next_offset,omitempty"`
	// Hits is nil unless there was a search.
	Hits     []TextHit             `json:"hits,omitzero"`
	Degraded []observe.Degradation `json:"degraded,omitempty"`
}

// A TextHit is one place where a search matched.
type TextHit struct {
	Offset int `json:"offset"`
	// Text is what matched, and Line that with its surroundings.
	Text string `json:"text"`
	Line string `json:"line"`
	// Element is the id of what holds it. Text read with Source "pixels" has
	// none, and Bounds is then the box of its line.
	Element string       `json:"element,omitempty"`
	Bounds  observe.Rect `json:"bbox,omitzero"`
}

func (r ReadText) check() (*regexp.Regexp, error) {
	switch {
	case r.Offset < 0 || r.MaxChars < 0:
		return nil, fault.New(InvalidArgument, "count from 0", "offset and max_chars cannot be negative")
	case !slices.Contains([]string{"", "tree", "pixels"}, r.Source):
		return nil, fault.New(InvalidArgument, "use tree or pixels, or leave it out", "unknown source %s", observe.Quote(r.Source))
	case r.Search == "":
		return nil, nil
	}
	return reading.Pattern(r.Search, r.Regex)
}

// ReadText returns text in reading order, with what is scrolled out of view
// where the tree has it. It never reads a password field.
func (c *Client) ReadText(ctx context.Context, r ReadText) (Text, error) {
	return call(ctx, c.engine, func(ctx context.Context) (Text, error) {
		pattern, err := r.check()
		if err != nil {
			return Text{}, err
		}
		doc, degraded, err := c.gatherText(ctx, r.Target, r.Source)
		if err != nil {
			return Text{}, err
		}
		text := Text{Total: doc.Len(), Degraded: degraded}
		text.Offset = min(r.Offset, text.Total)
		if pattern == nil {
			text.Text = doc.Page(text.Offset, cmp.Or(r.MaxChars, usualTextPage))
			if end := text.Offset + utf8.RuneCountInString(text.Text); end < text.Total {
				text.NextOffset = end
			}
			return text, nil
		}
		text.Hits = []TextHit{}
		for i, hit := range doc.Search(pattern, text.Offset, maxTextHits+1) {
			if i == maxTextHits {
				text.NextOffset = hit.Offset
				break
			}
			found := TextHit{Offset: hit.Offset, Text: hit.Text, Line: hit.Line, Element: hit.Block.ID}
			if found.Element == "" {
				found.Bounds = hit.Block.Bounds
			}
			text.Hits = append(text.Hits, found)
		}
		return text, nil
	})
}
