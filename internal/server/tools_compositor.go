package server

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"saccade"
	"saccade/act"
	"saccade/internal/fault"
	"saccade/observe"
)

func compositorTool() *tool {
	return define(spec{
		name: "compositor", category: Raw, risk: Destructive, tokens: true,
		doc: "Send Hyprland, sway or Wayfire a request in its own language. Needs approval; the effect is not verified.",
	}, runCompositor)
}

type compositorIn saccade.CompositorRequest

func (in compositorIn) vet(_ context.Context, c *call, j *job) error {
	if err := saccade.CompositorRequest(in).Check(); err != nil {
		return err
	}
	deed := "send the compositor on %s the query %s"
	if in.Action != act.Query {
		if c.server.policy.Mode() == "strict" {
			return fault.New(fault.Denied, "use the window tool, or ask the user to change policy.mode",
				"a compositor can start any program, which strict mode does not allow")
		}
		deed = "have the compositor on %s, which can start any program, run %s"
	}
	j.needs = []need{{deed: fmt.Sprintf(deed, c.server.desktopName(), observe.Quote(in.Command))}}
	return nil
}

type compositorOut struct {
	Answer    string `json:"answer"`
	Truncated bool   `json:"truncated,omitempty"`
}

func runCompositor(ctx context.Context, c *call, in compositorIn) (reply, error) {
	answer, err := c.Compositor(ctx, saccade.CompositorRequest(in))
	if err != nil {
		return reply{}, err
	}
	// JSON is one line once compacted, with its strings escaped. Anything else is made so.
	shown := observe.Quote
	if compact := new(bytes.Buffer); json.Compact(compact, []byte(answer)) == nil {
		answer, shown = compact.String(), func(line string) string { return line }
	}
	answer = c.server.redactor.Text(answer)
	room := c.server.usual(usualOutput)
	r := c.fit(min(len(answer), room), room, func(n int) reply {
		out := compositorOut{strings.ToValidUTF8(answer[:n], "\uFFFD"), n < len(answer)}
		text := "answer " + shown(out.Answer)
		if out.Truncated {
			text += "\ntruncated: use a narrower query"
		}
		return reply{data: out, text: text}
	})
	r.acted = in.Action != act.Query
	return r, nil
}
