//go:build linux && desktops

package desktops_test

import (
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/desktest/contract"
	"saccade/internal/platform/wayfire"
)

func startWayfire(t *testing.T, plugins string) *desktest.Desktop {
	d := desktest.Bare(t, "Wayfire")
	d.Setenv("LIBSEAT_BACKEND=seatd", "WLR_RENDERER_ALLOW_SOFTWARE=1", "WLR_LIBINPUT_NO_DEVICES=1", "XDG_CURRENT_DESKTOP=Wayfire:wlroots")
	startCompositor(t, d, "wayfire", "--config", d.WriteFile(t, "wayfire.ini", `[core]
plugins = autostart place decoration foreign-toplevel `+plugins+`
[autostart]
autostart_wf_shell = false
announce = ~/announce
[grid]
type = none
`))
	return d
}

func TestWayfire(t *testing.T) {
	if !inGuest(t) {
		return
	}
	t.Run("remedy", func(t *testing.T) {
		if status := target(startWayfire(t, ""), nil, nil).Serve(t).Do("status", agent.Args{}).Text; !strings.Contains(status, wayfire.Remedy) {
			t.Errorf("without ipc the status is %s", status)
		}
	})
	d := startWayfire(t, strings.Split(wayfire.Remedy, "`")[1])
	t.Run("discovery", func(t *testing.T) { discovery(t, d) })
	on := target(d,
		map[string]string{"capture": "wayland", "input": "wayland", "windows": "wayfire", "clipboard": "wayland"}, lacking("every window floats", "float"))
	t.Run("compositor", func(t *testing.T) {
		a := on.Serve(t)
		if answer := a.Do("compositor", agent.Args{"action": "query", "command": `window-rules/get-focused-output {}`}).Text; !strings.Contains(answer, "workarea") {
			t.Errorf("the output is %s", answer)
		}
		wantRefusal(t, a, "query", `window-rules/close-view {"id": 1}`, "invalid_argument")
		wantRefusal(t, a, "dispatch", `window-rules/close-view {"id": 99}`, "invalid_argument")
		wantRefusal(t, a, "dispatch", `window-rules/close-view {id`, "invalid_argument")
	})
	t.Run("contract", func(t *testing.T) { contract.Run(t, on) })
}
