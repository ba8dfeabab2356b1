package observe

import (
	"context"
	"image"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const alikeInBothCases = "COSUVWXZ"

var longMinus = regexp.MustCompile(`^[−–—](\d)`)

// readCells returns what each box reads as, which may be nothing.
func (r *reader) readCells(ctx context.Context, f Frame, boxes []image.Rectangle) ([]Sighting, error) {
	patches := make([]Patch, len(boxes))
	for i, box := range boxes {
		patches[i] = Patch{Box: box, Role: RoleCell}
	}
	seen, err := r.read(ctx, f, patches)
	readings := make([]Sighting, len(boxes))
	for i, box := range boxes {
		if len(seen) > 0 && seen[0].Box.In(box) {
			readings[i], seen = seen[0], seen[1:]
		}
	}
	return readings, err
}

// readEntries lists the cells that hold something, and the current one.
func (d *drawnSheet) readEntries(ctx context.Context, r *reader, f Frame, seen []Sighting) error {
	readings := map[image.Rectangle]Sighting{}
	var unread []image.Rectangle
	for _, e := range d.Entries {
		for _, line := range e.Lines {
			if known, ok := readingOf(line, seen); ok {
				readings[line] = known
			} else {
				unread = append(unread, line)
			}
		}
	}
	again, err := r.readCells(ctx, f, unread)
	for i, line := range unread {
		if readings[line] = again[i]; again[i].Text == "" {
			readings[line] = wordsIn(line, seen)
		}
	}
	settleCase(readings, d.Capital())
	listsCurrent := !d.HasCurrent || d.IsOverlaid(d.Current)
	for _, e := range d.Entries {
		if before := d.Current.Y < e.At.Y || d.Current.Y == e.At.Y && d.Current.X <= e.At.X; before && !listsCurrent {
			if listsCurrent = true; d.Current != e.At {
				d.cells = append(d.cells, d.cellAt(d.Current))
			}
		}
		cell := d.cellAt(e.At)
		for _, line := range e.Lines {
			reading := readings[line]
			reading.Text = longMinus.ReplaceAllString(reading.Text, "-$1")
			cell.Value, cell.Confidence = strings.TrimSpace(cell.Value+" "+reading.Text), min(cell.Confidence, reading.Confidence)
			for _, word := range reading.Words {
				cell.Words = append(cell.Words, Word{Text: word.Text, Bounds: f.ToDesktop(word.Box), Coloured: word.Coloured})
			}
		}
		// A number that does not fit is shown as ###.
		if cell.Clipped = e.Full && len(e.Lines) == 1 && strings.ContainsFunc(cell.Value, unicode.IsLetter); cell.Clipped {
			cell.Value = strings.TrimRight(cell.Value, ".… \uFFFD") + "…"
		}
		d.cells = append(d.cells, cell)
	}
	if !listsCurrent {
		d.cells = append(d.cells, d.cellAt(d.Current))
	}
	return err
}

// settleCase tells a lone x from an X by the height of the sheet's numbers, or else by that of a capital.
func settleCase(readings map[image.Rectangle]Sighting, capital int) {
	var heights []int
	for line, s := range readings {
		if s.Text != "" && strings.Trim(s.Text, "0123456789") == "" {
			heights = append(heights, line.Dy())
		}
	}
	if slices.Sort(heights); len(heights) > 0 {
		capital = heights[len(heights)/2]
	}
	for line, s := range readings {
		if len(s.Text) == 1 && strings.Contains(alikeInBothCases, s.Text) && 8*line.Dy() < 7*capital {
			s.Text = strings.ToLower(s.Text)
			s.Words = []SeenWord{{Text: s.Text, Box: s.Box}}
			readings[line] = s
		}
	}
}

// readingOf returns the sure text that is all of a line's ink.
func readingOf(line image.Rectangle, seen []Sighting) (Sighting, bool) {
	const sure = 0.9
	at := slices.IndexFunc(seen, func(s Sighting) bool {
		return s.Role == RoleText && s.Confidence >= sure && len(s.Text) > 2 && middleOf(s.Box).In(line) &&
			abs(s.Box.Min.X-line.Min.X) <= 1 && abs(s.Box.Max.X-line.Max.X) <= 1
	})
	if at < 0 {
		return Sighting{}, false
	}
	return seen[at], true
}

// wordsIn joins the words that are known in a line which has a picture too. What shows but cannot be read is U+FFFD.
func wordsIn(line image.Rectangle, seen []Sighting) (all Sighting) {
	all.Confidence = 1
	for _, s := range seen {
		for _, word := range s.Words {
			if s.Role == RoleText && middleOf(word.Box).In(line) {
				all.Words, all.Confidence = append(all.Words, word), min(all.Confidence, s.Confidence)
			}
		}
	}
	if len(all.Words) == 0 {
		return Sighting{Text: string(unicode.ReplacementChar)}
	}
	slices.SortFunc(all.Words, func(a, b SeenWord) int { return a.Box.Min.X - b.Box.Min.X })
	for _, word := range all.Words {
		all.Text = strings.TrimSpace(all.Text + " " + word.Text)
	}
	return all
}
