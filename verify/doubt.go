package verify

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"saccade/internal/delay"
	"saccade/observe"
)

// A doubt is a change that may have happened without the action.
type doubt struct {
	box observe.Rect
	// repeats is how often it must change again to prove that it moves by
	// itself: "Saving" turns into "Saved" once, and that is still an effect.
	repeats int
}

// doubts returns the changes in diff that could be a clock or an animation,
// and whether there is any other.
func (w *Watch) doubts(diff observe.Diff) (doubts []doubt, certain bool) {
	weigh := func(box observe.Rect, repeats int, couldTick bool) {
		if restlessness(w.spots, box) > 0 || couldTick && !w.knownStill(box) {
			doubts = append(doubts, doubt{box, repeats})
		} else {
			certain = true
		}
	}
	for _, e := range slices.Concat(diff.Added, diff.Removed) {
		if e.ID == e.Window || e.Key != "" && e.Role != observe.RoleText {
			return nil, true
		}
		weigh(e.Bounds, 2, strings.ContainsFunc(e.Name, unicode.IsDigit) || e.Role == observe.RoleIcon)
	}
	for _, c := range diff.Changed {
		switch {
		case c.ID == c.Window || c.States != c.Was.States || c.Role.Field() && !c.OnlyMoved():
			return nil, true
		case showsTheTime(c, w.base.Taken, time.Now()):
		case !c.OnlyMoved() && withoutDigits(c.Name+c.Value) == withoutDigits(c.Was.Name+c.Was.Value):
			weigh(c.Bounds, 1, true)
		default:
			weigh(c.Bounds, 2, false)
		}
	}
	for _, box := range diff.Regions {
		weigh(box, 2, true)
	}
	return doubts, certain
}

// knownStill reports whether box was watched for long enough before the
// baseline to have shown a clock.
func (w *Watch) knownStill(box observe.Rect) bool {
	from := w.base.Taken.Add(-tick)
	return w.rested >= tick || w.watched.Before(from) && !slices.ContainsFunc(w.v.observer.Damage(from), func(d observe.Damage) bool {
		return !d.To.After(w.base.Taken) && d.Bounds.Overlaps(box)
	})
}

func withoutDigits(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "")
}

// showsTheTime reports whether c is a clock that has turned to this minute,
// which began since the baseline. One without seconds ticks too seldom to be
// caught at it.
func showsTheTime(c observe.Change, baseline, now time.Time) bool {
	turned := baseline.Add(-tick).Minute() != now.Minute()
	return turned && !c.Role.Field() && slices.ContainsFunc([]string{"15:04", "3:04"}, func(layout string) bool {
		earlier := strings.Replace(c.Name, now.Format(layout), now.Add(-time.Minute).Format(layout), 1)
		return earlier != c.Name && earlier == c.Was.Name
	})
}

// probe watches the doubted places without input, and returns those that go on
// changing as they did before the action.
func (w *Watch) probe(ctx context.Context, doubts []doubt) ([]observe.Rect, error) {
	if len(doubts) == 0 {
		return nil, nil
	}
	defer w.v.rest()()

	var ambient []observe.Rect
	began := w.seen
	doubts = slices.Clone(doubts)
	last := make([]time.Time, len(doubts))
	for i, d := range doubts {
		last[i] = began
		for _, hit := range w.v.observer.Damage(w.base.Taken) {
			if coincide(hit.Bounds, d.box) {
				last[i] = hit.To
			}
		}
	}
	for open := len(doubts); open > 0; {
		if err := delay.For(ctx, 2*pollEvery); err != nil {
			return nil, err
		}
		from := w.seen
		if _, _, err := w.look(ctx, observe.Minimal); err != nil {
			return nil, err
		}
		damage := w.v.observer.Damage(from)
		open = 0
		for i := range doubts {
			d := &doubts[i]
			if d.repeats == 0 || w.seen.Sub(last[i]) > tick && from.Sub(last[i]) > tick {
				continue
			}
			open++
			if !slices.ContainsFunc(damage, func(hit observe.Damage) bool { return !isSliver(hit.Bounds) && coincide(hit.Bounds, d.box) }) {
				continue
			}
			last[i] = w.seen
			d.repeats--
			// What stood still for several of its periods was set going by the action.
			setGoing := restlessness(w.spots, d.box) == 0 && w.rested > 3*w.seen.Sub(began)+settleAfterWork && w.seen.Sub(began) < tick/4
			if d.repeats == 0 && !setGoing {
				ambient = append(ambient, d.box)
			}
		}
	}
	return ambient, nil
}

// without returns diff less clocks and the changes at boxes for which ambient is true.
func (w *Watch) without(diff observe.Diff, ambient func(observe.Rect) bool) observe.Diff {
	passive := func(e observe.Element) bool {
		return e.ID != e.Window && (e.Key == "" || !e.Role.Control()) && !e.Role.Container() && ambient(e.Bounds)
	}
	diff.Added = slices.DeleteFunc(slices.Clone(diff.Added), passive)
	diff.Removed = slices.DeleteFunc(slices.Clone(diff.Removed), passive)
	diff.Changed = slices.DeleteFunc(slices.Clone(diff.Changed), func(c observe.Change) bool {
		return showsTheTime(c, w.base.Taken, time.Now()) || c.ID != c.Window && c.States == c.Was.States && !c.Role.Field() && ambient(c.Bounds)
	})
	diff.Regions = slices.DeleteFunc(slices.Clone(diff.Regions), ambient)
	return diff
}
