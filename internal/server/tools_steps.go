package server

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"saccade"
	"saccade/internal/fault"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// maxStepText is the most characters in the line, or the note, of one step.
const maxStepText = 240

func stepsTool() *tool {
	return define(spec{
		name: "run_steps", category: Input, risk: Acts, tokens: true,
		doc: "Run up to 100 actions and waits in one call, with one diff. Stops at an error or mismatch.",
	}, func(ctx context.Context, c *call, _ stepsIn) (reply, error) { return c.runSteps(ctx) })
}

type stepsIn struct {
	Steps []stepIn `json:"steps,omitempty" jsonschema:"Each is do, an acting tool or wait_for, with that tool's arguments: {\"do\":\"click\",\"target\":\"OK\"}"`
	Chain string   `json:"chain,omitempty" jsonschema:"Or: click:100,200;type:hello;press:Enter"`
}

// A stepIn is a tool's name, and beside it the tool's own arguments.
type stepIn struct {
	Do        string `json:"do"`
	arguments json.RawMessage
	// recalled is set, but for its Action, for a step of a macro or replay.
	recalled *saccade.Recalled
}

// UnmarshalJSON leaves a step that is no object, or names no tool, for admitStep to refuse by its number.
func (s *stepIn) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	if json.Unmarshal(data, &fields) == nil && json.Unmarshal(fields["do"], &s.Do) == nil {
		delete(fields, "do")
		s.arguments = marshal(fields)
	}
	return nil
}

func (in stepsIn) expand(context.Context, *call) ([]stepIn, error) {
	switch {
	case (len(in.Steps) == 0) == (in.Chain == ""):
		return nil, fault.New(fault.InvalidArgument, "give one of them", "run_steps needs exactly one of steps and chain")
	case in.Chain != "":
		return parseChain(in.Chain)
	}
	return in.Steps, nil
}

// stepData is one finished step in the JSON form.
type stepData struct {
	Verdict verify.Verdict `json:"verdict"`
	Did     string         `json:"did"`
	Note    string         `json:"note,omitempty"`
	Rung    locate.Rung    `json:"rung,omitempty"`
	// Target is the id, role and name of what was acted on.
	Target string         `json:"target,omitempty"`
	Point  *observe.Point `json:"point,omitempty"`
}

// stepsReply puts the error first, if there is one, then a line for each step, then the diff.
func (c *call) stepsReply(run saccade.Run, err error) reply {
	var failure *fault.Error
	var head string
	if err != nil {
		failure = fault.From(err)
		head = failureReply(failure).text
	}
	var lines strings.Builder
	steps := []stepData{}
	// Many steps share the room that the diff leaves.
	most := min(maxStepText, maxResult/8/max(len(run.Steps), 1))
	for i, result := range run.Steps {
		result.Note, result.Did = clip(result.Note, most), clip(result.Did, most)
		fmt.Fprintf(&lines, "%d. %s\n", i+1, headline(result))
		data := stepData{Verdict: result.Verdict, Did: result.Did, Note: result.Note, Rung: result.Rung, Point: result.Point}
		if result.Element != nil {
			data.Target = brief(*result.Element)
		}
		steps = append(steps, data)
	}
	// The diff gets what the steps leave.
	shorter := *c.server
	shorter.limit -= len(marshal(steps)) + len(head) + len(marshal(failure)) + len(`"error":,"steps":,`)
	whole := (&call{server: &shorter}).resultReply(run.Result)
	first, diff, _ := strings.Cut(whole.text, "\n")
	return reply{failure: failure, result: &run.Result, text: head + first + "\n" + lines.String() + diff, data: struct {
		Error *fault.Error `json:"error,omitempty"`
		resultData
		Steps []stepData `json:"steps"`
	}{failure, whole.data.(resultData), steps}}
}
