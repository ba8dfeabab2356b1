package system

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	sd "github.com/coreos/go-systemd/v22/dbus"

	"saccade/internal/fault"
	"saccade/verify"
)

// signals holds Linux's numbers.
var signals = map[string]int32{"HUP": 1, "INT": 2, "QUIT": 3, "ABRT": 6, "KILL": 9, "USR1": 10, "USR2": 12, "TERM": 15}

// An attempt is one action on one unit.
type attempt struct {
	Service
	before, after *unit
	was, is       running
	// job is systemd's word for how it ended, if there was one.
	job  string
	sudo bool
	// links counts those that systemd made or removed.
	links int
}

// send makes the change, and waits for its job until waiting ends.
func (m *manager) send(ctx, waiting context.Context, a *attempt) (err error) {
	if err := m.host.Gate(); err != nil {
		return err
	}
	name, signal := a.before.ID, cmp.Or(a.Signal, "TERM")
	words := []string{a.Action, name}
	jobs := map[string]func(context.Context, string, string, chan<- string) (int, error){
		"start": m.sd.StartUnitContext, "stop": m.sd.StopUnitContext, "restart": m.sd.RestartUnitContext, "reload": m.sd.ReloadUnitContext,
	}
	if !onFiles(a.Action) {
		// Or systemd forgets a unit as it ends, and how it did. Not everyone may ask this.
		_ = m.call(ctx, systemd, "RefUnit", []any{name})
		if a.was, err = m.running(ctx, name); err != nil {
			return err
		}
	}
	done := make(chan string, 1)
	switch a.Action {
	case "kill":
		err, words = m.sd.KillUnitWithTarget(ctx, name, sd.All, signals[signal]), []string{"kill", "--signal=" + signal, name}
	case "reset-failed":
		if a.before.ActiveState == "failed" {
			err = m.sd.ResetFailedUnitContext(ctx, name)
		}
	case "enable":
		var made []sd.EnableUnitFileChange
		_, made, err = m.sd.EnableUnitFilesContext(ctx, []string{name}, false, false)
		a.links = len(made)
	case "disable":
		var removed []sd.DisableUnitFileChange
		removed, err = m.sd.DisableUnitFilesContext(ctx, []string{name}, false)
		a.links = len(removed)
	case "mask":
		_, err = m.sd.MaskUnitFilesContext(ctx, []string{name}, false, false)
	case "unmask":
		_, err = m.sd.UnmaskUnitFilesContext(ctx, []string{name}, a.before.UnitFileState == "masked-runtime")
	default:
		_, err = jobs[a.Action](ctx, name, "replace", done)
	}
	a.sudo, err = m.host.orSudo(waiting, m.scope, m.explain(ctx, err), "systemctl", words...)
	if stderr, _ := complaint(err); a.sudo && containsAny(stderr, "Job for ", "dependency job") {
		a.job, err = "failed", nil
	}
	if err != nil || a.sudo || jobs[a.Action] == nil {
		return err
	}
	select {
	case a.job = <-done:
		return nil
	case <-waiting.Done():
		return sent(fault.New(fault.Timeout, "wait for it with os_wait", "the job to %s %s has not ended, and goes on", a.Action, name))
	}
}

func (m *manager) reloadFiles(ctx context.Context) (sudo bool, err error) {
	return m.host.orSudo(ctx, m.scope, m.explain(ctx, m.sd.ReloadContext(ctx)), "systemctl", "daemon-reload")
}

func (m *manager) apply(ctx context.Context, in Service, units []*unit) (Report, error) {
	if in.Action == "daemon-reload" {
		// systemd answers when it has finished.
		sudo, err := m.reloadFiles(ctx)
		return Report{Verdict: verify.Confirmed, Did: fmt.Sprintf("reloaded the %s manager's unit files%s", m.scope, through(sudo))}, err
	}
	limit, _ := patience(in.TimeoutMS) // checked in the plan
	waiting, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	began := time.Now()
	var attempts []*attempt
	var refusal error
	for _, u := range units {
		a := &attempt{Service: in, before: u}
		if refusal = m.send(ctx, waiting, a); refusal != nil {
			if a.sudo {
				refusal = sent(refusal)
			}
			break
		}
		attempts = append(attempts, a)
	}
	// systemctl, under sudo, has done this itself.
	if onFiles(in.Action) && slices.ContainsFunc(attempts, func(a *attempt) bool { return !a.sudo }) {
		if _, err := m.reloadFiles(ctx); err != nil {
			return Report{}, sent(err)
		}
	}
	if refusal != nil {
		failure := fault.From(refusal)
		if len(units) > 1 {
			n := len(attempts)
			failure.Message = fmt.Sprintf("%s: %s; sent before it: %v; not tried: %v", units[n].ID, failure.Message, idsOf(units[:n]), idsOf(units[n+1:]))
			failure.InputSent = failure.InputSent || n > 0
		}
		return Report{}, failure
	}
	if err := m.settle(ctx, in, attempts); err != nil {
		return Report{}, sent(err)
	}
	return m.conclude(ctx, in, attempts, began)
}

