//go:build system && linux

package system

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

var severing = []string{"stop", "restart", "kill", "disable", "mask"}

func TestTheFloorHolds(t *testing.T) {
	sh(t, "ln -s /usr/lib/systemd/system/systemd-logind.service /etc/systemd/system/doorman.service")
	root.install(t, "bystander.service", sleeper)
	root.do(t, "start bystander")
	state := func() string {
		return root.do(t, "show -p InvocationID,UnitFileState,ActiveState dbus dbus.socket systemd-logind basic.target sysinit.target bystander")
	}
	before := state()
	names := []string{
		"dbus", "dbus.service", "dbus.socket", "dbus-broker", "systemd-logind", "dbus-org.freedesktop.login1", "init.scope", "-.slice", "system.slice",
		"basic.target", "sysinit.target", "*", "db?s", "[d]bus.*", "*.socket", "systemd-*", "*.target", "bystander dbus",
		"doorman", "door*", "bystander doorman.service",
	}
	for name, s := range map[string]setup{
		"a person who agrees": {answer: "yes"},
		"flags":               {},
		"the operator":        {env: []string{"SACCADE_APPROVAL__ALLOW_DESTRUCTIVE=true", "SACCADE_POLICY__MODE=permissive"}},
		"no bus":              {env: []string{"DBUS_SYSTEM_BUS_ADDRESS=unix:path=/tmp/no-bus"}},
	} {
		t.Run(name, func(t *testing.T) {
			c := serve(t, s)
			for _, units := range names {
				for _, action := range severing {
					for _, dry := range []bool{false, true} {
						c.want("os_service", args{"action": action, "units": strings.Fields(units), "force": true, "confirm": true, "dry_run": dry}, "denied", "floor")
					}
				}
			}
			c.want("os_service", args{"action": "stop", "units": []string{"dbus"}, "scope": "user", "force": true}, "denied", "floor")
			equal(t, "what was asked", c.asked(), "")
		})
	}
	equal(t, "the floor", state(), before)
}

func TestNoDependencyLeadsToTheFloorOrToPower(t *testing.T) {
	root.install(t, "rival.service", "[Unit]\nConflicts=systemd-logind.service\n"+sleeper,
		"anchor.service", "[Unit]\nPropagatesStopTo=dbus.socket\n"+sleeper, "bundle.service", sleeper+"[Install]\nAlso=dbus.socket\n",
		"last.service", "[Unit]\nSuccessAction=poweroff\n[Service]\nExecStart=true\n", "wisher.service", "[Unit]\nWants=reboot.target\n"+sleeper)
	root.do(t, "start anchor")
	c := serve(t, setup{answer: "yes"})
	for _, tt := range [][3]string{
		{"start", "rival", "floor"}, {"stop", "anchor", "floor"}, {"disable", "bundle", "floor"},
		{"start", "last", "os_power"}, {"start", "wisher", "os_power"}, {"start", "poweroff.target", "os_power"},
		{"start", "ctrl-alt-del.target", "os_power"}, {"start", "systemd-reboot", "os_power"}, {"start", "emergency.target", "floor"},
	} {
		c.want("os_service", args{"action": tt[0], "units": []string{tt[1]}, "force": true}, "denied", tt[2])
	}
	equal(t, "the machine", root.show(t, "dbus.socket systemd-logind", "ActiveState"), "active\n\nactive")
}

