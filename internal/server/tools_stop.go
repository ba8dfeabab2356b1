package server

import (
	"context"

	"saccade/internal/fault"
)

// maxReason is the most characters kept of the reason for a stop.
const maxReason = 200

func stopTool() *tool {
	return define(spec{
		name: "stop", category: Always, risk: Acts, headless: true, whileStopped: true,
		doc: "Emergency stop: halt all input now. Only a person can lift it.",
	}, runStop)
}

func resumeTool() *tool {
	return define(spec{
		name: "resume", category: Admin, risk: Acts, headless: true, whileStopped: true,
		doc: "Ask the user to lift a stop.",
	}, runResume)
}

type stopIn struct {
	Reason string `json:"reason,omitempty" jsonschema:"For the user"`
}

type stopData struct {
	Stopped bool `json:"stopped"`
}

func runStop(_ context.Context, c *call, in stopIn) (reply, error) {
	err := c.server.stop().Engage(c.server.caller.String(), clip(c.server.redactor.Text(in.Reason), maxReason))
	return reply{data: stopData{true}, text: "stopped: nothing acts until a person runs: saccade resume"}, err
}

type resumeIn struct{}

func (resumeIn) vet(_ context.Context, c *call, j *job) error {
	stopped := c.server.stop().Err()
	if stopped == nil {
		return fault.New(fault.InvalidArgument, "carry on", "saccade is not stopped")
	}
	j.needs = []need{{deed: "go on, although " + fault.From(stopped).Message, personOnly: true}}
	return nil
}

func runResume(_ context.Context, c *call, _ resumeIn) (reply, error) {
	return reply{data: stopData{false}, text: "resumed"}, c.server.stop().Lift()
}

// Resume lifts the stop for the person at the command line, and tells the witnesses so.
func (s *Server) Resume(ctx context.Context) error {
	c := &call{server: s.current(), job: newJob("resume", nil, nil)}
	c.job.tool, c.job.risk, c.job.in, c.job.approval = resumeTool(), Acts, resumeIn{}, byPerson
	err := c.tellBefore(ctx, c.job)
	if err == nil {
		err = c.server.stop().Lift()
	}
	c.tellAfter(ctx, c.job, nil, err)
	return err
}
