//go:build linux && slow

package input_test

import (
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestAPlaceholderThatGoesDoesNotHoldReturnBack(t *testing.T) {
	inEachBrowser(t, "chat.html", func(t *testing.T, page *desktest.App, a *agent.Agent) {
		a.Await(`appears textbox "Last"`)
		submit := func(editor string, outcomes ...string) {
			a.Want("type", args{"target": `textbox "` + editor + `"`, "text": "Hi  all ", "submit": true}, outcomes...)
		}
		for _, try := range [][2]string{
			{"Bare"}, {"Root"}, {"Paragraph"}, {"Inline"}, {"Trailing"}, {"Floating"}, {"Declared"}, {"Second", "Dear all,"},
		} {
			submit(try[0], "confirmed")
			wantEqual(t, try[0], strings.ReplaceAll(page.WaitFor(t, "return", try[0]).Value, "\u00a0", " "), try[1]+"Hi  all ")
		}

		losers := []string{"Draft", "Chip", "Card", "Photo"}
		for _, editor := range losers {
			submit(editor, "unknown", "mismatch")
			page.WaitFor(t, "value", editor)
		}
		submit("Lone", "unknown", "mismatch") // Firefox has no place for the caret there
		submit("Deaf", "unknown")
		submit("Last", "confirmed")
		page.WaitFor(t, "return", "Last") // events come in order
		for _, editor := range append(losers, "Lone", "Deaf") {
			wantNone(t, page, "return", editor)
		}
	})
}
