package server

import (
	"cmp"
	"context"
	"fmt"

	"saccade"
	"saccade/internal/fault"
	"saccade/observe"
)

const (
	// usualObservation is the default length of an observation's text.
	usualObservation = 12000
	minObservation   = 200
)

func seeTools() []*tool {
	return []*tool{
		define(spec{
			name: "observe", category: See, risk: Reads,
			doc: "List windows and what is in them, from the accessibility tree and the pixels, with ids that last. " +
				"Start here; it is far cheaper than a screenshot.",
		}, runObserve),
		define(spec{
			name: "find", category: See, risk: Reads,
			doc: "List everything that matches a target, without acting or waiting.",
		}, runFind),
		define(spec{
			name: "wait_for", category: See, risk: Reads,
			doc: "Wait until a condition holds, and report what changed meanwhile.",
		}, func(ctx context.Context, c *call, in saccade.WaitFor) (reply, error) {
			result, err := c.WaitFor(ctx, in)
			if err != nil {
				return reply{}, err
			}
			return c.resultReply(result), nil
		}),
	}
}

type observeIn struct {
	saccade.Observe
	Boxes    bool `json:"boxes,omitempty" jsonschema:"Add [left,top,right,bottom] to each line. Default false"`
	MaxChars int  `json:"max_chars,omitempty" jsonschema:"Default 12000"`
	Offset   int  `json:"offset,omitempty" jsonschema:"Elements to skip, to page on. Default 0"`
}

// paging says that a list was cut, and where it goes on.
type paging struct {
	NextOffset int `json:"next_offset,omitempty"`
}

type diffData struct {
	ID        string                `json:"id"`
	Diff      observe.Diff          `json:"diff"`
	Degraded  []observe.Degradation `json:"degraded,omitempty"`
	Truncated bool                  `json:"truncated,omitempty"`
}

func runObserve(ctx context.Context, c *call, in observeIn) (reply, error) {
	if in.Offset < 0 || in.MaxChars != 0 && in.MaxChars < minObservation {
		return reply{}, fault.New(fault.InvalidArgument, "raise it, or leave it out", "offset must be at least 0, and max_chars at least %d", minObservation)
	}
	seen, err := c.Observe(ctx, in.Observe)
	if err != nil {
		return reply{}, err
	}
	limit := min(cmp.Or(in.MaxChars, c.server.usual(usualObservation)), c.server.limit)
	if seen.Diff != nil {
		return c.fit(diffSize(*seen.Diff), limit, func(n int) reply { return diffReply(seen, in, n) }), nil
	}
	rest := seen.Elements[min(in.Offset, len(seen.Elements)):]
	return c.fit(len(rest), limit, func(n int) reply {
		n = max(n, min(1, len(rest))) // or paging would never end
		page := *seen.Snapshot
		page.Elements = rest[:n]
		l := newLister(seen.Snapshot, in.Boxes)
		l.snapshot(&page)
		var next paging
		if n < len(rest) {
			page.Truncated, next.NextOffset = true, in.Offset+n
			l.linef("truncated: %d more; observe with offset %d, or with a target", len(rest)-n, next.NextOffset)
		} else if page.Truncated {
			l.linef("truncated: the application has more than can be listed")
		}
		return reply{text: l.String(), data: struct {
			*observe.Snapshot
			paging
		}{&page, next}}
	}), nil
}

func diffReply(seen saccade.Observation, in observeIn, n int) reply {
	l := newLister(seen.Snapshot, in.Boxes)
	if seen.Diff.Empty() {
		l.linef("%s nothing changed", seen.ID)
	} else {
		l.linef("%s changes", seen.ID)
	}
	if left := l.diff(*seen.Diff, n); left > 0 {
		l.linef("truncated: %d more; observe without since", left)
	}
	l.degraded(seen.Degraded)
	part, left := firstOf(*seen.Diff, n)
	return reply{text: l.String(), data: diffData{ID: seen.ID, Diff: part, Degraded: seen.Degraded, Truncated: left > 0}}
}

func runFind(ctx context.Context, c *call, in saccade.Find) (reply, error) {
	found, err := c.Find(ctx, in)
	if err != nil {
		return reply{}, err
	}
	return c.fit(len(found.Matches), c.server.usual(usualObservation), func(n int) reply {
		l := newLister(nil, true)
		l.linef("found %d (%s)", len(found.Matches), found.Rung)
		for _, e := range found.Matches[:n] {
			line := l.element(e, "")
			if e.Window != "" && e.Window != e.ID {
				line += fmt.Sprintf(" in %s", e.Window)
			}
			l.linef("%s", line)
		}
		if n < len(found.Matches) {
			l.linef("truncated: narrow the target for the rest")
		}
		l.degraded(found.Degraded)
		part := found
		part.Matches = found.Matches[:n]
		return reply{text: l.String(), data: struct {
			saccade.Found
			Truncated bool `json:"truncated,omitempty"`
		}{part, n < len(found.Matches)}}
	}), nil
}
