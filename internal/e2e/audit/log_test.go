//go:build linux

package audit_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/guard/audit"
)

func TestCallsAndStepsAreRecordedWithoutTheirText(t *testing.T) {
	const marker = "m4rker"
	key := filepath.Join(t.TempDir(), "key")
	check(os.WriteFile(key, []byte("0123456789abcdef0123456789abcdef\n"), 0o600))
	s := newSite(t, append([]string{"SACCADE_AUDIT__KEY_FILE=" + key}, agent.Unguarded...)...)
	s.desktop = desktest.Start(t, desktest.X11)
	s.desktop.Fixture(t, desktest.GTK3, desktest.Title(marker))
	a := s.serve()
	a.Want("type", args{"target": "Email", "text": marker}, "confirmed")
	a.Try("run_steps", args{"steps": []args{{"do": "press", "keys": "m 4 r k e r"}, {"do": "click", "target": "button " + `"` + marker + `"`, "timeout_ms": 0}}})
	a.Do("clipboard", args{"action": "write", "text": marker})
	a.Do("run_command", args{"command": []string{"echo", marker}})
	a.Try("run_command", args{"command": []string{"PIN=" + marker + " echo\t" + marker}})
	a.Try("type", args{"secret": marker})
	a.Try("clipboard", args{"action": marker})
	a.Try("click", args{marker: marker})
	_, _ = a.Call(t.Context(), marker, args{}) // refused, in either form
	wantNowhere(t, filepath.Join(s.state, "audit"), marker, "m 4 r")

	var got []string
	for _, r := range s.records() {
		if r.Desktop != "host" || r.Transport != "stdio" {
			t.Errorf("the desktop or the transport is wrong in %+v", r)
		}
		if r.Event != audit.Begin && r.Tool != "" {
			got = append(got, strings.Join(strings.Fields(fmt.Sprintln(r.Event, r.Step, r.Tool, r.Action, filepath.Base(" "+r.Subject), r.Outcome)), " "))
		}
	}
	want := []string{
		"end 0 type confirmed", "end 1 press changed", "end 2 click not_found", "end 0 run_steps not_found", "end 0 clipboard write confirmed",
		"end 0 run_command echo ok", "end 0 run_command echo unavailable", "refused 0 type not_found", "refused 0 clipboard invalid_argument", "refused 0 click invalid_argument",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the log has\n%q, want\n%q", got, want)
	}
	t.Log(s.run("audit", "list"))
	if found := s.run("audit", "list", "--arguments", `{"text": "`+marker+`", "action": "write"}`); strings.Count(found, "\n") != 1 || !strings.Contains(found, "clipboard write") {
		t.Errorf("the search by arguments found:\n%s", found)
	}

	agent.WantIn(t, s.run("audit", "verify"), "intact (HMAC-SHA-256)")
	log := must(filepath.Glob(filepath.Join(s.state, "audit", "*.jsonl")))[0]
	check(os.WriteFile(log, []byte(strings.Replace(string(must(os.ReadFile(log))), "confirmed", "no_change", 1)), 0o600))
	if out, err := s.command("audit", "verify").CombinedOutput(); err == nil || !strings.Contains(string(out), log+":2: was edited") {
		t.Errorf("verify gave %v: %s", err, out)
	}
}

func TestTheWayOfApprovalIsRecorded(t *testing.T) {
	s := newSite(t).withDesktop()
	write := args{"action": "write", "text": "x"}

	byToken := s.serve()
	token := byToken.Try("clipboard", write).Error.Approval
	byToken.Do("clipboard", args{"action": "write", "text": "x", "approval": token})

	for _, answer := range []string{"decline", "accept"} {
		client := must(agent.Connect(t.Context(), s.server(), &mcp.ClientOptions{
			ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
				return &mcp.ElicitResult{Action: answer, Content: args{"approve": true}}, nil
			},
		}))
		must(client.Call(t.Context(), "clipboard", write))
		check(client.Close())
	}
	s.serve("--allow-destructive").Do("run_steps", args{"steps": []args{{"do": "release_all"}, {"do": "clipboard", "action": "clear"}}})
	s.run("stop")
	s.run("resume")

	var got []string
	for _, r := range s.records() {
		if r.Event == audit.Begin {
			got = append(got, r.Tool+" by "+r.Approval)
		} else if r.Event == audit.Refused || r.Tool == "stop" {
			got = append(got, r.Tool+" "+r.Outcome+r.Approval)
		}
	}
	want := []string{
		"clipboard approval_required", "clipboard by token", "clipboard approval_required", "clipboard denied", "clipboard approval_required", "clipboard by person",
		"run_steps by allow_destructive", "release_all by ", "clipboard by allow_destructive", "stop ok", "resume by person",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the log has\n%q, want\n%q", got, want)
	}
	wantNowhere(t, filepath.Join(s.state, "audit"), token)
}
