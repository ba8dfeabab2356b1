//go:build linux && desktops

package desktops_test

import (
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/desktest/contract"
)

const classicConfig = `monitor = ,1024x768@30,0x0,1
exec-once = ~/announce
animations:enabled = false
decoration:blur:enabled = false
decoration:shadow:enabled = false
cursor:invisible = true
render:cm_enabled = false
render:use_fp16 = 0
general:border_size = 0
misc:disable_hyprland_logo = true
misc:disable_splash_rendering = true
misc:disable_hyprland_guiutils_check = true
misc:disable_watchdog_warning = true
misc:enable_anr_dialog = false
ecosystem:no_update_news = true
ecosystem:no_donation_nag = true
input:kb_layout = de
submap = quiet
bind = ,F12,submap,reset
submap = reset
`

const luaConfig = `hl.monitor({output = "", mode = "1024x768@30", position = "0x0", scale = 1})
hl.on("hyprland.start", function() hl.exec_cmd("~/announce") end)
hl.config({
	animations = {enabled = false}, decoration = {blur = {enabled = false}, shadow = {enabled = false}}, cursor = {invisible = true},
	render = {cm_enabled = false, use_fp16 = 0}, general = {border_size = 0},
	misc = {disable_hyprland_logo = true, disable_splash_rendering = true, disable_hyprland_guiutils_check = true,
		disable_watchdog_warning = true, enable_anr_dialog = false},
	ecosystem = {no_update_news = true, no_donation_nag = true}, input = {kb_layout = "de"},
})
hl.define_submap("quiet", function() hl.bind("F12", hl.dsp.submap("reset")) end)
`

func startHyprland(t *testing.T, name, config string) *desktest.Desktop {
	d := desktest.Bare(t, "Hyprland")
	d.Setenv("LIBSEAT_BACKEND=seatd")
	startCompositor(t, d, "Hyprland", "--config", d.WriteFile(t, name, config))
	return d
}

func TestHyprland(t *testing.T) {
	if !inGuest(t) {
		return
	}
	t.Run("classic", func(t *testing.T) {
		d := startHyprland(t, "hyprland.conf", classicConfig)
		t.Run("discovery", func(t *testing.T) { discovery(t, d) })
		on := target(d,
			map[string]string{"capture": "wayland", "input": "wayland", "windows": "hyprland", "clipboard": "wayland"}, nil)
		t.Run("compositor", func(t *testing.T) {
			a := on.Serve(t)
			hyprlandRequests(t, a, "dispatch", "submap quiet", "submap reset")
			wantRefusal(t, a, "lua", "return 1", "unavailable")
		})
		t.Run("contract", func(t *testing.T) { contract.Run(t, on) })
	})
	t.Run("lua and ext", func(t *testing.T) {
		d := startHyprland(t, "hyprland.lua", luaConfig)
		on := target(d, map[string]string{"capture": "ext", "windows": "hyprland", "clipboard": "ext"}, nil,
			"SACCADE_BACKENDS__CAPTURE=ext", "SACCADE_BACKENDS__CLIPBOARD=ext")
		t.Run("compositor", func(t *testing.T) {
			hyprlandRequests(t, on.Serve(t), "lua", `hl.dispatch(hl.dsp.submap("quiet"))`, `hl.dispatch(hl.dsp.submap("reset"))`)
		})
		t.Run("contract", func(t *testing.T) { contract.Run(t, on) })
	})
}

func hyprlandRequests(t *testing.T, a *agent.Agent, action, enter, leave string) {
	if answer := a.Do("compositor", agent.Args{"action": "query", "command": "version"}).Text; !strings.Contains(answer, "commit") {
		t.Errorf("the version is %s", answer)
	}
	wantRefusal(t, a, "query", "dispatch exit", "invalid_argument")
	wantRefusal(t, a, "dispatch", "nonsense", "invalid_argument")
	a.Do("compositor", agent.Args{"action": action, "command": enter})
	a.Do("highlight", agent.Args{"region": []int{100, 100, 200, 200}, "duration_ms": 60000})
	if layout := contract.Layout(t, a); layout.Submap != "quiet" || layout.Keyboard != "German" || len(layout.Layers) == 0 || layout.Layers[0].Level != "overlay" {
		t.Errorf("the layout is %+v", layout)
	}
	a.Do("compositor", agent.Args{"action": action, "command": leave})
}
