package sightbench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"

	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
)

// expanderWidth is how far GTK 3 indents a cell's box for an expander that it does not draw.
const expanderWidth = 18

// A Tally counts outcomes. For a name that is absent, a refusal is a hit.
// Listed counts those misses that offered the right element among their candidates.
type Tally struct{ Hit, Miss, Listed, Wrong int }

func (t Tally) total() int { return t.Hit + t.Miss + t.Wrong }

// A Score sums the outcomes of some shots. The zero value is empty.
type Score struct {
	Shots   int
	Tallies map[Kind]Tally
	// Junk counts those of the Elements that lie on nothing in the tree.
	Elements, Junk int
	// ExactValues counts those of the Values, which are numbers and the contents of fields, that were read without a slip.
	Values, ExactValues int
	// Failures describes each miss and wrong answer.
	Failures []string
}

// Add includes other in s.
func (s *Score) Add(other Score) {
	s.Shots, s.Elements, s.Junk = s.Shots+other.Shots, s.Elements+other.Elements, s.Junk+other.Junk
	s.Values, s.ExactValues = s.Values+other.Values, s.ExactValues+other.ExactValues
	s.Failures = append(s.Failures, other.Failures...)
	for kind, t := range other.Tallies {
		s.count(kind, t)
	}
}

func (s *Score) count(kind Kind, t Tally) {
	if s.Tallies == nil {
		s.Tallies = map[Kind]Tally{}
	}
	sum := s.Tallies[kind]
	s.Tallies[kind] = Tally{sum.Hit + t.Hit, sum.Miss + t.Miss, sum.Listed + t.Listed, sum.Wrong + t.Wrong}
}

// Print writes s as a table.
func (s *Score) Print(w io.Writer, title string) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s, %d shots\ttargets\thit\tmiss\tlisted\twrong\n", title, s.Shots)
	for _, kind := range kinds {
		if t := s.Tallies[kind]; t.total() > 0 {
			fmt.Fprintf(table, "%s\t%d\t%s\t%s\t%s\t%d\n", kind, t.total(),
				percent(t.Hit, t.total()), percent(t.Miss, t.total()), percent(t.Listed, t.total()), t.Wrong)
		}
	}
	if s.Values > 0 {
		fmt.Fprintf(table, "values: %s of %d read exactly\n", percent(s.ExactValues, s.Values), s.Values)
	}
	fmt.Fprintf(table, "junk: %s of %d elements\n\n", percent(s.Junk, s.Elements), s.Elements)
	return table.Flush()
}

// Summary returns the main rates on one line.
func (s *Score) Summary() string {
	line, wrong := "", 0
	main := []Kind{Text, Field, Icon}
	if s.Tallies[BoxDecoy].total() > 0 {
		main = []Kind{Text, Field, TextArea, DropDown, Toggle, Decoy, BoxDecoy}
	} else if s.Tallies[Decoy].total() > 0 {
		main = []Kind{Field, TextArea, Toggle, Switch, Decoy}
	}
	for _, kind := range kinds {
		t := s.Tallies[kind]
		if wrong += t.Wrong; slices.Contains(main, kind) {
			line += fmt.Sprintf("%s %d/%d, ", kind, t.Hit, t.total())
		}
	}
	return fmt.Sprintf("%swrong %d", line, wrong)
}

func percent(part, whole int) string {
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(max(whole, 1)))
}

// Observe looks at the shot through its pixels alone.
func (s *Shot) Observe(ctx context.Context, sight observe.Sight) (*observe.Snapshot, error) {
	desktop, err := s.still()
	if err != nil {
		return nil, err
	}
	return desktop.observe(ctx, sight)
}

func (s *still) observe(ctx context.Context, sight observe.Sight) (*observe.Snapshot, error) {
	// The budget is lifted so that a busy machine cannot change the rates.
	sources := observe.Sources{Capture: s, Sight: sight, SightBudget: time.Hour}
	if s.windows != nil {
		sources.Windows = s
	}
	snapshot, err := observe.NewObserver(sources).Look(ctx, observe.Options{})
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(snapshot.Degraded, func(d observe.Degradation) bool { return d.Source == "ocr" }); at >= 0 {
		return nil, errors.New(snapshot.Degraded[at].Reason)
	}
	return snapshot, nil
}

// A frozen is a scene that is one snapshot. Names need nothing else of a scene.
type frozen struct {
	locate.Scene
	snapshot *observe.Snapshot
}

func (f frozen) Look(context.Context, observe.Options) (*observe.Snapshot, error) {
	return f.snapshot, nil
}

// A finder locates a target, and returns the look that the ids of a refusal come from.
type finder func(query string) (locate.Match, *observe.Snapshot, error)

// finderIn searches snapshot as a click would.
func finderIn(ctx context.Context, snapshot *observe.Snapshot) finder {
	return finderOn(ctx, new(locate.Ladder), frozen{snapshot: snapshot}, snapshot)
}

