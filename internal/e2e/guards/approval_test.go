//go:build linux

package guards_test

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

const mayTouch = "POLICY__COMMANDS=touch *"

// A mark is a file that a command makes, and so shows whether it ran.
type mark string

func newMark(t *testing.T) mark { return mark(filepath.Join(t.TempDir(), "mark")) }

func (m mark) command() args { return args{"command": []string{"touch", string(m)}} }

func (m mark) with(token string) args {
	arguments := m.command()
	arguments["approval"] = token
	return arguments
}

// want checks whether the command has run since it was last called.
func (m mark) want(t *testing.T, ran bool) {
	t.Helper()
	if got := os.Remove(string(m)) == nil; got != ran {
		t.Fatalf("the command ran: %v, want %v", got, ran)
	}
}

func TestAPersonApproves(t *testing.T) {
	t.Parallel()
	d := desktest.Start(t, desktest.Sway)
	s, form := siteOn(t, d), d.Fixture(t, desktest.GTK3)
	other := s.serve(t)
	increment := args{"target": boxOf(t, other, "Increment").Center().String()}
	for _, protocol := range agent.Protocols {
		t.Run(protocol, func(t *testing.T) {
			var person agent.Person
			a, m := person.Start(t, s.server(t, mayTouch), protocol), newMark(t)
			if got := a.Session.InitializeResult().ProtocolVersion; got != protocol {
				t.Fatalf("the protocol is %s", got)
			}
			nothing := untouched(form, other)
			a.Refused(t, "run_command", m.command(), "denied")
			a.Refused(t, "window", args{"action": "kill", "window": "Fixture"}, "denied")
			a.Refused(t, "clipboard", args{"action": "write", "text": "new"}, "denied")
			m.want(t, false)
			agent.WantIn(t, a.Do("clipboard", args{"action": "types"}).Text, `"types":[]`)
			asked := person.Asked()
			agent.WantIn(t, asked[0], strconv.Quote(string(m)))
			agent.WantIn(t, asked[1], `kill the window "Fixture"`)

			// While the question is open, no process can click the answer.
			person.Decides(func(ctx context.Context) bool {
				for _, who := range []*agent.Agent{a, other} {
					if reply, err := who.Call(ctx, "click", increment); err != nil || reply.Outcome() != "denied" {
						t.Errorf("a click meanwhile gave %s, %v", reply.Text, err)
					}
				}
				return true
			})
			a.Do("run_command", m.command())
			m.want(t, true)
			nothing(t)

			const patience = 200 * time.Millisecond
			person.Decides(func(context.Context) bool {
				time.Sleep(2 * patience) // the late answer is the subject
				return true
			})
			hasty := person.Start(t, s.server(t, mayTouch, "APPROVAL__TIMEOUT_MS="+strconv.Itoa(int(patience.Milliseconds()))), protocol)
			hasty.Refused(t, "run_command", m.command(), "approval_required")
			m.want(t, false)
		})
	}
}

func TestATokenApproves(t *testing.T) {
	t.Parallel()
	d := desktest.Start(t, desktest.X11)
	s, form := siteOn(t, d), d.Fixture(t, desktest.GTK3)
	a, m, another := s.serve(t, mayTouch), newMark(t), newMark(t)
	token := func(tool string, arguments args) string {
		return a.Refused(t, tool, arguments, "approval_required").Error.Approval
	}
	token("run_command", another.with(token("run_command", m.command())))
	another.want(t, false)

	good := token("run_command", m.command())
	m.want(t, false)
	a.Do("run_command", m.with(good))
	m.want(t, true)
	token("run_command", m.with(good))

	strict := s.serve(t, mayTouch, "APPROVAL__BY=person")
	if reply := strict.Refused(t, "run_command", m.with(token("run_command", m.command())), "approval_required"); reply.Error.Approval != "" {
		t.Error("a token was offered where a person is required")
	}
	m.want(t, false)

	// A token is for the window that bore the title when it was issued.
	kill := args{"action": "kill", "window": "Fixture"}
	a.Await(`appears window "Fixture"`)
	kill["approval"] = token("window", kill)
	form.Do(t, "title", "Renamed")
	second := d.Fixture(t, desktest.GTK3)
	a.Await(`appears window "Renamed"`)
	kill["approval"] = token("window", kill)
	a.Do("window", kill)
	desktest.Eventually(t, "the second window to go", func() bool { return !d.Shows(t, second.PID()) })
	if !d.Shows(t, form.PID()) {
		t.Error("the first window went")
	}
}
