package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"saccade/internal/fault"
)

// maxProblems is the most that a Report lists.
const maxProblems = 100

// An Anchor names one record, and with it all before. Kept elsewhere, it shows
// whether the log was later rolled back or replaced.
type Anchor struct {
	Seq  uint64
	Hash string
}

func (a Anchor) String() string { return fmt.Sprintf("%d:%s", a.Seq, a.Hash) }

// ParseAnchor reads what String wrote.
func ParseAnchor(text string) (Anchor, error) {
	seq, hash, _ := strings.Cut(strings.ToLower(strings.TrimSpace(text)), ":")
	n, err := strconv.ParseUint(seq, 10, 64)
	if err != nil || n == 0 || len(hash) != 64 {
		return Anchor{}, fault.New(fault.InvalidArgument, "give what an earlier verify printed", "an anchor is a record's number, a colon and its hash")
	}
	return Anchor{n, hash}, nil
}

// A Problem is one sign that the log is not as it was written.
type Problem struct {
	Place
	What string
}

func (p Problem) String() string { return p.Place.String() + ": " + p.What }

// A Report is what Verify found.
type Report struct {
	Records, Files int
	Last           Anchor
	// Expired is the last record that retention has removed.
	Expired uint64
	// Torn means that the log ends in part of a line, which no caller was told was written.
	Torn bool
	// Problems is empty for an intact log. More counts those that are not listed.
	Problems []Problem
	More     int
}

// Verify checks every line against the key, if there is one, its neighbours, the head and the anchors.
func Verify(f Folder, key []byte, anchors ...Anchor) (Report, error) {
	var h head
	v, err := f.view(func() (err error) { h, err = f.readHead(key); return err })
	if err != nil {
		return Report{}, err
	}
	defer v.close()
	if len(v.files) == 0 && h.Seq == 0 {
		return Report{}, f.noLog() // an emptied folder must not pass for intact
	}
	c := &checker{key: key, anchors: append(slices.Clone(anchors), Anchor{h.Seq, h.Last}), at: Place{File: string(f)}}
	for l, err := range v.lines {
		if err != nil {
			return Report{}, err
		}
		c.check(l)
	}
	if c.Files = len(v.files); h.File == "" && c.Files > 0 {
		c.report(Place{File: f.path(headName)}, "is missing or damaged, so records may be gone from the end")
	}
	c.finish(anchors)
	return c.Report, nil
}

// A gap is a run of records that were not where they belong.
type gap struct {
	Place
	from, to uint64
	// seen counts the lines that account for some of them: damaged ones, or ones found later.
	seen  uint64
	where string
}

type checker struct {
	Report
	key     seal
	anchors []Anchor
	at      Place
	gaps    []gap
	// damaged counts the bad lines since Last, and previous is the number on the last good one.
	damaged, previous uint64
}

func (c *checker) report(at Place, format string, args ...any) {
	if len(c.Problems) == maxProblems {
		c.More++
		return
	}
	c.Problems = append(c.Problems, Problem{at, fmt.Sprintf(format, args...)})
}

func (c *checker) check(l line) {
	var r Record
	intact := c.key.open(l.text, &r)
	if !intact && l.unfinished && r.Seq == 0 {
		c.Torn = true
		return
	}
	if c.at = l.Place; !intact {
		c.damaged++
		c.report(l.Place, "was edited or damaged: it does not match its hash")
		return
	}
	c.Records++
	c.checkOrder(r)
	for _, a := range c.anchors {
		if a.Seq == r.Seq && a.Hash != r.Hash {
			c.report(l.Place, "record %d is not the one that the head or an anchor names: the log was rewritten", r.Seq)
		}
	}
	switch r.Event {
	case Pruned:
		c.Expired = max(c.Expired, r.Through)
	case HeadLost:
		c.report(l.Place, "the head file was missing or damaged, so records may be gone before this line")
	}
}

func (c *checker) checkOrder(r Record) {
	follows := r.Seq == c.previous+1
	if c.previous = r.Seq; r.Seq <= c.Last.Seq {
		what := "is there twice"
		if i := slices.IndexFunc(c.gaps, func(g gap) bool { return g.from <= r.Seq && r.Seq <= g.to }); i >= 0 {
			c.gaps[i].seen++
			what = "is out of order"
		}
		if !follows { // a run of them is one problem
			c.report(c.at, "record %d %s: it comes after record %d", r.Seq, what, c.Last.Seq)
		}
		return
	}
	switch {
	case r.Seq > c.Last.Seq+1 && len(c.gaps) > maxProblems:
		c.More++
	case r.Seq > c.Last.Seq+1:
		c.gaps = append(c.gaps, gap{c.at, c.Last.Seq + 1, r.Seq - 1, c.damaged, "before this line"})
	case r.Prev != c.Last.Hash:
		c.report(c.at, "does not follow from the record before, which was replaced")
	}
	c.Last, c.damaged = Anchor{r.Seq, r.Hash}, 0
}

// finish reports the gaps that neither retention nor other lines explain.
func (c *checker) finish(given []Anchor) {
	end := slices.MaxFunc(c.anchors, func(a, b Anchor) int { return cmp.Compare(a.Seq, b.Seq) }).Seq
	for _, g := range append(c.gaps, gap{c.at, c.Last.Seq + 1, end, c.damaged, "at the end of the log"}) {
		switch from := max(g.from, c.Expired+1); {
		case from+g.seen > g.to:
		case from == g.to:
			c.report(g.Place, "record %d is missing %s", from, g.where)
		default:
			c.report(g.Place, "records %d to %d are missing %s", from, g.to, g.where)
		}
	}
	for _, a := range given {
		if a.Seq <= c.Expired {
			c.report(c.at, "the anchor's record %d has expired, so it proves nothing", a.Seq)
		}
	}
}
