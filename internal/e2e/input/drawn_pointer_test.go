//go:build linux && slow

package input_test

import (
	"slices"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

// Headless sway draws the pointer into captures, if an application gives it one that shows.
func TestADrawnPointerIsNoSignOfTheFocus(t *testing.T) {
	start := func(t *testing.T, ready, file string, arguments ...string) (*agent.Agent, *desktest.App) {
		t.Helper()
		d := desktest.Start(t, desktest.Sway)
		env := append([]string{"NO_AT_BRIDGE=1", "XCURSOR_PATH=/usr/share/icons", "XCURSOR_THEME=Adwaita"}, withoutTree...)
		a, app := agent.On(t, d), runPython(t, d, env, file, arguments...)
		a.Await("appears " + ready)
		a.Await("still")
		return a, app
	}
	t.Run("on a disabled field, and on one whose click closes a list", func(t *testing.T) {
		a, app := start(t, `textbox "Memo"`, "payments.py")
		a.Refused(t, "type", args{"target": "Cheque", "text": "4711"}, "disabled", "Payee")
		wantEqual(t, "payee", app.WaitForCount(t, "value", "Payee", 2)[1].Value, "")

		a.Want("press", args{"target": `textbox "Payee"`, "keys": "g", "expect": `appears "Garage"`}, "confirmed")
		a.Want("type", args{"target": "Memo", "text": "Tyres"}, "confirmed")
		app.WaitForValue(t, "value", "Memo", "Tyres")
		wantEqual(t, "changes of the payee", len(app.Find("value", "Payee")), 3)
	})
	t.Run("on a grayed field", func(t *testing.T) {
		a, app := start(t, `textbox "Customs"`, "tariffs.py")
		a.Refused(t, "type", args{"target": "Customs", "text": "CN23"}, "disabled", "no key was sent")
		wantNone(t, app, "value", "")
	})
	t.Run("on a disabled field in the corner that it is moved to", func(t *testing.T) {
		a, app := start(t, `textbox "Reply"`, "replies.py")
		a.Refused(t, "type", args{"target": "Reply", "text": "Thanks"}, "disabled")
		wantEqual(t, "subjects that were the reply", slices.ContainsFunc(app.Find("value", "Subject"), func(e desktest.Event) bool { return e.Value == "Thanks" }), false)
	})
	t.Run("on a field that has passed it on", func(t *testing.T) {
		a, app := start(t, `"Ready"`, "decoys.py", "advance")
		a.Want("type", args{"target": "Code", "text": "4711", "expect": `appears "The speaker is paired"`}, "confirmed")
		a.Want("click", args{"target": "Play"}, agent.Sent...)
		app.WaitFor(t, "click", "Play")
		wantNone(t, app, "value", "Volume")
	})
}