func through(sudo bool) string {
	if sudo {
		return " through sudo"
	}
	return ""
}

// settle reads the units back. A job is done as soon as a simple service has
// been forked, and a signal has no job, so those are watched for a while.
func (m *manager) settle(ctx context.Context, in Service, attempts []*attempt) error {
	var watch time.Duration
	switch {
	case in.Action == "kill" && !slices.Contains([]string{"HUP", "USR1", "USR2"}, in.Signal):
		watch = time.Duration(cmp.Or(in.TimeoutMS, 5000)) * time.Millisecond
	case slices.Contains([]string{"start", "restart", "reload", "kill"}, in.Action):
		watch = m.host.Quiet
	}
	_, err := poll(ctx, watch, func() (settled bool, err error) {
		settled = true
		for _, a := range attempts {
			if a.after, a.is, err = m.snapshot(ctx, a.before.ID); err != nil {
				return false, err
			}
			if in.Action == "kill" {
				settled = settled && a.ended() && a.after.ActiveState != "deactivating"
			} else {
				settled = settled && (a.after.down() || a.is.MainPID == 0 && a.after.ActiveState == "active" || in.Action == "start" && a.sameRun())
			}
		}
		return settled, nil
	})
	return err
}

func (a *attempt) sameRun() bool {
	return a.before.ActiveState == "active" && a.after.ActiveState == "active" && bytes.Equal(a.before.InvocationID, a.after.InvocationID)
}

func (a *attempt) ended() bool {
	return a.after.down() || a.is.MainPID != a.was.MainPID || !bytes.Equal(a.before.InvocationID, a.after.InvocationID)
}

// judge compares what was meant with what was read back. Mismatch is a failure.
func (a *attempt) judge() (_ verify.Verdict, note string) {
	reached := func(before, after bool) verify.Verdict {
		switch {
		case !after:
			return verify.Mismatch
		case before:
			return verify.NoChange
		}
		return verify.Confirmed
	}
	if a.job != "" && a.job != "done" {
		return verify.Mismatch, "its job ended as " + a.job
	}
	switch a.Action {
	case "start", "restart":
		return a.judgeStart()
	case "stop":
		if len(a.after.TriggeredBy) > 0 {
			note = strings.Join(a.after.TriggeredBy, ", ") + " can start it again"
		}
		return reached(a.before.down(), a.after.down()), note
	case "reload":
		return reached(false, a.after.ActiveState == "active"), ""
	case "kill":
		return a.judgeKill()
	case "reset-failed":
		return reached(a.before.ActiveState != "failed", a.after.ActiveState != "failed"), ""
	}
	was, is := a.before.UnitFileState, a.after.UnitFileState
	if (a.Action == "enable" || a.Action == "disable") && was == is && slices.Contains([]string{"static", "indirect", "generated", "transient"}, is) {
		if is == "indirect" {
			return verify.Unknown, "it stands for the units in its Also= or its instances"
		}
		return verify.NoChange, "it has no [Install] section of its own"
	}
	holds := map[string]func(state string) bool{
		"enable":  func(state string) bool { return state == "enabled" },
		"disable": func(state string) bool { return !strings.HasPrefix(state, "enabled") },
		"mask":    func(state string) bool { return state == "masked" },
		"unmask":  func(state string) bool { return !strings.HasPrefix(state, "masked") },
	}[a.Action]
	if holds(was) && a.links > 0 {
		note = "its links changed"
	}
	return reached(was == is && a.links == 0, holds(is)), note
}

func (a *attempt) judgeKill() (_ verify.Verdict, note string) {
	switch {
	case a.before.down():
		return verify.NoChange, "it was not running"
	case !a.ended():
		// A program may act on a signal, or take its time to end.
		return verify.Unknown, "the signal was sent, and it still runs"
	case strings.HasPrefix(a.after.SubState, "auto-restart") || a.is.NRestarts > a.was.NRestarts:
		note = "it ended, and systemd starts it again"
	}
	return verify.Confirmed, note
}

func (a *attempt) judgeStart() (_ verify.Verdict, note string) {
	switch u := a.after; {
	case a.Action == "start" && a.sameRun():
		return verify.NoChange, "it was active already"
	// A start by hand sets the count back, unless it is still going from before.
	case a.is.NRestarts > 0 && a.is.NRestarts != a.was.NRestarts || strings.HasPrefix(u.SubState, "auto-restart"):
		return verify.Mismatch, "it ends, and systemd starts it again"
	case u.ActiveState == "active":
		return verify.Confirmed, ""
	case u.ActiveState != "inactive":
		return verify.Mismatch, ""
	case u.ConditionTimestamp == 0:
		return verify.Unknown, "it has ended or was skipped; see os_journal"
	case !u.ConditionResult || a.is.Result == "exec-condition":
		return verify.Mismatch, "it was skipped, as a condition does not hold"
	}
	return verify.Confirmed, "it ran, and has ended"
}

