package remote_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestRolesOnlyNarrow(t *testing.T) {
	t.Parallel()
	s := newSite(t).configure(`
roles:
  viewer: {readonly: true}
  noclick: {deny_tools: [click, metrics]}
  eyes: {categories: [see]}
  greedy: {allow_tools: [ui_tree, observe]}
  careful: {mode: strict}
`)
	keys := map[string]string{}
	for _, role := range strings.Fields("default viewer noclick eyes greedy careful") {
		keys[role] = s.key(role, "--role", role)
	}
	s.serve("--category", "see,input,apps,admin")
	for role, tools := range map[string]struct{ offered, hidden string }{
		"default": {"click metrics", "ui_tree"},
		"viewer":  {"observe stop", "click launch"},
		"noclick": {"type", "click"},
		"eyes":    {"observe status stop", "click windows"},
		"greedy":  {"observe", "ui_tree find"},
	} {
		listed := s.post(listTools, with(keys[role])).body
		for _, name := range strings.Fields(tools.offered + " " + tools.hidden) {
			want := slices.Contains(strings.Fields(tools.offered), name)
			if got := strings.Contains(listed, `"name":"`+name+`"`); got != want {
				t.Errorf("role %s: %s offered is %v", role, name, got)
			}
		}
	}
	// Reading the macros again makes the tool list anew.
	s.post(toolCall(1, "macro", args{"action": "reload"}), with(keys["noclick"])).want(t, 200, "result")
	s.post(toolCall(1, "click", args{"target": "OK"}), with(keys["noclick"])).want(t, 200, "unknown tool")
	s.post(toolCall(1, "run_steps", args{"steps": []args{{"do": "click", "target": "OK"}}}), with(keys["noclick"])).want(t, 200, "denied: step 1")
	s.post(toolCall(1, "clipboard", args{"action": "write", "text": "x"}), with(keys["viewer"])).want(t, 200, "read-only")
	s.post(toolCall(1, "launch", args{"command": []string{"foot"}}), with(keys["careful"])).want(t, 200, "denied")
	s.send("GET", "/metrics", "", with(keys["noclick"])).want(t, 403, "role")
	s.send("GET", "/metrics", "", with(keys["viewer"])).want(t, 200, "saccade_calls_total")

	s.configure("roles: {typo: {deny_tools: [clik]}}").refuses("role typo", serveHTTP...)
}

func TestTheSystemToolsFollowTheRolesHost(t *testing.T) {
	t.Parallel()
	absent := "unix:path=" + filepath.Join(t.TempDir(), "no-bus")
	s := newSite(t, "DBUS_SYSTEM_BUS_ADDRESS="+absent, "DBUS_SESSION_BUS_ADDRESS="+absent).
		configure("roles: {guest: {host: none, categories: [system]}, watcher: {host: read}, operator: {host: input}}")
	keys := map[string]string{}
	for _, role := range strings.Fields("default guest watcher operator") {
		keys[role] = s.key(role, "--role", role)
	}
	s.serve("--category", "system")
	// A call that is let through finds no bus.
	const hidden, through = "unknown tool", "cannot be reached"
	for role, want := range map[string]struct{ get, set, start string }{
		"default":  {hidden, hidden, hidden},
		"guest":    {hidden, hidden, hidden},
		"watcher":  {through, "may only read the machine", hidden},
		"operator": {through, through, through},
	} {
		key := with(keys[role])
		s.post(toolCall(1, "os_settings", args{}), key).want(t, 200, want.get)
		s.post(toolCall(2, "os_settings", args{"setting": "hostname", "value": "other"}), key).want(t, 200, want.set)
		s.post(toolCall(3, "os_service", args{"action": "start", "units": []string{"absent"}}), key).want(t, 200, want.start)
	}
}

func TestNewMacroIsAnnouncedWithinTheRole(t *testing.T) {
	t.Parallel()
	macros := t.TempDir()
	s := newSite(t, "SACCADE_MACROS__DIR="+macros).configure("roles: {typist: {deny_tools: [press]}}")
	key := s.key("a", "--role", "typist")
	s.serve("--category", "all")
	for i, protocol := range []string{oldProtocol, newProtocol} {
		var told atomic.Bool
		a := s.connect(key, protocol, &mcp.ClientOptions{ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { told.Store(true) }})
		name, edits := []string{"leave", "go_back"}[i], 0
		// The client's stream of notifications may open a moment after it has connected.
		desktest.Eventually(t, "a notification under "+protocol, func() bool {
			edits++
			writeFile(t, filepath.Join(macros, name+".yaml"), fmt.Sprintf("version: 1\ndescription: Edit %d\nsteps: [{do: press, keys: Escape}]\n", edits))
			a.Do("macro", args{"action": "reload"})
			return told.Load()
		})
		agent.WantIn(t, a.Try("macro_"+name, args{}).Text, "denied", "press is not offered")
	}
}

func TestHostDesktopNeedsARole(t *testing.T) {
	t.Parallel()
	d, state := desktest.Start(t, desktest.Sway), t.TempDir()
	app := d.Fixture(t, desktest.GTK3)
	s := newSite(t)
	s.env = append(agent.CommandOn(t, d).Env, "SACCADE_STATE__DIR="+state)
	s.configure("roles: {watcher: {host: read}, operator: {host: input}}")
	plain, watcher, operator := s.key("plain"), s.key("watcher", "--role", "watcher"), s.key("ops", "--role", "operator")
	s.serve("--desktop", "host", "--allow-host-input")

	s.post(toolCall(1, "observe", args{}), with(plain)).want(t, 403, "role does not grant")
	watching := s.connect(watcher, oldProtocol, nil)
	watching.Await(`appears button "Increment"`)
	agent.WantIn(t, watching.Want("click", args{"target": "Increment"}, "denied").Text, "role")
	s.connect(operator, newProtocol, nil).Want("click", args{"target": "Increment", "expect": `appears "Count: 1"`}, "confirmed")
	if clicks := app.Find("click", ""); len(clicks) != 1 {
		t.Errorf("the application got %v", clicks)
	}

	// A server that may switch desktops lets only those roles across.
	s.stop()
	s.env = append(s.env, "SACCADE_DESKTOP__ALLOW_SWITCH=true")
	s.serve("--allow-host-input")
	toHost := toolCall(1, "desktop", args{"action": "use", "name": "host"})
	s.post(toHost, with(plain)).want(t, 200, "denied")
	s.post(toolCall(1, "desktop", args{"action": "info", "name": "host"}), with(plain)).want(t, 200, "denied")
	s.post(toHost, with(watcher)).want(t, 200, "using host")
	s.post(toolCall(1, "click", args{"target": "Increment"}), with(watcher)).want(t, 200, "read-only")

	s.run("audit", "verify")
	var audit []byte
	files, _ := filepath.Glob(filepath.Join(state, "audit", "*.jsonl")) // the pattern is good
	for _, file := range files {
		text, _ := os.ReadFile(file) // a gap fails below
		audit = append(audit, text...)
	}
	agent.WantIn(t, string(audit), `"transport":"http"`, `"key":"ops"`, `"key":"watcher"`)
}
