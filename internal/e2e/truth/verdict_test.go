// Package truth_test holds saccade to its promises: never the wrong thing, and
// never an effect that it did not see.
package truth_test

import (
	"slices"
	"strings"
	"syscall"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

func TestMain(m *testing.M) { agent.Main(m) }

type args = agent.Args

// withAndWithoutTree runs test on both displays, with a fixture that has a tree and one that has none.
func withAndWithoutTree(t *testing.T, test func(t *testing.T, a *agent.Agent, app *desktest.App, hasTree bool), options ...desktest.FixtureOption) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		a := agent.On(t, d)
		t.Run("tree", func(t *testing.T) { test(t, a.With(t), d.Fixture(t, desktest.GTK3, options...), true) })
		t.Run("pixels", func(t *testing.T) {
			test(t, a.With(t), d.Fixture(t, desktest.GTK3, append(options, desktest.NoTree())...), false)
		})
	})
}

// wantClicks checks every click that the application has received.
func wantClicks(t *testing.T, app *desktest.App, want ...string) {
	t.Helper()
	app.WaitForCount(t, "click", "", len(want))
	app.Do(t, "title", "Fixture") // whatever was sent has arrived once this is answered
	var got []string
	for _, event := range app.Find("click", "") {
		got = append(got, event.Name)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("the application got clicks on %q, want %q", got, want)
	}
}

func TestFalseSuccess(t *testing.T) {
	withAndWithoutTree(t, func(t *testing.T, a *agent.Agent, app *desktest.App, hasTree bool) {
		// The first click comes before anything is known of the clock.
		app.Do(t, "focus", "Email")
		a.Want("click", args{"target": "Inert"}, "no_change")
		app.Do(t, "focus", "Email")
		working := a.Want("click", args{"target": "Increment"}, "changed")
		if !strings.Contains(working.Text, "Count: 1") {
			t.Errorf("the diff lacks the label")
		}
		a.Want("click", args{"target": "Inert"}, "no_change")
		if hasTree {
			if reply := a.Want("click", args{"target": "Locked", "timeout_ms": 100}, "disabled"); reply.Error.InputSent {
				t.Errorf("a refusal claims to have sent input")
			}
		} else {
			a.Want("click", args{"target": "Locked", "timeout_ms": 3000}, "no_change", "disabled", "not_found")
		}
		wantClicks(t, app, "Inert", "Increment", "Inert")
	}, desktest.Clock())
}

func TestExpectations(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		a, app := agent.On(t, d), d.Fixture(t, desktest.GTK3)
		a.Want("click", args{"target": "Increment", "expect": `appears "Count: 1"`}, "confirmed")
		a.Want("click", args{"target": "Increment", "expect": `value "Count:*" contains "2"`}, "confirmed")
		a.Want("click", args{"target": "Increment", "expect": "change"}, "confirmed")
		a.Want("click", args{"target": "Subscribe", "expect": "checked Subscribe"}, "confirmed")
		a.Want("click", args{"target": "Email", "expect": "focused Email"}, "confirmed")

		// Neither waiting nor what held before is evidence of an effect.
		a.Want("click", args{"target": "Inert", "expect": "sleep 10"}, "no_change")
		a.Want("click", args{"target": "Inert", "expect": "still"}, "no_change")
		a.Want("click", args{"target": "Inert", "expect": "appears Volume"}, "unknown")
		failed := a.Want("click", args{"target": "Inert", "expect": "appears Confirm", "timeout_ms": 500}, "expectation_failed")
		if !failed.Error.InputSent {
			t.Errorf("the error hides that input was sent")
		}
		a.Want("click", args{"target": "Subscribe", "expect": "checked Subscribe", "timeout_ms": 2000}, "expectation_failed")
		wantClicks(t, app, "Increment", "Increment", "Increment", "Inert", "Inert", "Inert", "Inert")

		a.Want("wait_for", args{"expect": "gone Increment", "timeout_ms": 100}, "timeout")
		a.Want("wait_for", args{"expect": "change", "timeout_ms": 100}, "timeout")
		app.Do(t, "hide", "Increment")
		a.Await("gone Increment")
		a.Await("still")
	})
}

func TestVerifyModes(t *testing.T) {
	d := desktest.Start(t, desktest.Sway)
	app := d.Fixture(t, desktest.GTK3)
	inMode := func(mode string) *agent.Agent {
		server := agent.CommandOn(t, d, "serve", "--allow-host-input")
		server.Env = append(server.Env, "SACCADE_VERIFY__MODE="+mode)
		return agent.Start(t, server)
	}
	if reply := inMode("strict").Want("click", args{"target": "Inert"}, "expectation_failed"); !strings.Contains(reply.Text, "input was sent") {
		t.Errorf("the error hides that input was sent")
	}
	off := inMode("off")
	off.Want("click", args{"target": "Increment"}, "unknown")
	off.Want("click", args{"target": "Increment", "expect": `appears "Count: 2"`}, "confirmed")
	wantClicks(t, app, "Inert", "Increment", "Increment")
}