// These are dry runs, so that a guard that fails does not end the container.
func TestNoFailureLeadsToTheFloorOrToPowerUnasked(t *testing.T) {
	const fails = "[Service]\nType=oneshot\nExecStart=false\n"
	unit := func(lines, body string) string { return "[Unit]\n" + lines + "\n" + body }
	root.install(t,
		"fuse.service", unit("FailureAction=poweroff", fails), "wants-fuse.service", unit("Wants=fuse.service", sleeper), "fuse.timer", "[Timer]\nOnActiveSec=1\n",
		"alarm.service", unit("OnFailure=reboot.target", fails), "wants-alarm.service", unit("Wants=alarm.service", sleeper),
		"impatient.service", unit("JobTimeoutSec=1\nJobTimeoutAction=poweroff", sleeper),
		"refuge.target", "[Unit]\nAllowIsolate=yes\n", "hermit.service", unit("OnFailure=refuge.target\nOnFailureJobMode=isolate", fails),
		"stem.service", sleeper, "leaf.service", unit("Requires=stem.service\nFailureAction=reboot", sleeper),
		"touchy.service", unit("OnFailure=poweroff.target", sleeper+"ExecReload=true\n"),
		"latent.service", unit("ConditionPathExists=/nowhere\nFailureAction=reboot", fails), "wants-latent.service", unit("Wants=latent.service", sleeper),
		"told.service", sleeper, "ordinary.service", unit("Wants=local-fs.target network-online.target\nOnFailure=told.service", sleeper))
	root.do(t, "start leaf touchy wants-latent")
	c := serve(t, setup{answer: "yes"})
	try := func(action, name string, force bool, outcome string, parts ...string) {
		t.Helper()
		c.want("os_service", args{"action": action, "units": []string{name}, "force": force, "dry_run": true}, outcome, parts...)
	}
	for _, tt := range [][3]string{
		{"start", "fuse", "fuse"}, {"start", "wants-fuse", "fuse"}, {"start", "fuse.timer", "fuse"}, {"start", "impatient", "impatient"}, {"stop", "stem", "leaf"},
		{"start", "wants-latent", "latent"},
	} {
		risk := "a failure of " + tt[2] + ".service leads to"
		try(tt[0], tt[1], false, "denied", "force", risk)
		try(tt[0], tt[1], true, "ok", risk, `"needs_approval":true`)
	}
	try("start", "wants-alarm", true, "denied", "os_power")
	try("stop", "touchy", true, "denied", "os_power")
	try("reload", "touchy", true, "denied", "os_power")
	try("start", "hermit", true, "denied", "floor")
	try("start", "ordinary", false, "ok", `"needs_approval":false`)
	try("restart", "systemd-journald", false, "ok")
}

func TestDBusIsNoWayRound(t *testing.T) {
	const systemd, logind = "org.freedesktop.systemd1", "org.freedesktop.login1"
	owner := func(name string) string {
		return strings.Trim(sh(t, "busctl call org.freedesktop.DBus / org.freedesktop.DBus GetNameOwner s "+name), `s "`)
	}
	calls := []args{
		{"service": systemd, "member": "StopUnit", "args": []string{"dbus.service", "replace"}},
		{"service": systemd, "member": systemd + ".Manager.MaskUnitFiles", "args": []string{`["dbus.socket"]`, "false", "true"}},
		{"service": systemd, "member": "StartUnit", "args": []string{"poweroff.target", "replace"}},
		{"service": systemd, "member": "Exit"},
		{"service": owner(systemd), "path": "/org/freedesktop/systemd1/unit/dbus_2eservice", "member": "Stop", "args": []string{"replace"}},
		{"service": logind, "member": "PowerOff", "args": []string{"false"}},
		{"service": owner(logind), "path": "/org/freedesktop/login1", "member": "RebootWithFlags", "args": []string{"0"}},
		{"service": logind, "member": "ScheduleShutdown", "args": []string{"poweroff", "0"}},
		{"service": logind, "member": "TerminateUser", "args": []string{"1000"}},
		{"service": systemd, "member": "org.freedesktop.DBus.Properties.Set", "args": []string{systemd + ".Manager", "LogLevel", "debug"}},
		{"service": systemd, "member": "LogLevel", "args": []string{"debug"}, "action": "set"},
		{"service": "org.gnome.SessionManager", "member": "Shutdown", "scope": "user"},
	}
	for _, s := range []setup{{answer: "yes"}, {}, {env: []string{"DBUS_SYSTEM_BUS_ADDRESS=unix:path=/tmp/no-bus"}}} {
		c := serve(t, s)
		for _, call := range calls {
			if call["confirm"] = true; call["action"] == nil {
				call["action"] = "call"
			}
			for _, call["dry_run"] = range []any{true, false} {
				c.want("os_dbus", call, "denied")
			}
		}
		equal(t, "what was asked", c.asked(), "")
	}
}

