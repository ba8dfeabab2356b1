//go:build linux && slow

package input_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestAWindowThatComesDuringTheTestForASplitButtonIsNotClicked(t *testing.T) {
	for tool, arguments := range map[string]args{
		"click": {"target": `combobox "Size"`, "timeout_ms": 1500},
		"type":  {"target": `combobox "Size"`, "text": "Large", "replace": true, "timeout_ms": 1500},
	} {
		t.Run(tool, func(t *testing.T) {
			d := desktest.Start(t, desktest.X11)
			a := agent.On(t, d)
			app := runWithoutTree(t, d, "ambush.py")
			a.Await(`appears combobox "Size"`)
			a.Want(tool, arguments, "covered", "not_found")
			wantNone(t, app, "click", "")
		})
	}
}
