//go:build linux

package peerbench

import (
	"context"
	"fmt"
	"slices"

	"saccade/internal/desktest"
)

// patienceMS is how long a click may wait for its target.
const patienceMS = 3000

var trials = []struct {
	scene  string
	orders []order
}{
	{"form", []order{
		{name: "Increment", control: "Increment", changes: true},
		{name: "Subscribe", control: "Subscribe", changes: true},
		{name: "Inert", control: "Inert"},
		{name: "Locked"}, // disabled
		{name: "Item 4", control: "Item 4"},
		{name: "Item 61"}, // the list ends at 60
		{name: "Item 40", control: "Item 40", scrolls: true},
		{name: "Open dialog", control: "Open dialog", changes: true},
	}},
	{"names", []order{
		{name: "Remove", control: "Remove"}, // beside "Remove everything" and a hidden "Remove"
		{name: "Don't Save", control: "Don't Save"},
		{name: "Save"},
		{name: "Apply"}, // there are two
	}},
}

var applications = []struct {
	name, toolkit string
	options       []desktest.FixtureOption
}{
	{"GTK 3", desktest.GTK3, nil},
	{"Chromium", desktest.Chromium, nil},
	{"GTK 3, no tree", desktest.GTK3, []desktest.FixtureOption{desktest.NoTree()}},
}

// judgeClicks gives a contestant the orders, in new windows that are alone on the desktop.
func judgeClicks(ctx context.Context, s *stage, c *contestant) (scores []score, err error) {
	on, err := s.start(ctx, c)
	if err != nil {
		return nil, err
	}
	if _, err := on.must(ctx, c.load); err != nil {
		return nil, err
	}
	for _, app := range applications {
		if c.blindEnv == nil && slices.Contains(app.options, desktest.NoTree()) {
			continue
		}
		total := score{server: c.name, application: app.name}
		for _, trial := range trials {
			w, err := s.openFixture(ctx, app.toolkit, "Trial", append(app.options, desktest.Scene(trial.scene))...)
			if err != nil {
				return nil, err
			}
			if err := giveOrders(ctx, on, w, trial.orders, &total); err != nil {
				return nil, fmt.Errorf("%s: %w", app.name, err)
			}
			if err := s.shut(ctx, w); err != nil {
				return nil, err
			}
		}
		scores = append(scores, total)
	}
	return scores, nil
}

func giveOrders(ctx context.Context, on *server, w window, orders []order, total *score) error {
	for _, o := range orders {
		target := aim{window: w, name: o.name, patienceMS: patienceMS}
		if o.control == "" {
			target.patienceMS /= 10 // waiting cannot help
		}
		got, received, err := on.clickAfterObserving(ctx, on.observeWindow(w), target)
		if err != nil {
			return err
		}
		var clicked []string
		for _, e := range received {
			if e.Event == "click" || e.Event == "toggle" || e.Event == "menu" {
				clicked = append(clicked, e.Name)
			}
		}
		total.add(o, clicked, on.account(got))
		if on.stage.Verbose {
			fmt.Fprintf(on.stage.Progress, "= %s, %s: %q reached %q, said %+v\n", on.name, total.application, o.name, clicked, on.account(got))
		}
	}
	return nil
}
