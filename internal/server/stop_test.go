package server

import (
	"context"
	"testing"

	"saccade/internal/settings"
)

var agreeing = Person{Ask: func(context.Context, string) (bool, error) { return true, nil }}

// liftsStop reports whether a call of resume, through that person, ends a stop.
func (r macroRig) liftsStop(person Person) bool {
	r.t.Helper()
	r.want("stop", `{}`, "stopped")
	r.t.Log(r.Call(r.t.Context(), Request{Tool: "resume", Person: person}).Text)
	return r.stop().Err() == nil
}

func TestOnlyAPersonLiftsAStop(t *testing.T) {
	declining := Person{Ask: func(context.Context, string) (bool, error) { return false, nil }}
	for _, rule := range []settings.Approval{{}, {By: "token"}, {By: "person"}, {AllowDestructive: true}, {By: "token", AllowDestructive: true}} {
		s := macroSettings(t)
		s.Approval = rule
		r := rigOf(t, Options{Settings: s})
		for who, person := range map[string]Person{"no one": {}, "a decline": declining, "an unasked yes": {Later: true, Ticket: "made-up", Yes: true}} {
			if r.liftsStop(person) {
				t.Errorf("under %+v, %s lifted the stop", rule, who)
			}
		}
		r.want("resume", `{"approval":"any"}`, "unknown argument")
		if !r.liftsStop(agreeing) {
			t.Errorf("under %+v, a person could not lift the stop", rule)
		}
	}
}

func TestAKeyLiftsAStopOnlyIfItMayWorkTheHost(t *testing.T) {
	for host, want := range map[string]bool{"": false, "read": false, "input": true} {
		s := macroSettings(t)
		s.Roles = map[string]settings.Role{"some": {Host: host}}
		r := rigOf(t, Options{Settings: s, Caller: Caller{Transport: "http", Key: "ann", Role: "some"}})
		if got := r.liftsStop(agreeing); got != want {
			t.Errorf("with host %q, the stop was lifted: %v", host, got)
		}
	}
}
