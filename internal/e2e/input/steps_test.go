//go:build linux

package input_test

import (
	"slices"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

func stepVerdicts(t *testing.T, reply agent.Reply) string {
	t.Helper()
	var run struct{ Steps []struct{ Verdict string } }
	if err := reply.Decode(&run); err != nil {
		t.Fatal(err)
	}
	var verdicts []string
	for _, step := range run.Steps {
		verdicts = append(verdicts, step.Verdict)
	}
	return strings.Join(verdicts, " ")
}

func changedTo(diff observe.Diff, text string) bool {
	return slices.ContainsFunc(diff.Changed, func(c observe.Change) bool { return c.Name == text || c.Value == text })
}

func TestRunSteps(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := d.Fixture(t, desktest.GTK3)
		a.Await("appears Increment")
		increment := args{"do": "click", "target": "Increment"}
		wantClicks := func(t *testing.T, n int) {
			t.Helper()
			wantEqual(t, "clicks", len(app.Find("click", "Increment")), n)
		}

		part(t, a, "checked before the first runs", func(t *testing.T, a *agent.Agent) {
			for _, bad := range []any{
				args{"do": "click", "tagret": "x"}, args{"do": "press", "keys": "ctrl+"}, args{"do": "observe"}, args{"target": "x"}, "click",
				args{"do": "run_steps", "chain": "click:"}, args{"do": "clipboard", "action": "read"}, args{"do": "wait_for", "expect": "soon"},
			} {
				reply := a.Try("run_steps", args{"steps": []any{increment, bad}})
				wantEqual(t, "code", reply.Outcome(), "invalid_argument")
				agent.WantIn(t, reply.Text, "step 2")
			}
			for _, bad := range []args{{}, {"chain": "click:;scroll:up"}, {"chain": ";"}, {"steps": slices.Repeat([]args{increment}, 101)}} {
				wantEqual(t, "code", a.Try("run_steps", bad).Outcome(), "invalid_argument")
			}
			filtered := agent.On(t, d, "--deny-tools", "type")
			wantEqual(t, "code", filtered.Try("run_steps", args{"steps": []args{increment, {"do": "type", "text": "x"}}}).Outcome(), "denied")
			wantEqual(t, "code", filtered.Try("run_steps", args{"chain": "click:;type:x"}).Outcome(), "denied")
			wantClicks(t, 0)
		})
		part(t, a, "in order with one diff", func(t *testing.T, a *agent.Agent) {
			reply := a.Do("run_steps", args{"steps": []args{
				increment, {"do": "wait_for", "expect": "appears Count: 1"}, {"do": "clipboard", "action": "write", "text": "a@b.c"},
				{"do": "press", "target": "Email", "keys": "ctrl+v", "expect": `value Email = "a@b.c"`},
			}})
			wantEqual(t, "verdicts", reply.Outcome()+": "+stepVerdicts(t, reply), "changed: changed confirmed confirmed confirmed")
			wantEqual(t, "the diff spans the steps", changedTo(reply.Diff, "Count: 1") && changedTo(reply.Diff, "a@b.c"), true)
			app.WaitForValue(t, "text", "Email", "a@b.c")
		})
		part(t, a, "stops at an error", func(t *testing.T, a *agent.Agent) {
			text := agent.On(t, d, "--results", "text").Try("run_steps", args{"steps": []args{
				increment, {"do": "click", "target": "Locked", "timeout_ms": 0}, increment,
			}})
			for _, line := range []string{"disabled: step 2:", "input was sent", "ran 1 of 3 steps", "1. changed: clicked", `"Count: 2"`} {
				agent.WantIn(t, text.Text, line)
			}
			wantEqual(t, "failed", text.Failed, true)
			wantClicks(t, 2)
		})
		part(t, a, "scroll until", func(t *testing.T, a *agent.Agent) {
			a.Want("scroll", args{"direction": "down", "target": "Items", "until": "Item 25"}, "confirmed")
			app.WaitFor(t, "scroll", "Items")
			wantEqual(t, "in view", len(a.Do("observe", args{}).Named("Item 25")), 1)
			a.Want("scroll", args{"direction": "up", "amount": 30, "target": "Items", "until": "Item 60"}, "not_found")
		})
		part(t, a, "stops at a mismatch", func(t *testing.T, a *agent.Agent) {
			reply := a.Do("run_steps", args{"steps": []args{{"do": "window", "action": "resize", "width": 9, "height": 9, "timeout_ms": 1000}, increment}})
			wantEqual(t, "verdicts", reply.Outcome()+": "+stepVerdicts(t, reply), "mismatch: mismatch")
			wantClicks(t, 2)
		})
		if d.Display() != desktest.X11 {
			return // Wayland does not reveal the pointer
		}
		part(t, a, "stops when the mouse is moved", func(t *testing.T, a *agent.Agent) {
			done := make(chan agent.Reply)
			go func() {
				reply, _ := a.Call(t.Context(), "run_steps", args{"steps": []args{increment, {"do": "wait_for", "expect": "sleep 50000"}, increment}})
				done <- reply
			}()
			app.WaitForCount(t, "click", "Increment", 3)
			d.Output(t, "xdotool", "mousemove_relative", "30", "30")
			wantEqual(t, "code", (<-done).Outcome(), "stopped")
			wantClicks(t, 3)
		})
	})
}