func finderOn(ctx context.Context, ladder *locate.Ladder, scene locate.Scene, snapshot *observe.Snapshot) finder {
	return func(query string) (locate.Match, *observe.Snapshot, error) {
		parsed, err := locate.Parse(query)
		if err != nil {
			return locate.Match{}, snapshot, err
		}
		result, err := ladder.One(ctx, scene, locate.Query{Target: parsed, AskModel: true})
		if err != nil {
			return locate.Match{}, snapshot, err
		}
		return result.Matches[0], snapshot, locate.Check(snapshot, result.Matches[0])
	}
}

// Score searches snapshot for each of the shot's targets.
func (s *Shot) Score(ctx context.Context, snapshot *observe.Snapshot) (Score, error) {
	score, err := s.score(s.targets(), snapshot, finderIn(ctx, snapshot))
	s.scoreValues(snapshot, &score)
	return score, err
}

func (s *Shot) score(targets []target, snapshot *observe.Snapshot, find finder) (Score, error) {
	score := Score{Shots: 1}
	for _, t := range targets {
		match, seen, err := find(t.query)
		if err != nil && !fault.Is(err, fault.NotFound) && !fault.Is(err, fault.Ambiguous) && !fault.Is(err, fault.Covered) && !fault.Is(err, fault.Disabled) {
			return score, err
		}
		if fault.Is(err, fault.Disabled) && t.fact != nil && t.fact.States.Has(observe.Disabled) {
			err = nil // rightly refused, if it is the right element
		}
		outcome, why := s.judge(t, seen, match, err)
		if score.count(t.kind, outcome); outcome.Hit == 0 {
			score.Failures = append(score.Failures, fmt.Sprintf("%s: %s: %s: %s", s.Name(), t.kind, t.query, why))
		}
	}
	for _, e := range snapshot.Elements {
		if e.Window != snapshot.Windows[0].ID {
			continue
		}
		score.Elements++
		if !slices.ContainsFunc(s.Truth, func(f Fact) bool { return !f.Role.Container() && f.holds(e.Bounds.Center()) }) {
			score.Junk++
		}
	}
	return score, nil
}

func (s *Shot) judge(t target, snapshot *observe.Snapshot, match locate.Match, refusal error) (outcome Tally, why string) {
	switch {
	case refusal != nil && t.fact == nil:
		return Tally{Hit: 1}, ""
	case refusal != nil:
		f, miss := fault.From(refusal), Tally{Miss: 1}
		if slices.ContainsFunc(snapshot.Elements, func(e observe.Element) bool {
			return t.fact.holds(e.Bounds.Center()) && slices.ContainsFunc(f.Candidates, func(c fault.Candidate) bool { return c.Target == e.ID })
		}) {
			miss.Listed = 1
		}
		return miss, fmt.Sprintf("%s at %v; saw %v; candidates %v", f.Message, t.fact.Bounds, t.fact.seenIn(snapshot), f.Candidates)
	}
	found := fmt.Sprintf("%v at %v", match.Element, match.Bounds)
	const state = observe.Checked | observe.Mixed
	labelled := t.kind == Field || t.kind == TextArea || t.kind == DropDown
	switch {
	case t.fact == nil:
		return Tally{Wrong: 1}, "WRONG " + found
	case t.kind == Text && !t.fact.Role.Control() && s.fieldLabelledBy(t.fact, match):
	case t.kind == Text && t.fact.Role.Item() && (match.Bounds.Share(t.fact.Bounds) > 0.1 || match.Point.Add(observe.Point{X: expanderWidth}).In(t.fact.Bounds)):
	// Only on a web page does a click on a field's label give it the focus.
	case !t.fact.holds(match.Point) || labelled && !s.Form && !s.web && !match.Point.In(t.fact.Bounds):
		return Tally{Wrong: 1}, fmt.Sprintf("WRONG %s, not %v", found, t.fact.Bounds)
	case (t.kind == Toggle || t.kind == Switch) && match.Element.States&state != t.fact.States&state:
		return Tally{Miss: 1}, "state of " + found
	}
	return Tally{Hit: 1}, ""
}

// fieldLabelledBy reports whether match is a real control that took its name
// from label, where the tree does not link the two.
func (s *Shot) fieldLabelledBy(label *Fact, match locate.Match) bool {
	return !match.Element.Label.Empty() && label.holds(match.Element.Label.Center()) &&
		slices.ContainsFunc(s.Truth, func(f Fact) bool { return f.Role.Control() && match.Point.In(f.Bounds) })
}

// seenIn lists the elements of snapshot that touch the fact.
func (f Fact) seenIn(snapshot *observe.Snapshot) []observe.Element {
	return slices.DeleteFunc(slices.Clone(snapshot.Elements), func(e observe.Element) bool {
		return e.Window != snapshot.Windows[0].ID || !e.Bounds.Overlaps(f.Bounds.Union(f.Label))
	})
}

// holds reports whether p is on the fact or its label. Trees are a pixel or two off.
func (f Fact) holds(p observe.Point) bool {
	return p.In(f.Bounds.Grow(2)) || !f.Label.Empty() && p.In(f.Label.Grow(2))
}
