//go:build slow

package truth_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func clickCells(t *testing.T, kind, first string, targets ...string) {
	withPanes(t, "panes_qt.py", kind, first, func(t *testing.T, a *agent.Agent, app *desktest.App) {
		for _, target := range targets {
			a.Do("click", args{"target": target})
		}
		wantOnlyClicks(t, app, targets...)
	})
}

func TestColumnsOutOfViewAreScrolledTo(t *testing.T) {
	clickCells(t, "qt-columns", `"Sum 3"`, "Sum 11", "Week 0", "Sum 8")
}

func TestACellUnderAFrozenOneIsScrolledTo(t *testing.T) {
	clickCells(t, "qt-frozen", `"Week 5"`, "Owner 1", "Sum 2-4", "Sum 1-11", "Parcel 3", "Week 6", "Owner", "Sum 3-2")
	clickCells(t, "qt-frozen-row", `"Week 5"`, "Sum 0-3", "Sum 10-2")
}
