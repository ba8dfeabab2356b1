//go:build linux && slow

package input_test

import (
	"fmt"
	"slices"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestTheNextActionChoosesNoSuggestionThatATreeOmits(t *testing.T) {
	for _, submit := range []bool{false, true} {
		t.Run(fmt.Sprint("submit ", submit), func(t *testing.T) {
			onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
				page := openPage(t, d, "recipes.html")
				a.Await(`appears textbox "Serves"`)
				a.Await("still")
				a.Try("type", args{"target": "Dish", "text": "apple", "submit": submit})
				a.Await(`appears text "apple crumble"`)
				a.Await("still") // Chromium takes no click on a list that has just opened
				a.Want("type", args{"target": "Cook", "text": "Ada"}, "confirmed")
				page.WaitForValue(t, "value", "Cook", "Ada")
				a.Try("type", args{"target": "Dish", "text": "app", "replace": true, "submit": submit})
				a.Await("still")
				a.Want("click", args{"target": `button "Order"`}, "changed", "no_change")
				page.WaitFor(t, "click", "Order")
				if dishes := page.Find("value", "Dish"); slices.ContainsFunc(dishes, func(e desktest.Event) bool { return len(e.Value) > len("apple") }) {
					t.Errorf("a suggestion was chosen: %v", dishes)
				}
			})
		})
	}
}
