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
		name: "run_steps", category: Input, risk: Acts,
		doc: "Run up to 100 actions and waits in one call, with one diff. Stops at an error or mismatch.",
	}, runSteps)
}

type stepsIn struct {
	Steps []stepIn `json:"steps,omitempty" jsonschema:"Each is do, an acting tool or wait_for, with that tool's arguments: {\"do\":\"click\",\"target\":\"OK\"}"`
	Chain string   `json:"chain,omitempty" jsonschema:"Or: click:100,200;type:hello;press:Enter"`
}

// A stepIn is a tool's name, and beside it the tool's own arguments.
type stepIn struct {
	Do        string `json:"do"`
	arguments json.RawMessage
}

// UnmarshalJSON leaves a step that is no object, or names no tool, for actionOf to refuse by its number.
func (s *stepIn) UnmarshalJSON(data []byte) error {
	var fields map[string]json.RawMessage
	if json.Unmarshal(data, &fields) == nil && json.Unmarshal(fields["do"], &s.Do) == nil {
		delete(fields, "do")
		s.arguments = marshal(fields)
	}
	return nil
}

// An actionSource is the input of a tool of which only some calls act.
type actionSource interface {
	// action returns nil for a call that only reads.
	action() (saccade.Action, error)
}

// actionOf admits a step as it would a call of its own.
func (s *Server) actionOf(step stepIn) (saccade.Action, error) {
	if step.Do == "" {
		return nil, fault.New(fault.InvalidArgument, `write it as {"do": "click", "target": "OK"}`, "do must name a tool")
	}
	_, in, err := s.admit(step.Do, step.arguments)
	if err != nil {
		return nil, err
	}
	if wanted, err := s.wantsPicture(step.arguments); wanted || err != nil {
		return nil, fault.New(fault.InvalidArgument, "give picture to run_steps itself", "a step takes no picture")
	}
	action, _ := in.(saccade.Action)
	if source, ok := in.(actionSource); ok {
		action, err = source.action()
	}
	if action == nil && err == nil {
		err = fault.New(fault.InvalidArgument, "call it by itself", "this call of %s neither acts nor waits", step.Do)
	}
	return action, err
}

func runSteps(ctx context.Context, c *call, in stepsIn) (_ reply, err error) {
	if (len(in.Steps) == 0) == (in.Chain == "") {
		return reply{}, fault.New(fault.InvalidArgument, "give one of them", "run_steps needs exactly one of steps and chain")
	}
	if in.Chain != "" {
		if in.Steps, err = parseChain(in.Chain); err != nil {
			return reply{}, err
		}
	}
	if len(in.Steps) > saccade.MaxSteps {
		return reply{}, fault.New(fault.InvalidArgument, "split them into several calls", "there are %d steps, and the limit is %d", len(in.Steps), saccade.MaxSteps)
	}
	actions := make([]saccade.Action, len(in.Steps))
	for i, step := range in.Steps {
		if actions[i], err = c.server.actionOf(step); err != nil {
			return reply{}, inStep(i, err)
		}
	}
	run, err := c.RunSteps(ctx, actions...)
	if run.Did == "" || err != nil && c.engine.Err() != nil {
		return reply{}, err
	}
	return c.stepsReply(run, err), nil
}

func inStep(index int, err error) error {
	failure := fault.From(err)
	failure.Message = fmt.Sprintf("step %d: %s", index+1, failure.Message)
	return failure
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
	return reply{failed: err != nil, text: head + first + "\n" + lines.String() + diff, data: struct {
		Error *fault.Error `json:"error,omitempty"`
		resultData
		Steps []stepData `json:"steps"`
	}{failure, whole.data.(resultData), steps}}
}
