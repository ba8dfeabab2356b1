package server

import (
	"context"
	"strings"
	"time"

	"saccade/internal/fault"
	"saccade/internal/system"
	"saccade/verify"
)

// rehearsal is the argument that every change to the machine has.
type rehearsal struct {
	DryRun bool `json:"dry_run,omitempty" jsonschema:"Only say what it would do. Default false"`
}

// consent adds the flag that stands in for a person where none can be asked.
type consent struct {
	Confirm bool `json:"confirm,omitempty" jsonschema:"The user wants this. Counts only if they cannot be asked. Default false"`
	rehearsal
}

func (r rehearsal) unlessDry(risk Risk) Risk {
	if r.DryRun {
		return Reads
	}
	return risk
}

// A plannedJob is what vetting a change to the machine leaves in place of its input.
type plannedJob struct {
	system.Change
	dryRun  bool
	subject string
	page    page
	// extra is how much longer than hostPatience it may take.
	extra time.Duration
}

func (p plannedJob) auditSubject() string {
	if p.dryRun {
		return strings.TrimSpace(p.subject + " (dry run)")
	}
	return p.subject
}

// plan works a change out before anyone is asked, so that they are asked about what will happen.
func (c *call) plan(ctx context.Context, j *job, given consent, p plannedJob, plan func(context.Context) (system.Change, error)) (err error) {
	if j.parent != nil {
		return fault.New(fault.InvalidArgument, "call it by itself", "%s cannot be a step", j.name)
	}
	ctx, cancel := context.WithTimeout(ctx, hostPatience)
	defer cancel()
	p.dryRun = given.DryRun
	p.Change, err = plan(ctx)
	if j.in = p; err == nil && p.NeedsApproval && !p.dryRun {
		j.needs = []need{{deed: p.Deed, flag: "confirm", flagged: given.Confirm}}
	}
	return err
}

// definePlanned makes a tool whose input type calls plan when it is vetted.
func definePlanned[In vetter](s spec) *tool {
	t := define[In](s, nil)
	t.run = func(ctx context.Context, c *call, in any) (reply, error) { return in.(plannedJob).run(ctx, c) }
	return t
}

func (p plannedJob) run(ctx context.Context, c *call) (reply, error) {
	if p.dryRun && p.Deed != "" {
		text := "dry run: would " + p.Deed
		if p.NeedsApproval {
			text += "\nthat needs approval"
		}
		return reply{text: text, data: struct {
			DryRun        bool   `json:"dry_run"`
			Would         string `json:"would"`
			NeedsApproval bool   `json:"needs_approval"`
		}{true, p.Deed, p.NeedsApproval}}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, hostPatience+p.extra)
	defer cancel()
	report, err := p.Apply(ctx)
	if err != nil {
		return reply{}, err
	}
	r := c.reportReply(report, p.page)
	if r.acted = report.Verdict != ""; r.acted {
		r.result = &verify.Result{Verdict: report.Verdict}
	}
	return r, nil
}

// reading plans a call that only reads, and so has no deed.
func reading[In any](read func(context.Context, In) (system.Report, error), in In) system.Change {
	return system.Change{Apply: func(ctx context.Context) (system.Report, error) { return read(ctx, in) }}
}

type serviceIn struct {
	system.Service
	consent
}

func (in serviceIn) risk() Risk {
	if system.Severs(in.Action) {
		return in.unlessDry(Destructive)
	}
	return in.unlessDry(Acts)
}

func (in serviceIn) vet(ctx context.Context, c *call, j *job) error {
	in.Confirm = in.Confirm || in.Force
	p := plannedJob{subject: in.Subject(), extra: time.Duration(in.TimeoutMS) * time.Millisecond}
	return c.plan(ctx, j, in.consent, p, func(ctx context.Context) (system.Change, error) { return c.server.host.PlanService(ctx, in.Service) })
}

type powerIn struct {
	system.Power
	consent
}

func (in powerIn) risk() Risk { return in.unlessDry(Destructive) }

func (in powerIn) vet(ctx context.Context, c *call, j *job) error {
	return c.plan(ctx, j, in.consent, plannedJob{}, func(ctx context.Context) (system.Change, error) { return c.server.host.PlanPower(ctx, in.Power) })
}

type machineSettingsIn struct {
	system.Settings
	consent
}

func (in machineSettingsIn) risk() Risk {
	if !in.Writes() {
		return Reads
	}
	return in.unlessDry(Destructive)
}

func (in machineSettingsIn) vet(ctx context.Context, c *call, j *job) error {
	return c.plan(ctx, j, in.consent, plannedJob{subject: in.Subject()}, func(ctx context.Context) (system.Change, error) {
		if !in.Writes() {
			return reading(c.server.host.Settings, in.Settings), nil
		}
		return c.server.host.PlanSetting(ctx, in.Settings)
	})
}

type dbusIn struct {
	system.DBus
	consent
	page
}

func (in dbusIn) risk() Risk {
	if !in.Writes() {
		return Reads
	}
	return in.unlessDry(Destructive)
}

func (in dbusIn) vet(ctx context.Context, c *call, j *job) error {
	return c.plan(ctx, j, in.consent, plannedJob{subject: in.Subject(), page: in.page}, func(ctx context.Context) (system.Change, error) {
		if in.Action != "set" && in.Action != "call" {
			return reading(c.server.host.DBus, in.DBus), nil
		}
		return c.server.host.PlanDBus(ctx, in.DBus)
	})
}

type notifyIn struct {
	system.Notify
	rehearsal
}

func (in notifyIn) risk() Risk { return in.unlessDry(Acts) }

func (in notifyIn) vet(ctx context.Context, c *call, j *job) error {
	return c.plan(ctx, j, consent{rehearsal: in.rehearsal}, plannedJob{}, func(ctx context.Context) (system.Change, error) {
		return c.server.host.PlanNotify(ctx, in.Notify)
	})
}