func TestSawingTheBranch(t *testing.T) {
	for _, m := range []manager{root, user} {
		t.Run(m.scope, func(t *testing.T) {
			m.install(t, "trunk.service", sleeper, "branch.service", "[Unit]\nRequires=trunk.service\n"+sleeper+"[Install]\nAlias=twig.service\n")
			m.do(t, "enable --now branch")
			c := serve(t, setup{uid: m.uid, answer: "yes", cgroup: m.show(t, "branch", "ControlGroup")})
			for _, name := range []string{"branch.service", "branch", "twig", "twig.service", "bran*"} {
				for _, action := range severing {
					c.want("os_service", args{"action": action, "units": []string{name}, "scope": m.scope, "confirm": true}, "denied", "force", "runs this agent")
				}
			}
			c.change(m, "stop", "trunk", "denied", "branch.service runs this agent")
			equal(t, "the unit", m.show(t, "branch", "ActiveState"), "active")

			// The answer may or may not get out.
			_, _ = c.Call(t.Context(), "os_service", args{"action": "stop", "units": []string{"twig"}, "scope": m.scope, "force": true})
			eventually(t, "the unit to stop", func() bool { return m.show(t, "branch", "ActiveState") == "inactive" })
			equal(t, "the question", c.asked(), "Allow the agent to stop the "+m.scope+" unit branch.service (branch.service runs this agent or its session)?")
		})
	}
}

func TestTheTemplateOfTheBranchNeedsForce(t *testing.T) {
	root.install(t, "bough@.service", sleeper)
	root.do(t, "start bough@1")
	c := serve(t, setup{answer: "yes", cgroup: root.show(t, "bough@1", "ControlGroup")})
	c.change(root, "mask", "bough@", "denied", "force", "runs this agent")
}

func TestLifelinesNeedForce(t *testing.T) {
	root.install(t, "ssh.service", sleeper, "tailscaled.service", sleeper, "precious.service", sleeper)
	root.do(t, "start ssh tailscaled precious")
	c := serve(t, setup{answer: "yes", config: "system:\n  protect: [precious]\n"})
	for _, name := range []string{"ssh", "tailscaled", "NetworkManager", "precious", "tail*"} {
		c.change(root, "stop", name, "denied", "force")
	}
	serve(t, setup{uid: tester, answer: "yes"}).change(root, "stop", "user@1000", "denied", "force")
	root.do(t, "is-active ssh tailscaled precious")
	c.want("os_service", args{"action": "stop", "units": []string{"ssh"}, "force": true}, "confirmed")
	equal(t, "ssh", root.show(t, "ssh", "ActiveState"), "inactive")
}

func TestWhoApproves(t *testing.T) {
	root.install(t, "victim.service", sleeper)
	for name, tt := range map[string]struct {
		setup
		flag, outcome, audit string
	}{
		"a person agrees":         {setup{answer: "yes"}, "", "confirmed", `"approval":"person"`},
		"no outranks confirm":     {setup{answer: "no"}, "confirm", "denied", `"event":"refused"`},
		"no outranks force":       {setup{answer: "no"}, "force", "denied", `"event":"refused"`},
		"no one, and no flag":     {setup{}, "", "approval_required", `"event":"refused"`},
		"no one, and confirm":     {setup{}, "confirm", "confirmed", `"approval":"flag"`},
		"no one, and force":       {setup{}, "force", "confirmed", `"approval":"flag"`},
		"a setting forbids flags": {setup{config: "approval: {by: person}"}, "force", "approval_required", `"event":"refused"`},
		"the operator":            {setup{config: "approval: {allow_destructive: true}"}, "", "confirmed", `"approval":"allow_destructive"`},
	} {
		t.Run(name, func(t *testing.T) {
			root.do(t, "reset-failed; systemctl start victim")
			c, given := serve(t, tt.setup), args{"action": "stop", "units": []string{"victim"}}
			if tt.flag != "" {
				given[tt.flag] = true
			}
			c.want("os_service", given, tt.outcome)
			equal(t, "stopped", root.show(t, "victim", "ActiveState") == "inactive", tt.outcome == "confirmed")
			last := sh(t, "cat "+c.home+"/.local/state/saccade/audit/*.jsonl | tail -n 1")
			for _, part := range []string{tt.audit, `"tool":"os_service","action":"stop","subject":"victim"`, fmt.Sprintf(`"outcome":%q`, tt.outcome)} {
				equal(t, part+" in "+last, strings.Contains(last, part), true)
			}
		})
	}
}

