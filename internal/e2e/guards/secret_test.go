//go:build linux

package guards_test

import (
	"bytes"
	"io/fs"
	"os"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

const password = `Tr0ub4dör "x9`

func TestSecretIsTypedAndNeverShown(t *testing.T) {
	t.Parallel()
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		s, form := siteOn(t, d), d.Fixture(t, desktest.GTK3)
		server := s.server(t, "POLICY__MODE=permissive", "POLICY__ALLOW_SHELL=true", "LOG__LEVEL=debug",
			"SECRETS__MAIL__ENV=MAIL_LOGIN", "SECRETS__MAIL__APPS=python3*", "SECRETS__BANK__ENV=MAIL_LOGIN", "SECRETS__BANK__APPS=firefox")
		server.Env = append(server.Env, "MAIL_LOGIN="+password, "SOME_API_KEY=key-4711-key", "HARMLESS=kept")
		a := agent.Start(t, server)
		a.Await(`appears "Password"`)

		told := a.Refused(t, "type", args{"secret": "mail", "target": "Email"}, "denied").Text
		told += a.Refused(t, "type", args{"secret": "bank", "target": "Password"}, "denied").Text
		told += a.Refused(t, "type", args{"secret": "mail", "target": "Password", "paste": true}, "invalid_argument").Text
		form.Do(t, "focus", "Notes")
		a.Await(`focused "Notes"`)
		told += a.Refused(t, "type", args{"secret": "mail"}, "denied").Text
		if got := form.Find("text", ""); len(got) > 0 {
			t.Fatalf("the application received %v", got)
		}
		told += a.Want("type", args{"secret": "mail", "target": "Password"}, agent.Sent...).Text
		form.WaitForValue(t, "text", "Password", password)
		agent.WantIn(t, a.Do("clipboard", args{"action": "types"}).Text, `"types":[]`)

		// An application may give it away.
		form.Do(t, "text", "Notes", "it is "+password)
		a.Await(`value "Notes" contains "it is"`)
		for _, tool := range []string{"observe", "ui_tree", "read_text", "status"} {
			told += a.Do(tool, args{}).Text
		}
		agent.WantIn(t, told, "it is [redacted]")

		// The output is turned round, or it would be redacted whether inherited or not.
		inherited := a.Do("run_command", args{"shell": "(env; cat /proc/$PPID/environ) | tr a-z A-Z"}).Text
		a.Try("launch", args{"command": []string{"sh", "-c", "env | tr a-z A-Z >" + s.home + "/launched"}})
		launched, _ := os.ReadFile(s.home + "/launched")
		for _, env := range []string{inherited, string(launched)} {
			if agent.WantIn(t, env, "HARMLESS=KEPT"); strings.Contains(env, "MAIL_LOGIN") || strings.Contains(env, "KEY-4711") {
				t.Errorf("a child inherited a credential: %s", env)
			}
		}

		marker := password[:6]
		if strings.Contains(told+a.Stderr(), marker) {
			t.Error("the secret was in a result or the log")
		}
		home := os.DirFS(s.home)
		_ = fs.WalkDir(home, ".", func(path string, _ fs.DirEntry, _ error) error { // reports for itself
			if content, _ := fs.ReadFile(home, path); bytes.Contains(content, []byte(marker)) {
				t.Errorf("%s holds the secret", path)
			}
			return nil
		})
	})
}
