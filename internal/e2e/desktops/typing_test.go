//go:build linux && desktops

package desktops_test

import (
	"slices"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/desktest/contract"
)

const offKeyboard = "Ärger Éclair Привет 東京駅 👩‍🔬"

// delivered holds the verdicts of input whose effect a fixture's log will show.
var delivered = []string{"confirmed", "changed", "no_change", "unknown"}

func typeExactly(t *testing.T, a *agent.Agent, app *desktest.App, text string) {
	t.Helper()
	app.Do(t, "text", "Text", "")
	a.Want("type", agent.Args{"text": text}, delivered...)
	app.WaitForValue(t, "text", "Text", text)
}

// layouts types under each of the layouts, which choose switches to.
func (l *login) layouts(t *testing.T, choose func(t *testing.T, index int)) {
	app, server := l.Fixture(t, desktest.GTK3, desktest.Scene("probe")), l.serve(t)
	contract.FindProbe(t, server)
	var ascii strings.Builder
	for r := ' '; r <= '~'; r++ {
		ascii.WriteRune(r)
	}
	for i, layout := range []struct{ name, ownKey, own string }{
		{"de", "ü", "Zwölf @ 5 €"}, {"fr", "ç", "azerty 123 çà"}, {"ru", "я", "Привет, мир"},
	} {
		t.Run(layout.name, func(t *testing.T) {
			a := server.With(t)
			choose(t, i)
			desktest.Eventually(t, "the layout", func() bool { return !a.Try("press", agent.Args{"keys": layout.ownKey}).Failed })
			pastes := len(app.Find("keydown", "Control_L"))
			if typeExactly(t, a, app, layout.own); len(app.Find("keydown", "Control_L")) > pastes {
				t.Error("text that the layout has was pasted")
			}
			typeExactly(t, a, app, ascii.String())
			if layout.name != "ru" { // there the paste has shown that shortcuts work
				a.Want("press", agent.Args{"keys": "ctrl+a BackSpace"}, delivered...)
				app.WaitForValue(t, "text", "Text", "")
			}
		})
	}
	t.Run("caps lock", func(t *testing.T) {
		a := server.With(t)
		choose(t, 0)
		a.Want("press", agent.Args{"keys": "Caps_Lock"}, delivered...)
		defer a.Want("press", agent.Args{"keys": "Caps_Lock"}, delivered...)
		typeExactly(t, a, app, "Mixed case 12")
	})
}

// chromium types text that no layout has, and leaves the clipboard as it was.
func (l *login) chromium(t *testing.T) {
	app, a := l.Fixture(t, desktest.Chromium, desktest.Scene("probe")), l.serve(t)
	contract.FindProbe(t, a)
	a.Do("clipboard", agent.Args{"action": "write", "text": "the user's own"})
	for i := range 20 {
		typeExactly(t, a, app, offKeyboard+strings.Repeat("!", i))
	}
	if held := a.Do("clipboard", agent.Args{"action": "read"}).Text; !strings.Contains(held, "the user's own") {
		t.Errorf("the clipboard holds %s", held)
	}
}

// secrets are typed if the layout has their characters, and never pasted.
func (l *login) secrets(t *testing.T) {
	app := l.Fixture(t, desktest.GTK3)
	a := l.serve(t, "PLAIN=Tr0ub4dor", "FOREIGN=pass東京", "SACCADE_SECRETS__PLAIN__ENV=PLAIN", "SACCADE_SECRETS__PLAIN__APPS=*",
		"SACCADE_SECRETS__FOREIGN__ENV=FOREIGN", "SACCADE_SECRETS__FOREIGN__APPS=*")
	a.Await(`appears "Password"`)
	a.Want("type", agent.Args{"secret": "foreign", "target": "Password"}, "unavailable")
	a.Want("type", agent.Args{"secret": "plain", "target": "Password"}, delivered...)
	app.WaitForValue(t, "text", "Password", "Tr0ub4dor")
	if slices.ContainsFunc(app.Find("text", "Password"), func(e desktest.Event) bool { return strings.Contains(e.Value, "pass") }) {
		t.Error("the secret that the layout lacks arrived")
	}
}
