package server

import (
	"context"
	"fmt"

	"saccade"
	"saccade/observe"
	"saccade/templates"
)

// maxAnswer is the most characters shown of a vision model's answer.
const maxAnswer = 16000

func modelTools() []*tool {
	return []*tool{
		define(spec{
			name: "template", category: Inspect, risk: Acts, tokens: true, riskOf: map[string]Risk{"list": Reads, "replace": Destructive, "delete": Destructive},
			doc: `Save a target or region as a picture, to be found later as: template "NAME". Also lists, replaces and deletes them.`,
		}, runTemplate),
		define(spec{
			name: "describe", category: Inspect, risk: Reads,
			doc: "Ask the configured vision model about the screen or a picture. Its answer is not checked.",
		}, func(ctx context.Context, c *call, in saccade.Describe) (reply, error) {
			answer, err := c.Describe(ctx, in)
			return reply{text: answerLine(answer), data: struct {
				Answer string `json:"answer"`
			}{clip(answer, maxAnswer)}}, err
		}),
		define(spec{
			name: "compare", category: Inspect, risk: Reads,
			doc: "Say where two pictures differ, by their pixels, and optionally ask the vision model.",
		}, runCompare),
	}
}

func answerLine(answer string) string { return "the model says " + quote(answer, maxAnswer) + "\n" }

func runCompare(ctx context.Context, c *call, in saccade.Compare) (reply, error) {
	result, err := c.Compare(ctx, in)
	if err != nil {
		return reply{}, err
	}
	text := fmt.Sprintf("different: %d of %d pixels\n", result.Changed, result.Total)
	switch {
	case result.Same:
		text = fmt.Sprintf("same: all %d pixels\n", result.Total)
	case len(result.Boxes) == 0:
	case result.OnDesktop:
		text += fmt.Sprintf("on the desktop at %v\n", result.Boxes)
	default:
		text += fmt.Sprintf("in the pictures at %v\n", result.Boxes)
	}
	if in.Question != "" {
		text += answerLine(result.Answer)
	}
	result.Answer = clip(result.Answer, maxAnswer)
	return reply{data: result, text: text + noteLines(result.Notes)}, nil
}

type templateIn struct {
	Action string `json:"action" enum:"save,replace,list,delete"`
	Name   string `json:"name,omitempty"`
	saccade.Area
}

func (in templateIn) vet(_ context.Context, _ *call, j *job) error {
	if j.risk == Destructive {
		j.needs = []need{{deed: in.Action + " the template " + quote(in.Name, maxName)}}
	}
	return nil
}

func runTemplate(ctx context.Context, c *call, in templateIn) (reply, error) {
	switch in.Action {
	case "save", "replace":
		saved, err := c.SaveTemplate(ctx, saccade.SaveTemplate{Name: in.Name, Area: in.Area, Replace: in.Action == "replace"})
		return reply{data: saved, text: "saved " + templateLine(saved)}, err
	case "delete":
		return reply{text: "deleted template " + observe.Quote(in.Name), data: struct {
			Deleted string `json:"deleted"`
		}{in.Name}}, c.DeleteTemplate(ctx, in.Name)
	case "list":
		list, err := c.Templates(ctx)
		return c.fit(len(list), c.server.limit, func(n int) reply {
			l := newLister(nil, false)
			l.linef("%d of %d templates", n, len(list))
			for _, t := range list[:n] {
				l.linef("%s", templateLine(t))
			}
			return reply{text: l.String(), data: struct {
				Templates []templates.Info `json:"templates"`
				Total     int              `json:"total"`
			}{list[:n], len(list)}}
		}), err
	}
	return reply{}, noSuchAction(in.Action, "save, replace, list or delete")
}

func templateLine(t templates.Info) string {
	line := fmt.Sprintf("template %s %dx%d at scale %v in %s", observe.Quote(t.Name), t.Width, t.Height, t.Scale, observe.Quote(t.Path))
	if t.Problem != "" {
		line += ": " + t.Problem
	}
	return line
}
