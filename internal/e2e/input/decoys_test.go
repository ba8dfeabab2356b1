//go:build linux && slow

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func withDecoy(t *testing.T, kind string, test func(*testing.T, *agent.Agent, *desktest.App)) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app := runWithoutTree(t, d, "decoys.py", kind)
		a.Await(`appears "Ready"`)
		a.Await("still")
		test(t, a, app)
	})
}

func TestTheCaretStaysAfterTypingOverACounter(t *testing.T) {
	withDecoy(t, "counter", func(t *testing.T, a *agent.Agent, app *desktest.App) {
		const text = "Minutes of the general meeting held on "
		a.Want("type", args{"target": "Subject", "text": text}, "confirmed", "changed")
		a.Want("click", args{"target": "Insert date"}, "changed")
		app.WaitForValue(t, "value", "Subject", text+"Monday")
	})
}

func TestReplacingWithoutATargetMovesNoSlider(t *testing.T) {
	withDecoy(t, "slider", func(t *testing.T, a *agent.Agent, app *desktest.App) {
		a.Want("type", args{"text": "xyz", "replace": true}, "no_change")
		wantNone(t, app, "value", "")
	})
}

func TestTheWheelStaysInItsPane(t *testing.T) {
	withDecoy(t, "panes", func(t *testing.T, a *agent.Agent, app *desktest.App) {
		a.Want("scroll", args{"target": `text "Crate 2"`, "direction": "down", "amount": 6}, "changed")
		app.WaitForCount(t, "scroll", "Form", 6)
		wantNone(t, app, "value", "")
	})
}

func TestClosingAListFollowsNoLink(t *testing.T) {
	withDecoy(t, "link", func(t *testing.T, a *agent.Agent, app *desktest.App) {
		a.Refused(t, "invoke", args{"target": "Post", "value": "Pigeon", "timeout_ms": 500}, "not_found")
		a.Await(`gone "Freight"`)
		wantNone(t, app, "value", "")
	})
}

func TestASentenceIsNoNameWhileTooltipsAreUnread(t *testing.T) {
	withDecoy(t, "sentences", func(t *testing.T, a *agent.Agent, app *desktest.App) {
		a.Try("click", args{"target": `icon "Publish"`, "timeout_ms": 1000})
		a.Want("click", args{"target": `icon "Publish"`}, "no_change")
		app.WaitFor(t, "click", "Publish")
		wantNone(t, app, "click", "Publish the whole site")
	})
}

func TestAFieldThatItsClickMovesIsNotClickedAgain(t *testing.T) {
	withDecoy(t, "shift", func(t *testing.T, a *agent.Agent, app *desktest.App) {
		a.Want("type", args{"target": "Town", "text": "Leeds"}, "confirmed", "changed")
		wantNone(t, app, "value", "Street")
		app.WaitForValue(t, "value", "Town", "Leeds")
	})
}

func TestReplacingInADisabledFieldMovesNoSlider(t *testing.T) {
	withDecoy(t, "slider", func(t *testing.T, a *agent.Agent, app *desktest.App) {
		a.Refused(t, "type", args{"target": "Preset", "text": "Loud", "replace": true}, "disabled")
		wantNone(t, app, "value", "")
	})
}

func TestTheWheelGoesOnAfterTheLastControl(t *testing.T) {
	withDecoy(t, "terms", func(t *testing.T, a *agent.Agent, app *desktest.App) {
		a.Want("scroll", args{"target": `text "Clause number 3 of the terms"`, "direction": "down", "amount": 20}, "changed")
		app.WaitForValue(t, "scroll", "Form", "1200")
		wantNone(t, app, "value", "")
	})
}

func TestAFieldMayDropALeadingSign(t *testing.T) {
	withDecoy(t, "digits", func(t *testing.T, a *agent.Agent, app *desktest.App) {
		a.Want("type", args{"target": "Phone", "text": "34"}, "confirmed")
		for _, number := range [][2]string{{"+4478", "4478"}, {"$ 56", "56"}, {"(+47) 90", "4790"}} {
			a.Want("type", args{"target": "Phone", "text": number[0], "replace": true}, "changed")
			app.WaitForValue(t, "value", "Phone", number[1])
		}
	})
}

func TestTextThatReplacedNothingIsNotSubmitted(t *testing.T) {
	withDecoy(t, "emacs", func(t *testing.T, a *agent.Agent, app *desktest.App) {
		a.Want("type", args{"text": "Plan", "replace": true, "submit": true}, "unknown")
		wantNone(t, app, "value", "Saved")
	})
}

func TestNoKeyFollowsAClickThatAFieldIgnores(t *testing.T) {
	withDecoy(t, "advance", func(t *testing.T, a *agent.Agent, app *desktest.App) {
		a.Want("type", args{"target": "Code", "text": "4711", "expect": `appears "The speaker is paired"`}, "confirmed")
		a.Want("click", args{"target": "Play"}, agent.Sent...)
		app.WaitFor(t, "click", "Play")
		wantNone(t, app, "value", "Volume")
	})
}

func TestATrialSendsNoSpaceToAButton(t *testing.T) {
	withDecoy(t, "locked", func(t *testing.T, a *agent.Agent, app *desktest.App) {
		a.Refused(t, "type", args{"target": "Price", "text": "$ 12"}, "disabled", "2 characters")
		a.Refused(t, "type", args{"target": "Price", "text": " 12"}, "disabled", "no text was sent")
		wantNone(t, app, "click", "Buy")
	})
}

func TestNoKindOfTextGetsPastADisabledField(t *testing.T) {
	withDecoy(t, "astray", func(t *testing.T, a *agent.Agent, app *desktest.App) {
		for _, text := range []string{" 47", "\t47", ""} {
			a.Refused(t, "type", args{"target": "Cheque", "text": text, "submit": true}, "disabled", "no text was sent")
		}
		wantNone(t, app, "value", "")
		a.Refused(t, "type", args{"target": "Cheque", "text": "4711", "paste": true}, "disabled", "erased")
		wantEqual(t, "payee", app.WaitForCount(t, "value", "Payee", 2)[1].Value, "")

		want := ""
		for _, try := range []struct {
			text  string
			paste bool
		}{{"Grace", true}, {" Hopper", false}, {" Jr", true}} {
			a.Want("type", args{"target": "Payee", "text": try.text, "paste": try.paste}, "confirmed", "changed")
			want += try.text
			app.WaitForValue(t, "value", "Payee", want)
		}
	})
}

func TestATextAreaThatHasTheFocusTakesIndentedText(t *testing.T) {
	withDecoy(t, "notes", func(t *testing.T, a *agent.Agent, app *desktest.App) {
		a.Want("type", args{"target": "Notes", "text": "  indented\n"}, "confirmed", "changed")
		app.WaitForValue(t, "value", "Notes", "  indented\n")
		a.Want("type", args{"target": "Notes", "text": "\nsecond", "paste": true}, "confirmed", "changed")
		app.WaitForValue(t, "value", "Notes", "  indented\n\nsecond")
		a.Refused(t, "type", args{"target": "Terms", "text": "  none"}, "disabled")
		app.WaitForValue(t, "value", "Notes", "  indented\n\nsecond")
	})
}
