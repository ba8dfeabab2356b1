package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"

	"saccade"
	"saccade/internal/fault"
	"saccade/internal/guard"
	"saccade/internal/guard/history"
	"saccade/verify"
)

// A historian records the actions that ran. Unlike the audit, it never keeps one from running.
type historian struct{ *history.Store }

func openHistory(o Options) (witness, error) {
	store, err := history.New(o.Settings.State.Path(), o.Settings.History)
	return historian{store}, err
}

// memory is what the history knows of one client.
type memory struct {
	history.Recorder
	session string
}

// newMemory names the session after the client, so that it is the same in a daemon. A command line has no name.
func newMemory(client string) *memory {
	return &memory{session: fmt.Sprintf("%.8s", cmp.Or(client, rand.Text()))}
}

func (historian) before(context.Context, *call, *job) error { return nil }

func (h historian) after(ctx context.Context, c *call, j *job, o outcome) {
	if !o.ran || len(j.steps) > 0 || c.server.settings.History.Off {
		return
	}
	act := history.Act{
		Entry: history.Entry{
			Call: j.id, Desktop: c.server.desktop.name, Scope: c.server.desktop.scope(), Outcome: o.word(), TookMS: o.took.Milliseconds(),
		},
		Tool: j.name, Arguments: j.arguments, Steppable: canBeStep(j.in), Result: o.result, Failure: o.err,
	}
	if j.parent != nil {
		act.Within = j.parent.name
	}
	_, waits := j.in.(saccade.WaitFor)
	switch {
	case waits && o.word() == string(verify.Confirmed):
		c.server.memory.Waited(act)
	case j.risk > Reads && j.tool.worksDesktop():
		h.record(ctx, c.server, act)
	}
}

func canBeStep(in any) bool {
	switch in.(type) {
	case saccade.Action, actionSource:
		return true
	}
	return false
}

func (h historian) record(ctx context.Context, s *Server, acts ...history.Act) {
	m := s.memory
	rules := history.Rules{Store: h.Store, Owner: s.caller.Key, Session: m.session, KeepText: s.settings.History.KeepText, Redactor: s.redactor}
	if err := m.Record(ctx, rules, acts...); err != nil {
		s.log.Error("the history cannot be written", "error", err)
	}
}

// reach returns what the client may see, on any desktop that it can switch to.
func (s *Server) reach() guard.Scope {
	scope := guard.ScopeOf(s.settings)
	scope.Host = scope.Host || s.settings.Desktop.AllowSwitch
	return scope
}

// history returns the store, brought up to date with the client's waits.
func (c *call) history(ctx context.Context) (*history.Store, error) {
	h, ok := witnessOf[historian](c.server)
	if !ok {
		return nil, fault.New(fault.Unavailable, "ask the user to check the settings", "this server keeps no history")
	}
	h.record(ctx, c.server)
	return h.Store, nil
}
