//go:build linux && slow

package input_test

import (
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

// A typed is one call of type, with its outcome and what the page then holds.
type typed struct {
	field, text    string
	replace        bool
	outcome, holds string
}

func typeAll(t *testing.T, a *agent.Agent, page *desktest.App, all []typed) {
	t.Helper()
	for _, try := range all {
		a.Want("type", args{"target": try.field, "text": try.text, "replace": try.replace}, try.outcome)
		page.WaitForValue(t, "value", try.field, try.holds)
	}
}

func TestAnInputWithADatalistIsReadBack(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		page := openPage(t, d, "letter.html")
		a.Await(`appears textbox "Line"`)
		typeAll(t, a, page, []typed{
			{"Town", "Bergen", false, "confirmed", "Bergen"},
			{"Town", "Oslo", true, "confirmed", "Oslo"},
			{"Town", "Rome", true, "confirmed", "Rome"},
			{"Town", "Berlin", true, "confirmed", "Berlin"},
			{"Town", "", true, "confirmed", ""},
			{"Port", "Oslo", false, "confirmed", "Old Oslo"},
			{"Search", " hats", false, "confirmed", "red hats"},
			{"Code", "Berg", false, "mismatch", "Ber"},
			{"Code", "Oslo", true, "mismatch", "Osl"},
		})
		a.Want("press", args{"keys": "ctrl+a x"}, agent.Sent...)
		typeAll(t, a, page, []typed{{"Code", "y", false, "confirmed", "xy"}})
	})
}

func TestLineBreaksInAPageAreReadBack(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		page := openPage(t, d, "letter.html")
		a.Await(`appears textbox "Line"`)
		const rich = `<p>See <a href="#top">this</a>, <b>Anna</b></p><p><b>b</b></p>`
		typeAll(t, a, page, []typed{
			{"Notes", "one\n", false, "confirmed", "one\n"},
			{"Notes", "two\n\n", false, "confirmed", "one\ntwo\n\n"},
			{"Notes", "\nthree\n", true, "confirmed", "\nthree\n"},
			{"Notes", "", true, "confirmed", ""},
			{"Long", "end\n", false, "confirmed", strings.Repeat("long ", 1000) + "end\n"},
			{"Plain", "one\n", false, "confirmed", "one\n\n"},
			{"Plain", "two", false, "confirmed", "one\ntwo"},
			{"Body", "one\n", false, "confirmed", "one<div><br></div>"},
			{"Body", "\na  b ", false, "confirmed", "one<div><br></div><div>a&nbsp; b&nbsp;</div>"},
			{"Body", "c\nd\n", true, "confirmed", "c<div>d</div><div><br></div>"},
			{"Reply", "Yes", false, "confirmed", "<p id=\"reply\">Yes</p>"},
			{"Rich", "a\nb", false, "confirmed", rich},
			// These refuse the line break.
			{"Short", "one\n", false, "mismatch", "one"},
			{"Line", "one\n", false, "mismatch", "one"},
		})
		agent.WantIn(t, a.Do("read_text", args{"target": `textbox "Rich"`}).Text, `See this, Anna\nb`)
		a.Refused(t, "invoke", args{"target": "Body", "action": "caret_before", "value": "d"}, "unavailable", "paragraphs")

		a.Want("invoke", args{"target": "Notes", "value": "set\n"}, "confirmed")
		a.Want("invoke", args{"target": "Notes", "action": "select_text"}, "confirmed")
		typeAll(t, a, page, []typed{{"Notes", "over\n", false, "confirmed", "over\n"}})
	})
}

// Firefox writes other markup for the same keys.
func TestSpacesAndLineBreaksInFirefoxAreReadBack(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		page := openInFirefox(t, d, "letter.html")
		a.Await(`appears textbox "Line"`)
		typeAll(t, a, page, []typed{
			{"Notes", "one\n", false, "confirmed", "one\n"},
			{"Notes", "\na  b ", true, "confirmed", "\na  b "},
			{"Plain", "one\n", false, "confirmed", "one<br><br>"},
			{"Plain", "two", false, "confirmed", "one<br>two"},
			{"Body", "a  b ", false, "confirmed", "a&nbsp; b&nbsp;"},
			{"Body", "c\n", false, "confirmed", "<div>a&nbsp; b c</div><div><br></div>"},
			{"Body", "\n d", false, "confirmed", "<div>a&nbsp; b c</div><div><br></div><div>&nbsp;d</div>"},
			{"Body", "c\nd\n", true, "confirmed", "<div>c</div><div>d</div><div><br></div>"},
			{"Body", "", true, "confirmed", "<br>"},
			{"Rich", "a\nb", false, "confirmed", `<p>See <a href="#top">this</a>, <b>Anna</b></p><p><b>b</b></p>`},
			{"Short", "one\n", false, "mismatch", "one"},
			{"Line", "one\n", false, "mismatch", "one"},
		})
	})
}

func TestAllOfAnEditorIsReadBack(t *testing.T) {
	inEachBrowser(t, "letter.html", func(t *testing.T, page *desktest.App, a *agent.Agent) {
		a.Await(`appears textbox "Price"`)
		read := func(target string) string { return a.Do("read_text", args{"target": target}).Text }
		agent.WantIn(t, read(`textbox "Styled"`), "Do not run rm ever, ok see this now")

		const five = "<p>one</p><p>two</p><p>three</p><p>four</p><p>fiveX</p>"
		typeAll(t, a, page, []typed{
			{"Full", "X", false, "confirmed", five},
			{"Prompt", "X", false, "confirmed", five},
			{"Weight", "5\u00a0kg", false, "mismatch", "5 kg"},
			{"Price", "5 kr", false, "mismatch", "5\u00a0kr"},
			{"Price", "6 kr", true, "mismatch", "6\u00a0kr"},
		})
		for _, refusesDelete := range []string{"Kept", "Picture", "Prompt"} {
			a.Want("type", args{"target": refusesDelete, "text": "", "replace": true}, "mismatch")
		}

		login := read(`textbox "Login"`)
		agent.WantIn(t, login, "a \ufffc b")
		for _, reply := range []string{login, read(`document "Letter"`), a.Do("observe", args{}).Text, a.Try("type", args{"target": "Login", "text": "c"}).Text} {
			if strings.Contains(reply, "hunter2") || strings.Contains(reply, "••") {
				t.Errorf("the password or its length shows in %s", reply)
			}
		}
	})
}

func TestReturnIsWithheldWhenAPageDropsEarlierContent(t *testing.T) {
	inEachBrowser(t, "letter.html", func(t *testing.T, page *desktest.App, a *agent.Agent) {
		a.Await(`appears textbox "Price"`)
		a.Want("type", args{"target": "Essay", "text": "@ann", "submit": true}, "mismatch")
		a.Want("type", args{"target": "Mention", "text": "@ann", "submit": true}, "unknown")
		a.Want("type", args{"target": "Chat", "text": "@ann", "submit": true}, "confirmed")
		page.WaitFor(t, "return", "Chat") // events come in order
		for _, field := range []string{"Essay", "Mention"} {
			if len(page.Find("return", field)) > 0 {
				t.Errorf("%s got Return", field)
			}
		}
	})
}
