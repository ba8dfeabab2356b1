package server

import (
	"cmp"
	"context"

	"saccade"
	"saccade/observe"
)

func readTextTool() *tool {
	return define(spec{
		name: "read_text", category: See, risk: Reads,
		doc: "Read or search text in reading order, off-screen text included.",
	}, func(ctx context.Context, c *call, in saccade.ReadText) (reply, error) {
		in.MaxChars = min(cmp.Or(in.MaxChars, c.server.usual(usualObservation)), c.server.limit)
		text, err := c.ReadText(ctx, in)
		if err != nil {
			return reply{}, err
		}
		if text.Hits != nil {
			return c.fit(len(text.Hits), c.server.usual(usualObservation), func(n int) reply { return hitsReply(text, n) }), nil
		}
		page := []rune(text.Text)
		return c.fit(len(page), c.server.limit, func(n int) reply { return pageReply(text, page, n) }), nil
	})
}

func pageReply(text saccade.Text, page []rune, n int) reply {
	if n < len(page) {
		text.Text, text.NextOffset = string(page[:n]), text.Offset+n
	}
	l := newLister(nil, false)
	l.linef("characters %d to %d of %d\n%s", text.Offset, text.Offset+n, text.Total, observe.Quote(text.Text))
	return textReply(l, text)
}

func hitsReply(text saccade.Text, n int) reply {
	if n < len(text.Hits) {
		text.Hits, text.NextOffset = text.Hits[:n], text.Hits[n].Offset
	}
	l := newLister(nil, false)
	l.linef("found %d in %d characters", n, text.Total)
	for _, hit := range text.Hits {
		l.linef("offset %d in %s: %s", hit.Offset, cmp.Or(hit.Element, hit.Bounds.String()), observe.Quote(hit.Line))
	}
	return textReply(l, text)
}

func textReply(l *lister, text saccade.Text) reply {
	if text.NextOffset > 0 {
		l.linef("truncated: go on with offset %d", text.NextOffset)
	}
	l.degraded(text.Degraded)
	return reply{data: text, text: l.String()}
}
