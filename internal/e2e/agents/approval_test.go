//go:build linux

package agents_test

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"saccade/internal/desktest/agent"
)

func TestAnApprovalHoldsForTheDesktopThatItWasGivenOn(t *testing.T) {
	t.Parallel()
	u := newUser(t).with("SACCADE_POLICY__COMMANDS=touch *", "SACCADE_OCR__ENGINE=none")
	u.run(0, "desktop", "start")
	mark := filepath.Join(u.folder, "mark")
	touch := func(token string) args { return args{"command": []string{"touch", mark}, "approval": token} }
	wantRan := func(want bool) {
		t.Helper()
		if ran := os.Remove(mark) == nil; ran != want {
			t.Errorf("the command ran: %v", ran)
		}
	}

	a := u.serve()
	token := a.Refused(t, "run_command", touch(""), "approval_required", "").Error.Approval
	a.Do("desktop", args{"action": "use", "name": "default"})
	token = a.Refused(t, "run_command", touch(token), "approval_required", "for other arguments").Error.Approval
	wantRan(false)
	a.Do("run_command", touch(token))
	wantRan(true)

	for _, protocol := range agent.Protocols {
		var person agent.Person
		person.Decides(func(context.Context) bool { return true })
		person.Start(t, u.command("serve", "--category", "all", "--desktop-name", "default"), protocol).Do("run_command", touch(""))
		wantRan(true)
	}
	agent.WantIn(t, u.run(0, "audit", "list", "--tool", "run_command"), "approved by person")
}