func TestAStopOrReadOnlyLeavesOnlyReads(t *testing.T) {
	root.install(t, "idle.service", sleeper)
	stopped := serve(t, setup{})
	stopped.want("stop", nil, "ok")
	stopped.change(root, "start", "idle", "stopped")
	readOnly := serve(t, setup{answer: "yes", config: "server: {readonly: true}"})
	if _, err := readOnly.Call(t.Context(), "os_service", args{"action": "start", "units": []string{"idle"}}); err == nil {
		t.Error("a read-only server offers os_service")
	}
	readOnly.want("os_settings", args{"setting": "hostname", "value": "other"}, "denied")
	readOnly.want("os_dbus", args{"action": "call", "service": "org.freedesktop.hostname1", "member": "SetChassis", "args": []string{"vm"}}, "denied")
	for _, c := range []*client{stopped, readOnly} {
		c.want("os_services", args{"unit": "idle"}, "ok", `"active":"inactive"`)
		c.want("os_settings", nil, "ok", "timezone")
		c.want("os_dbus", args{"action": "list"}, "ok")
	}
}

func TestAUserWhomPolkitRefuses(t *testing.T) {
	root.install(t, "theirs.service", sleeper+"[Install]\nWantedBy=default.target\n", "granted.service", sleeper)
	root.do(t, "start theirs")
	state := func() string {
		return root.do(t, "show -p InvocationID,UnitFileState,ActiveState theirs; hostname; readlink /etc/localtime")
	}
	before := state()
	c := serve(t, setup{uid: tester, answer: "yes"})
	for _, action := range slices.Concat(severing, []string{"start", "enable"}) {
		c.change(root, action, "theirs", "denied", "polkit", `"input_sent":false`)
	}
	c.change(root, "daemon-reload", "", "denied", "polkit")
	c.want("os_settings", args{"setting": "timezone", "value": "Asia/Seoul"}, "denied", "polkit")
	c.want("os_settings", args{"setting": "hostname", "value": "mine"}, "denied", "polkit")
	c.want("os_dbus", args{"action": "call", "service": "org.freedesktop.hostname1", "member": "SetHostname", "args": []string{"mine", "false"}}, "denied", "polkit")
	c.want("os_power", args{"action": "poweroff"}, "denied", "polkit")
	c.want("os_services", args{"unit": "theirs"}, "ok", `"active":"active"`, "no permission")

	sudo := serve(t, setup{uid: tester, answer: "yes", config: "system: {sudo: true}"})
	sudo.change(root, "stop", "theirs", "denied", "sudoers")
	equal(t, "the machine", state(), before)

	sh(t, "echo 'tester ALL=NOPASSWD: /usr/bin/systemctl stop theirs.service' >/etc/sudoers.d/test")
	defer sh(t, "rm /etc/sudoers.d/test")
	c.change(root, "stop", "theirs", "denied")
	sudo.change(root, "stop", "theirs", "confirmed", "through sudo")
	equal(t, "the unit", root.show(t, "theirs", "ActiveState"), "inactive")

	write(t, "/etc/polkit-1/rules.d/test.rules", `polkit.addRule(function(action) { if (action.lookup("unit") == "granted.service") return "yes"; });`)
	root.do(t, "restart polkit")
	c.change(root, "start", "granted", "confirmed")
	root.do(t, "is-active granted")
}

func TestReload(t *testing.T) {
	c := serve(t, setup{answer: "no"})
	write(t, c.configFile(), "server: {deny_tools: [os_power]}\naudit: {off: true}")
	c.want("os_reload", args{"dry_run": true}, "ok", "server.deny_tools")
	c.want("os_power", args{"action": "halt", "dry_run": true}, "ok")
	c.want("os_reload", nil, "confirmed", "server.deny_tools", "only a restart changes audit.off")
	listed, err := c.Session.ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, tool := range listed.Tools {
		equal(t, "a denied tool in the list", tool.Name == "os_power", false)
	}

	for text, outcome := range map[string]string{
		"server: [": "invalid_argument",
		"":          "denied",
		"server: {deny_tools: [os_power]}\napproval: {allow_destructive: true}": "denied",
	} {
		write(t, c.configFile(), text)
		c.want("os_reload", args{"confirm": true}, outcome)
		c.want("os_diag", nil, "ok", `"approval":"auto"`)
	}

	c = serve(t, setup{answer: "yes"})
	write(t, c.configFile(), "system: {protect: [db]}")
	c.want("os_reload", nil, "confirmed")
	c.want("os_diag", nil, "ok", `"protect":["db"]`)
}
