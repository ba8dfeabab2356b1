package server

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"saccade"
	"saccade/internal/fault"
	"saccade/internal/guard/audit"
)

// An audited input names what it works on, such as a unit. That is never free text.
type audited interface{ auditSubject() string }

// An auditor writes the audit log. It touches the disk only when there is a
// call, so that a server starts, and can be stopped, whatever the disk's state.
type auditor struct {
	log      *audit.Log
	stateDir string
	digester atomic.Pointer[audit.Digester]
}

func openAudit(o Options) (witness, error) {
	s := o.Settings
	if s.Audit.Off {
		return nil, nil
	}
	key, err := audit.ReadKey(s.Audit.KeyFile)
	if err != nil {
		return nil, err
	}
	log := &audit.Log{Folder: audit.In(s.State.Path()), Key: key, KeepDays: cmp.Or(s.Audit.KeepDays, 30), Now: time.Now}
	return &auditor{log: log, stateDir: s.State.Path()}, nil
}

func (a *auditor) Close() error { return nil }

// before waits for the disk only if the job can change something.
func (a *auditor) before(_ context.Context, c *call, j *job) error {
	err := a.append(auditRecord(audit.Begin, c, j), j, j.risk > Reads)
	if err == nil {
		return nil
	}
	hint := "ask the user to make room in " + a.stateDir + ", or to make it writable"
	if known, ok := errors.AsType[*fault.Error](err); ok {
		hint, err = "ask the user to "+known.Hint, errors.New(known.Message)
	}
	return fault.New(fault.Unavailable, hint, "%s was not run, as the audit log cannot be written: %w", j.name, err)
}

func (a *auditor) after(_ context.Context, c *call, j *job, o outcome) {
	r := auditRecord(audit.End, c, j)
	if !o.ran {
		r.Event = audit.Refused
	}
	r.Outcome, r.TookMS, r.InputSent = o.word(), o.took.Milliseconds(), o.err != nil && o.err.InputSent
	r.App, r.Role, r.Rung = clip(j.app(o), maxName), string(j.aim.Element.Role), string(j.aim.Rung)
	// A stop has no record before it.
	durable := o.ran && j.risk > Reads && j.tool.category == Always
	if err := a.append(r, j, durable); err != nil {
		c.server.log.Error("the audit log cannot be written", "tool", r.Tool, "outcome", r.Outcome, "error", err)
	}
}

// refusedRequest records an HTTP request that reached no tool.
func (a *auditor) refusedRequest(key, address string, status int, code fault.Code) error {
	return a.log.Append(audit.Record{
		Event: audit.Refused, Transport: "http", Key: clip(key, maxName), Address: address, Status: status, Outcome: string(code),
	}, false)
}

func (a *auditor) append(r audit.Record, j *job, durable bool) error {
	if a.digester.Load() == nil {
		digester, err := audit.OpenDigester(a.stateDir)
		if err != nil {
			return err
		}
		a.digester.Store(&digester)
	}
	if r.Event != audit.End {
		r.Digest = a.digester.Load().Digest(j.id, j.arguments)
	}
	return a.log.Append(r, durable)
}

// auditRecord holds what is known of a job before it runs.
func auditRecord(event audit.Event, c *call, j *job) audit.Record {
	s := c.server
	r := audit.Record{
		Event: event, ID: j.id, Transport: s.caller.Transport, Key: clip(s.caller.Key, maxName),
		Desktop: clip(s.desktop.name, maxName), Approval: string(j.approval),
	}
	if j.parent != nil {
		r.Parent, r.Step = j.parent.id, j.number()
	}
	if j.tool != nil {
		r.Tool, r.Action, r.Subject = j.name, j.listedAction(), s.auditSubject(j)
	}
	if j.risk != 0 {
		r.Risk = j.risk.String()
	}
	return r
}

// app returns the application that the job worked. Some actions are aimed at
// none, whatever has the focus.
func (j *job) app(o outcome) string {
	if r := o.result; r != nil && r.Element != nil && r.Snapshot != nil {
		if w, ok := r.Snapshot.Window(r.Element.Window); ok {
			return w.App
		}
	}
	if slices.Contains([]string{"launch", "clipboard", "wait_for", "release_all"}, j.name) {
		return ""
	}
	return j.aim.Window.App
}

// number counts a step from 1.
func (j *job) number() int { return slices.Index(j.parent.steps, j) + 1 }

// listedAction returns the action argument, if it is one of the tool's own words.
func (j *job) listedAction() string {
	var in struct {
		Action string `json:"action"`
	}
	property := j.tool.schema.Properties["action"]
	if property == nil || j.in == nil || json.Unmarshal(j.arguments, &in) != nil || !slices.Contains(property.Enum, any(in.Action)) {
		return ""
	}
	return in.Action
}

func (s *Server) auditSubject(j *job) (subject string) {
	switch in := j.in.(type) {
	case audited:
		subject = in.auditSubject()
	case saccade.Launch:
		subject = cmp.Or(programOf(in.Command), in.App)
	case commandIn:
		subject = programOf(in.Command)
	case saccade.Type:
		// Any other name may be the password itself, given by mistake.
		if _, configured := s.settings.Secrets[in.Secret]; configured {
			subject = in.Secret
		}
	}
	return clip(s.redactor.Text(subject), maxName)
}

// programOf leaves out a command's arguments, also if they were written into its first word.
func programOf(argv []string) string {
	if len(argv) > 0 {
		for word := range strings.FieldsSeq(argv[0]) {
			if !strings.Contains(word, "=") { // as in PGPASS=x psql
				return word
			}
		}
	}
	return ""
}
