package server

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"saccade"
	"saccade/observe"
)

// The most characters in the text of an action's result. One that opens a
// window may say more, since the agent would otherwise have to observe it.
const (
	maxActionText = 600
	maxWindowText = 3000
)

// resultData is an action's result in the JSON form.
type resultData struct {
	saccade.Result
	// Truncated means that the diff is not whole.
	Truncated bool                  `json:"truncated,omitempty"`
	Degraded  []observe.Degradation `json:"degraded,omitempty"`
}

// resultReply renders what an action did.
func (c *call) resultReply(result saccade.Result) reply {
	limit := maxActionText
	if slices.ContainsFunc(result.Diff.Added, func(e observe.Element) bool { return e.ID == e.Window }) {
		limit = maxWindowText
	}
	degraded := relevantDegradations(result)
	news := c.server.told.news(degraded)
	return c.fit(diffSize(result.Diff), c.server.usual(limit), func(n int) reply {
		l := newLister(result.Snapshot, false)
		l.linef("%s", headline(result))
		if left := l.diff(result.Diff, n); left > 0 {
			l.linef("%d more: observe for the rest", left)
		}
		l.degraded(news)

		data := resultData{Result: result, Degraded: degraded}
		var left int
		data.Diff, left = firstOf(result.Diff, n)
		data.Truncated = left > 0
		return reply{data: data, text: l.String(), acted: true, result: &result}
	})
}

// headline is the first line of a result: the verdict, what was done, and to what.
func headline(result saccade.Result) string {
	line := fmt.Sprintf("%s: %s", result.Verdict, result.Did)
	switch {
	case result.Element != nil && strings.HasPrefix(result.Did, "waited"):
		line += ": " + brief(*result.Element)
	case result.Element != nil && (strings.HasPrefix(result.Did, "typed") || strings.HasPrefix(result.Did, "pressed") || strings.HasPrefix(result.Did, "scrolled")):
		line += " in " + brief(*result.Element)
	case result.Element != nil:
		line += " " + brief(*result.Element)
	case result.Point != nil:
		line += " " + result.Point.String()
	}
	if result.Rung != "" {
		line += fmt.Sprintf(" (%s)", result.Rung)
	}
	if result.Note != "" {
		line += "; " + result.Note
	}
	return strings.TrimSpace(line + " " + bracketed(result.Observation))
}

func bracketed(id string) string {
	if id == "" {
		return ""
	}
	return "[" + id + "]"
}

// relevantDegradations returns those of the window acted on and of new
// windows, and those that are failing now.
func relevantDegradations(result saccade.Result) []observe.Degradation {
	if result.Snapshot == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(result.Snapshot.Degraded), func(d observe.Degradation) bool {
		aimedAt := result.Element != nil && result.Element.Window == d.Window
		opened := slices.ContainsFunc(result.Diff.Added, func(e observe.Element) bool { return e.ID == d.Window })
		return d.Lasting && !aimedAt && !opened
	})
}

// A told remembers the lasting degradations that the text of an action has had, as each is longer than most results.
type told struct {
	mu     sync.Mutex
	recent []observe.Degradation
}

// news returns the list less those that were told, and remembers the rest.
func (t *told) news(list []observe.Degradation) (news []observe.Degradation) {
	const mostKept = 64
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, d := range list {
		if slices.Contains(t.recent, d) {
			continue
		}
		if news = append(news, d); d.Lasting {
			t.recent = append(t.recent[max(len(t.recent)-mostKept, 0):], d)
		}
	}
	return news
}