func TestAnActionWaitsForItsTarget(t *testing.T) {
	d := desktest.Start(t, desktest.Sway)
	a, app := agent.On(t, d), d.Fixture(t, desktest.GTK3)
	app.Do(t, "disable", "Increment")
	a.Want("click", args{"target": "Increment", "timeout_ms": 0}, "disabled")
	outcome := make(chan string)
	go func() {
		reply, _ := a.Call(t.Context(), "click", args{"target": "Increment", "timeout_ms": agent.Patience})
		outcome <- reply.Outcome()
	}()
	a.Await("still") // other calls are served meanwhile
	app.Do(t, "enable", "Increment")
	if got := <-outcome; got != "changed" {
		t.Errorf("got %q, want changed", got)
	}
	wantClicks(t, app, "Increment")
}

func TestFrozenApplication(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		a := agent.On(t, d)
		frozen := d.Fixture(t, desktest.GTK3, desktest.Scene("names"), desktest.Title("Frozen"))
		a.Await(`appears "Remove everything"`)
		alive := d.Fixture(t, desktest.Qt)
		a.Await(`appears slider "Volume"`)
		if err := syscall.Kill(frozen.PID(), syscall.SIGSTOP); err != nil {
			t.Fatal(err)
		}
		defer syscall.Kill(frozen.PID(), syscall.SIGCONT) //nolint:errcheck // it may have ended

		seen := a.Do("observe", nil)
		i := slices.IndexFunc(seen.Windows, func(w observe.Window) bool { return w.Title == "Frozen" })
		if i < 0 || !slices.ContainsFunc(seen.Degraded, func(d observe.Degradation) bool { return d.Window == seen.Windows[i].ID }) {
			t.Errorf("the frozen window is not under degraded")
		}
		if found := seen.Named("Increment"); len(found) != 1 || !found[0].From(observe.SourceA11y) {
			t.Errorf("the other application's tree is missing")
		}
		a.Want("click", args{"target": "Increment"}, "changed")
		wantClicks(t, alive, "Increment")
		// What cannot be seen is not known to be gone.
		a.Want("wait_for", args{"expect": `gone "Remove everything"`, "timeout_ms": 100}, "timeout")
	})
}

func TestABusyApplicationGivesNoVerdict(t *testing.T) {
	d := desktest.Start(t, desktest.Sway)
	a, app := agent.On(t, d), d.Fixture(t, desktest.GTK3)
	a.Await("appears Volume")
	if err := syscall.Kill(app.PID(), syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	defer syscall.Kill(app.PID(), syscall.SIGCONT) //nolint:errcheck // it may have ended
	a.Want("press", args{"keys": "space", "timeout_ms": 0}, "unknown")
}

func TestPasswordsAppearNowhere(t *testing.T) {
	const marker = "Zx9marker"
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		for _, toolkit := range desktest.Toolkits {
			t.Run(toolkit, func(t *testing.T) {
				a, app := agent.On(t, d, "--log-level", "debug"), d.Fixture(t, toolkit)
				a.Await(`appears slider "Volume"`)
				before := a.Do("observe", nil)
				replies := []agent.Reply{a.Want("type", args{"target": "Password", "text": marker}, "changed", "unknown")}
				app.WaitForValue(t, "text", "Password", marker)
				replies = append(replies,
					a.Do("press", args{"keys": "ctrl+a"}),
					a.Do("observe", args{"level": "full"}),
					a.Do("observe", args{"since": before.ID}),
					a.Do("find", args{"target": "textbox[2]"}),
					a.Want("wait_for", args{"expect": `value Password = "` + marker + `"`}, "invalid_argument"),
					a.Want("type", args{"text": marker, "expect": "appears Nowhere", "timeout_ms": 200}, "expectation_failed"),
				)
				if a.Try("find", args{"target": `text "` + marker + `"`}).Outcome() != "not_found" {
					t.Errorf("the password can be searched for")
				}
				for _, reply := range replies {
					if strings.Contains(reply.Text, marker) {
						t.Errorf("the password is in %s", reply.Text)
					}
				}
				if log := a.Stderr(); strings.Contains(log, marker) || !strings.Contains(log, "tool=type") {
					t.Errorf("want a log of the calls without the password")
				}
			})
		}
	})
}

func TestFirstKeyIsNotLost(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		// The application is up before the seat has a keyboard.
		app := d.Fixture(t, desktest.GTK3, desktest.Scene("probe"))
		a, want := agent.On(t, d), ""
		for i := range 50 {
			character := string(rune('a' + i%26))
			a.Want("type", args{"text": character}, "confirmed", "changed")
			want += character
		}
		app.WaitForValue(t, "text", "Text", want)
	})
}
