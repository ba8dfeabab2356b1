package truth_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/fault"
)

func openToolbar(t *testing.T, d *desktest.Desktop, kind string) (*agent.Agent, *desktest.App) {
	return openScript(t, d, "toolbar.py", kind, "Ready")
}

// openScript starts an application of testdata, and waits until the target first shows.
func openScript(t *testing.T, d *desktest.Desktop, name, kind, first string) (*agent.Agent, *desktest.App) {
	script, err := filepath.Abs(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	log := filepath.Join(t.TempDir(), "events")
	app := &desktest.App{Log: desktest.Log(log), Process: d.Run(t, "/usr/bin/python3", "-B", script, log, kind)}
	a := agent.On(t, d)
	a.Await("appears " + first)
	a.Await("still")
	return a, app
}

func TestATooltipSearchStartsAgainWhenItsWindowChanges(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		a, app := openToolbar(t, d, "growing")
		a.Want("click", args{"target": `icon "Polish lens"`}, "changed")
		if got := app.WaitForCount(t, "click", "", 1); len(got) != 1 || got[0].Name != "Polish lens (Ctrl+L)" {
			t.Errorf("the application got %v", got)
		}
	})
}

func TestIconsAreFoundByTheirTooltips(t *testing.T) {
	for _, toolkit := range []string{desktest.GTK3, desktest.Qt} {
		t.Run(toolkit, func(t *testing.T) {
			t.Parallel()
			desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
				a, app := openToolbar(t, d, toolkit)
				clickByTooltips(t, a, app)
			})
		})
	}
}

func clickByTooltips(t *testing.T, a *agent.Agent, app *desktest.App) {
	// The tooltip hides the effect until the click, and its going is no effect.
	polished := a.Want("click", args{"target": `icon "Polish lens"`}, "changed")
	if polished.Element.Name != "Polish lens" || polished.Rung != "ocr" || !strings.Contains(polished.Text, "Did polish") {
		t.Errorf("the result lacks the tooltip or the effect")
	}
	inert := a.Want("click", args{"target": `icon "Do nothing"`}, "no_change")
	a.Want("move", args{"target": "@50%,90% in window \"Toolbar\""}, "changed", "no_change")
	a.Want("move", args{"target": inert.Element.ID}, "changed", "no_change")
	a.Want("click", args{"target": inert.Element.ID}, "no_change")

	a.Want("click", args{"target": `icon "Do nothing" in window "Toolbar"`}, "no_change")

	// A plus can mean Increase, but here another button does.
	a.Want("click", args{"target": `icon "Increase"`}, "changed")
	if twins := a.Want("click", args{"target": `icon "Drop row"`}, "ambiguous"); len(twins.Error.Candidates) != 2 {
		t.Errorf("want both as candidates")
	}
	// Each call goes on where the last one stopped.
	archive := args{"target": `icon "Archive"`, "timeout_ms": 1500}
	missed := a.Want("click", archive, "not_found")
	for calls := 1; calls < 12 && strings.Contains(missed.Error.Hint, "hovers over the rest"); calls++ {
		missed = a.Want("click", archive, "not_found")
	}
	if !slices.ContainsFunc(missed.Error.Candidates, func(c fault.Candidate) bool { return strings.HasSuffix(c.Name, "t Archive") }) {
		t.Errorf("the tooltip that comes close is no candidate")
	}
	a.Want("click", args{"target": `icon "Pin note"`, "via": []string{"template"}, "timeout_ms": 300}, "not_found")
	a.Want("click", args{"target": `icon "Plus"`}, "changed")
	if described := a.Want("click", args{"target": `icon "Compile"`}, "changed"); described.Element.Name != "Compile the current file" {
		t.Errorf("the result lacks the tooltip")
	}

	want := []string{"Polish lens (Ctrl+L)", "Do nothing", "Do nothing", "Do nothing", "Increase", "Pin note", "Compile the current file"}
	var got []string
	for _, event := range app.WaitForCount(t, "click", "", len(want)) {
		got = append(got, event.Name)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the application got clicks on %q, want %q", got, want)
	}
}
