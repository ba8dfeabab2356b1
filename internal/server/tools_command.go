package server

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/guard"
	"saccade/observe"
)

// usualOutput is the characters of a command's output that a model gets.
const usualOutput = 12000

func commandTool() *tool {
	return define(spec{
		name: "run_command", category: Admin, risk: Destructive, tokens: true,
		doc: "Run a command that the user's policy allows, and return its output with credentials redacted.",
	}, runCommand)
}

type commandIn struct {
	Command   []string `json:"command,omitempty" jsonschema:"Program and arguments, run without a shell"`
	Shell     string   `json:"shell,omitempty" jsonschema:"Or a string for sh, if the policy allows that"`
	Dir       string   `json:"dir,omitempty" jsonschema:"The folder to run in. Default the server's"`
	TimeoutMS int32    `json:"timeout_ms,omitempty" jsonschema:"Default and limit: the policy's, 30000"`
}

func (in commandIn) vet(_ context.Context, c *call, j *job) (err error) {
	limit := c.server.policy.CommandTimeout().Milliseconds()
	switch {
	case (len(in.Command) == 0) == (in.Shell == "") || len(in.Command) > 0 && in.Command[0] == "":
		return fault.New(fault.InvalidArgument, `give command, such as ["ls", "-l"]`, "run_command needs exactly one of command and shell")
	case in.TimeoutMS < 0 || int64(in.TimeoutMS) > limit:
		return fault.New(fault.InvalidArgument, "leave it out, or ask the user to raise policy.command_timeout_ms", "timeout_ms must be from 0 to %d", limit)
	case in.Shell != "":
		in.Command = guard.ShellCommand(in.Shell)
	}
	if in.Dir != "" {
		if in.Dir, err = c.server.policy.CheckPath(in.Dir); err != nil {
			return err
		}
	}
	in.Command, err = c.vetCommand(j, in.Command, in.Dir)
	j.in = in
	return err
}

func runCommand(ctx context.Context, c *call, in commandIn) (reply, error) {
	limit := cmp.Or(time.Duration(in.TimeoutMS)*time.Millisecond, c.server.policy.CommandTimeout())
	running, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	out, err := c.RunCommand(running, in.Command, in.Dir)
	out.Stdout, out.Stderr = c.server.redactor.Text(out.Stdout), c.server.redactor.Text(out.Stderr)
	if fault.Is(err, fault.Timeout) && fault.From(err).InputSent {
		killed := fault.New(fault.Timeout, "use launch for a program that keeps running", "the command was killed after %v; its output began %s", limit, quote(out.Stdout+out.Stderr, 1500))
		killed.InputSent, err = true, killed
	}
	if err != nil {
		return reply{}, err
	}
	room := c.server.usual(usualOutput)
	r := c.fit(min(max(len(out.Stdout), len(out.Stderr)), room), room, func(n int) reply { return outputReply(out, n) })
	r.acted = true
	return r, nil
}

// outputReply shows up to n bytes of each output.
func outputReply(out act.Output, n int) reply {
	text := fmt.Sprintf("exit %d\n", out.ExitCode)
	for i, stream := range []*string{&out.Stdout, &out.Stderr} {
		out.Truncated = out.Truncated || len(*stream) > n
		if *stream = strings.ToValidUTF8((*stream)[:min(n, len(*stream))], "\uFFFD"); *stream != "" {
			text += [...]string{"stdout ", "stderr "}[i] + observe.Quote(*stream) + "\n"
		}
	}
	if out.Truncated {
		text += "truncated: have the command print less"
	}
	return reply{data: out, text: text}
}
