//go:build linux && slow

package input_test

import (
	"path/filepath"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestTheHintGetsTextIntoAFieldThatHidesIt(t *testing.T) {
	withDecoy(t, "silent", func(t *testing.T, a *agent.Agent, app *desktest.App) {
		for _, try := range []struct {
			text, erase string
			replace     bool
		}{{"open sesame", "BackSpace", false}, {"# 1 fan", "BackSpace BackSpace", true}} {
			refusal := a.Refused(t, "type", args{"target": "Passphrase", "text": try.text, "replace": try.replace, "submit": true}, "disabled", "hide what is typed")
			agent.WantIn(t, refusal.Error.Hint, `press "`+try.erase+`"`, "all of the text without a target")
			a.Want("press", args{"keys": try.erase}, agent.Sent...)
			a.Want("type", args{"text": try.text, "submit": true}, agent.Sent...)
			app.WaitForValue(t, "value", "Passphrase", try.text)
		}
		wantEqual(t, "attempts", len(app.Find("value", "Passphrase")), 2)
	})
}

func TestAPasswordGetsToAPromptInATerminal(t *testing.T) {
	// The gray bar passes for a field.
	const prompt = `printf '\n  Password: \033[47m%30s\033[0m\033[30D' ''
		while read -rs line; do printf '{"event": "value", "name": "Password", "value": "%s"}\n' "${line//[[:cntrl:]]/?}" >> "$0"; done`
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		log := filepath.Join(t.TempDir(), "events")
		terminal := []string{"foot", "--title=Shell", "--font=monospace:size=14"}
		if d.Display() == desktest.X11 {
			terminal = []string{"xterm", "-title", "Shell", "-fa", "monospace", "-fs", "14", "-e"}
		}
		app := &desktest.App{Log: desktest.Log(log), Process: d.Run(t, append(terminal, "bash", "-c", prompt, log)...)}
		a.Await(`appears textbox "Password"`)

		a.Want("type", args{"target": `window "Shell"`, "text": "first", "submit": true}, agent.Sent...)
		app.WaitForValue(t, "value", "Password", "first")

		refusal := a.Refused(t, "type", args{"target": "Password", "text": "second", "submit": true}, "disabled", "hide what is typed")
		agent.WantIn(t, refusal.Error.Hint, `in a terminal "ctrl+u"`)
		a.Want("press", args{"keys": "ctrl+u"}, agent.Sent...)
		a.Want("type", args{"text": "second", "submit": true}, agent.Sent...)
		app.WaitForValue(t, "value", "Password", "second")
		wantEqual(t, "attempts", len(app.Find("value", "Password")), 2)
	})
}
