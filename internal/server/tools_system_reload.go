package server

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"saccade/internal/fault"
	"saccade/internal/system"
	"saccade/verify"
)

type reloadIn struct{ consent }

func (in reloadIn) risk() Risk { return in.unlessDry(Acts) }

func (in reloadIn) vet(ctx context.Context, c *call, j *job) error {
	return c.plan(ctx, j, in.consent, plannedJob{}, func(context.Context) (system.Change, error) { return c.server.planReload() })
}

// planReload takes from the file the sections that are read at each call. The
// others belong to what is open: the stop's folder, the audit log, the desktop.
func (s *Server) planReload() (system.Change, error) {
	if s.reload == nil {
		return system.Change{}, fault.New(fault.Unavailable, "ask the user to restart it", "this server cannot read its settings again")
	}
	read, err := s.reload()
	if err == nil {
		read, err = s.caller.narrowed(read)
	}
	if err != nil {
		return system.Change{}, fault.New(fault.InvalidArgument, "ask the user to correct the file", "the settings stay as they were: %s", quote(s.redactor.Text(err.Error()), maxName))
	}
	// Those of the call say which desktop is in use, which is no setting.
	was := s.latest.Load().settings
	next := was
	next.Server, next.Policy, next.Approval, next.Secrets, next.System = read.Server, read.Policy, read.Approval, read.Secrets, read.System
	trial := rules{settings: next, all: s.all}
	if err := trial.offer(s.caller); err != nil {
		return system.Change{}, err
	}
	changed := was.Changed(next)
	// An agent that can work an editor could otherwise lift its own guards.
	loosens := slices.ContainsFunc(changed, func(key string) bool { return !strings.HasPrefix(key, "server.") }) ||
		was.Server.ReadOnly && !next.Server.ReadOnly ||
		slices.ContainsFunc(trial.offered, func(t *tool) bool { return findTool(s.offered, t.name) == nil })

	list := cmp.Or(strings.Join(changed, ", "), "nothing")
	report := system.Report{Verdict: verify.NoChange, Did: "reloaded the settings, which changed " + list}
	if len(changed) > 0 {
		report.Verdict = verify.Confirmed
	}
	var notes []string
	if later := next.Changed(read); len(later) > 0 {
		notes = append(notes, "only a restart changes "+strings.Join(later, ", "))
	}
	if slices.ContainsFunc(changed, func(key string) bool { return strings.HasPrefix(key, "policy.") || strings.HasPrefix(key, "secrets.") }) {
		notes = append(notes, "a desktop that is open keeps its lists of applications and windows, and its secrets")
	}
	report.Note = strings.Join(notes, "; ")
	return system.Change{
		Deed: "reload saccade's settings, which changes " + list, NeedsApproval: loosens,
		Apply: func(context.Context) (system.Report, error) { return report, s.refresh(next) },
	}, nil
}
