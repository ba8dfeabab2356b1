//go:build linux && soak

package soak

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"saccade"
	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

var (
	seed  = flag.Uint64("seed", 1, "of the random changes")
	steps = flag.Int("steps", 30, "how many times looks are compared, for each pair of applications")
)

// told lists all that a snapshot says of what is in view, but for ids.
func told(snap *observe.Snapshot) (lines []string) {
	for _, w := range snap.Windows {
		lines = append(lines, fmt.Sprintln(w.Kind, w.Title, w.Bounds, w.Focused, w.Modal, w.Hidden))
	}
	for _, e := range snap.Elements {
		w, _ := snap.Window(e.Window)
		lines = append(lines, fmt.Sprintln(w.Title, e.Role, observe.Quote(e.Name), observe.Quote(e.Value), e.States, e.Bounds, e.Spot, e.Sources))
	}
	return lines
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

// disturb changes the window with that title at random, from within or by input.
// The input may be refused, as when a dialog is in the way.
func disturb(t *testing.T, random *rand.Rand, hands *agent.Agent, app *desktest.App, title string) string {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	do := func(command string, arguments ...string) string {
		app.Do(t, command, arguments...)
		return fmt.Sprint(command, arguments)
	}
	call := func(tool string, arguments args) string {
		arguments["timeout_ms"] = 300
		reply, err := hands.Call(t.Context(), tool, arguments)
		if err != nil {
			t.Fatal(err)
		}
		return fmt.Sprint(tool, arguments, " ", reply.Outcome())
	}
	inside := func(target string) string { return fmt.Sprintf("%s in window %q", target, title) }
	words := pick("Go", "Proceed", "Something longer", "Quite another matter") + fmt.Sprint(" ", random.IntN(100))
	switch random.IntN(12) {
	case 0:
		return do("increment")
	case 1:
		return do("rename", pick("Inert", "Count", "Item 2"), words)
	case 2:
		return do("text", pick("Email", "Notes"), words)
	case 3:
		return do(pick("hide", "show", "show"), pick("Inert", "Subscribe", "Item 1", "Item 3"))
	case 4:
		return do(pick("enable", "disable"), pick("Locked", "Increment", "Email"))
	case 5:
		return call("click", args{"target": inside(pick(`checkbox "Subscribe"`, `radio "Large"`, `radio "Small"`, `slider "Volume"`, `textbox "Notes"`))})
	case 6:
		return call("scroll", args{"target": inside("@92%,60%"), "direction": pick("up", "down"), "amount": 1 + random.IntN(6)})
	case 7:
		return call("window", args{"action": "move", "window": title, "x": random.IntN(500), "y": 30 + random.IntN(200)})
	case 8:
		return call("window", args{"action": "resize", "window": title, "width": 720 + random.IntN(200), "height": 520 + random.IntN(100)})
	case 9:
		return call("window", args{"action": "focus", "window": title})
	case 10:
		return call("click", args{"target": inside(pick(`"File"`, `button "Open dialog"`))})
	}
	return call("press", args{"keys": "Escape"})
}

// One Engine follows two overlapping applications through random changes. A
// second, which has seen none of them, must see the same.
func TestAnIncrementalLookAtRealApplicationsEqualsAFreshOne(t *testing.T) {
	type fixture struct {
		toolkit string
		options []desktest.FixtureOption
	}
	blind := []desktest.FixtureOption{desktest.NoTree()}
	for n, pair := range [][2]fixture{
		{{desktest.GTK3, nil}, {desktest.Qt, blind}},
		{{desktest.GTK4, nil}, {desktest.Qt, nil}},
		{{desktest.Chromium, nil}, {desktest.GTK3, blind}},
	} {
		for _, display := range displays {
			t.Run(strings.Join([]string{pair[0].toolkit + "+" + pair[1].toolkit, display}, "/"), func(t *testing.T) {
				d := desktest.Start(t, display, desktest.Size(1600, 1000))
				hands, kept := agent.On(t, d), attach(t, d)
				defer kept.Close()
				titles := []string{"Left", "Right"}
				var apps []*desktest.App
				for i, f := range pair {
					apps = append(apps, d.Fixture(t, f.toolkit, append(f.options, desktest.Title(titles[i]))...))
				}
				random := rand.New(rand.NewPCG(*seed, uint64(n)))
				for step := range *steps {
					for range 1 + random.IntN(3) {
						i := random.IntN(len(apps))
						t.Logf("step %d, %s: %s", step, titles[i], disturb(t, random, hands, apps[i], titles[i]))
						if random.IntN(3) == 0 {
							whole(t, kept, []observe.Level{observe.Minimal, observe.Normal, observe.Full}[random.IntN(3)])
						}
					}
					compareWithFresh(t, d, kept)
				}
			})
		}
	}
}

// compareWithFresh takes a fresh look between two of the kept Engine's. Scroll
// bars fade and carets blink, so only a difference that lasts counts. One that
// comes of a stale cache does last, since nothing changes any more.
func compareWithFresh(t *testing.T, d *desktest.Desktop, kept *saccade.Engine) {
	t.Helper()
	const tries = 3
	var before, fresh []string
	for left := tries; left > 0; {
		engine := attach(t, d)
		before, fresh = told(whole(t, kept, observe.Normal)), told(whole(t, engine, observe.Normal))
		if err := engine.Close(); err != nil {
			t.Fatal(err)
		}
		if slices.Equal(before, fresh) {
			return
		}
		if slices.Equal(before, told(whole(t, kept, observe.Normal))) {
			left--
		}
	}
	t.Errorf("only the kept look has:\n%sonly the fresh one has:\n%s", strings.Join(without(before, fresh), ""), strings.Join(without(fresh, before), ""))
}
