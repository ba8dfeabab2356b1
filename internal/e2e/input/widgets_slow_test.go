//go:build linux && slow

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

// widgets runs test on testdata/widgets.html with its tree, and from pixels alone.
func widgets(t *testing.T, test func(*testing.T, *desktest.App, *agent.Agent)) {
	t.Helper()
	for sight, env := range map[string][]string{"tree": nil, "pixels": withoutTree} {
		t.Run(sight, func(t *testing.T) {
			onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
				page := openPage(t, d, "widgets.html", env...)
				a.Await(`appears combobox "Town"`)
				test(t, page, a)
			})
		})
	}
}

func TestOptionsAreChosenFromListsThatAPageDraws(t *testing.T) {
	widgets(t, func(t *testing.T, page *desktest.App, a *agent.Agent) {
		// The space would choose the first option.
		a.Want("type", args{"target": `combobox "Parcel"`, "text": "Large box", "replace": true}, "confirmed")
		page.WaitForValue(t, "value", "Parcel", "Large box")
		for _, try := range [][2]string{{"Speed", "Economy"}, {"Wrapping", "Foil"}, {"Country", "Benin"}, {"Country", "Niger"}} {
			a.Want("invoke", args{"target": `combobox "` + try[0] + `"`, "value": try[1]}, "confirmed")
			page.WaitForValue(t, "value", try[0], try[1])
		}
		a.Want("type", args{"target": `combobox "Depot"`, "text": "Haven"}, "confirmed")
		page.WaitForValue(t, "value", "Depot", "Haven")
		wantEqual(t, "changes", len(page.Find("value", "")), 6)
	})
}

func TestNoChoiceIsTakenOutOfSeveral(t *testing.T) {
	widgets(t, func(t *testing.T, page *desktest.App, a *agent.Agent) {
		a.Refused(t, "type", args{"target": `combobox "Extras"`, "text": "Card"}, "invalid_argument", "already")
		a.Await(`gone "Flowers"`)
		wantNone(t, page, "value", "")
	})
}

func TestReturnIsNotTrustedWithAnOption(t *testing.T) {
	widgets(t, func(t *testing.T, page *desktest.App, a *agent.Agent) {
		submit := func(text string) args {
			return args{"target": `combobox "Town"`, "text": text, "replace": true, "submit": true}
		}
		agent.WantIn(t, a.Want("type", submit("York"), "confirmed").Note, "Return was not pressed")
		page.WaitForValue(t, "value", "Town", "York")
		agent.WantIn(t, a.Want("type", submit("gen"), "unknown").Note, "Bergen")
		page.WaitForValue(t, "value", "Town", "Bergen")
		a.Want("type", submit("Oslo"), "confirmed")
		page.WaitForValue(t, "value", "Town", "Oslo")
	})
}

func TestWhatTheWheelBringsIntoAPageIsNoOption(t *testing.T) {
	widgets(t, func(t *testing.T, page *desktest.App, a *agent.Agent) {
		a.Refused(t, "invoke", args{"target": `combobox "Country"`, "value": "Zambia", "timeout_ms": 1000}, "not_found")
		a.Await(`gone "Chad"`)
		a.Await(`gone "Senegal"`)
		wantNone(t, page, "click", "")
		wantNone(t, page, "value", "")
	})
}

func TestTextGoesIntoABoxThatDropsAListAndUnderALabelThatFloats(t *testing.T) {
	widgets(t, func(t *testing.T, page *desktest.App, a *agent.Agent) {
		a.Want("type", args{"target": `field "Street"`, "text": "Maple row"}, "confirmed")
		page.WaitForValue(t, "value", "Street", "Maple row")
		a.Want("type", args{"target": `combobox "Town"`, "text": "Narvik"}, "confirmed", "unknown")
		page.WaitForValue(t, "value", "Town", "Narvik")
	})
}

func TestPixelsClickNoResultForReturnAndNoChipOutOfItsBox(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		page := openPage(t, d, "strays.html", withoutTree...)
		a.Await(`appears combobox "Extras"`)
		a.Refused(t, "invoke", args{"target": `combobox "Extras"`, "value": "Card"}, "invalid_argument", "already")
		a.Await(`gone "Flowers"`)
		a.Do("type", args{"target": `combobox "Search"`, "text": "York", "submit": true})
		page.WaitForValue(t, "value", "Search", "York")
		wantNone(t, page, "click", "")
	})
}