type changedUnit struct {
	Unit    string         `json:"unit"`
	Verdict verify.Verdict `json:"verdict"`
	Active  string         `json:"active"`
	Sub     string         `json:"sub"`
	File    string         `json:"file"`
	Note    string         `json:"note"`
}

func (m *manager) conclude(ctx context.Context, in Service, attempts []*attempt, began time.Time) (Report, error) {
	r := Report{Verdict: verify.NoChange}
	var rows []changedUnit
	var worked, changed, failures, logs []string
	var sudo bool
	for _, a := range attempts {
		verdict, note := a.judge()
		u := a.after
		rows, sudo = append(rows, changedUnit{a.before.ID, verdict, u.ActiveState, u.SubState, u.UnitFileState, note}), sudo || a.sudo
		if verdict != verify.Mismatch {
			worked = append(worked, a.before.ID)
			if verdict != verify.NoChange {
				changed = append(changed, a.before.ID)
				if r.Verdict != verify.Unknown {
					r.Verdict = verdict
				}
			}
			continue
		}
		state := describe(u, a.is)
		if onFiles(in.Action) {
			state = u.ID + " is " + u.UnitFileState
		} else if len(logs) < 3 {
			logs = append(logs, m.host.lastLines(ctx, m.scope, u.ID, began))
		}
		failures = append(failures, strings.TrimSuffix(state+": "+note, ": "))
	}
	if len(failures) > 0 {
		if len(worked) > 0 {
			failures = append(failures, "it worked for "+strings.Join(worked, ", "))
		}
		return Report{}, sent(fault.New(fault.ExpectationFailed, "read more with os_journal, and os_services cat", "%s did not work: %s", in.Action, strings.Join(append(failures, logs...), "; ")))
	}
	r.Did = pastOf[in.Action] + " " + strings.Join(changed, ", ") + through(sudo)
	if len(changed) == 0 {
		r.Did = in.Action + " left " + cmp.Or(strings.Join(worked, ", "), "everything") + " as before"
	}
	r.Tables = []Table{table("units", rows)}
	return r, nil
}

// describe says how a unit stands, and how it ended if that was badly.
func describe(u *unit, r running) string {
	text := fmt.Sprintf("%s is %s (%s)", u.ID, u.ActiveState, u.SubState)
	if r.Result != "" && r.Result != "success" {
		text += ", result " + strings.TrimSpace(r.Result+" "+r.exit())
	}
	return text
}

// exit returns the main process's status or signal, if it has ended badly.
func (r running) exit() string {
	if r.ExecMainCode == 0 || r.ExecMainStatus == 0 {
		return ""
	}
	return fmt.Sprint(r.ExecMainStatus)
}

// Wait asks for a unit to reach a state.
type Wait struct {
	Unit      string `json:"unit"`
	State     string `json:"state,omitempty" enum:"active,inactive,failed" jsonschema:"A failed unit counts as inactive too. Default active"`
	Scope     Scope  `json:"scope,omitempty" enum:"system,user" jsonschema:"Default system"`
	TimeoutMS int    `json:"timeout_ms,omitempty" jsonschema:"Default 30000"`
}

// Wait returns when the unit is in the state.
func (h *Host) Wait(ctx context.Context, in Wait) (Report, error) {
	state := cmp.Or(in.State, "active")
	name, badName := oneName(in.Unit)
	limit, err := patience(in.TimeoutMS)
	if err := cmp.Or(badName, err, oneOf("state", state, "active", "inactive", "failed")); err != nil {
		return Report{}, err
	}
	m, err := h.manager(ctx, in.Scope)
	if err != nil {
		return Report{}, err
	}
	defer m.close()
	// A misspelt unit is inactive too. One that goes away meanwhile has ended.
	u, err := m.existing(ctx, name)
	if err != nil {
		return Report{}, err
	}
	var r running
	reached, err := poll(ctx, limit, func() (_ bool, err error) {
		u, r, err = m.snapshot(ctx, name)
		return u.ActiveState == state || state == "inactive" && u.down(), err
	})
	if err != nil {
		return Report{}, err
	}
	if !reached {
		err = fault.New(fault.Timeout, "read more with os_journal, or wait again", "after %v %s; %s", limit, describe(u, r), h.lastLines(ctx, in.Scope, u.ID, time.Time{}))
	}
	return Report{Verdict: verify.Confirmed, Did: describe(u, r)}, err
}
