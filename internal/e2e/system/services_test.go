//go:build system && linux

package system

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestEachActionHasItsEffect(t *testing.T) {
	for _, m := range []manager{root, user} {
		t.Run(m.scope, func(t *testing.T) {
			reloaded := "/tmp/reloaded-" + m.scope
			m.install(t, "app.service", sleeper+"ExecReload=touch "+reloaded+"\n[Install]\nWantedBy=default.target\n")
			c := serve(t, setup{uid: m.uid, answer: "yes"})
			step := func(action, outcome, property, want string) {
				t.Helper()
				c.change(m, action, "app", outcome)
				equal(t, property+" after "+action, m.show(t, "app", property), want)
			}
			step("start", "confirmed", "ActiveState", "active")
			pid := m.show(t, "app", "MainPID")
			step("start", "no_change", "MainPID", pid)
			step("reload", "confirmed", "MainPID", pid)
			sh(t, "test -e "+reloaded)
			step("enable", "confirmed", "UnitFileState", "enabled")
			equal(t, "what was asked before anything was severed", c.asked(), "")

			step("restart", "confirmed", "ActiveState", "active")
			equal(t, "the question", c.asked(), "Allow the agent to restart the "+m.scope+" unit app.service?")
			equal(t, "a new process", m.show(t, "app", "MainPID") != pid, true)
			c.want("os_service", args{"action": "kill", "signal": "KILL", "units": []string{"app"}, "scope": m.scope}, "confirmed")
			equal(t, "the result", m.show(t, "app", "Result"), "signal")
			step("reset-failed", "confirmed", "ActiveState", "inactive")
			step("start", "confirmed", "ActiveState", "active")
			step("stop", "confirmed", "ActiveState", "inactive")
			step("stop", "no_change", "ActiveState", "inactive")
			step("disable", "confirmed", "UnitFileState", "disabled")
			step("mask", "confirmed", "LoadState", "masked")
			step("start", "disabled", "ActiveState", "inactive")
			step("unmask", "confirmed", "LoadState", "loaded")

			m.do(t, "start app")
			write(t, m.folder+"app.service.d/new.conf", "[Unit]\nDescription=Rewritten\n")
			c.change(m, "daemon-reload", "", "confirmed")
			equal(t, "the description", m.show(t, "app", "Description"), "Rewritten")
		})
	}
}

func TestAFailureComesWithItsJournal(t *testing.T) {
	for _, m := range []manager{root, user} {
		t.Run(m.scope, func(t *testing.T) {
			const dies = "[Service]\nExecStart=sh -c 'echo port taken, password=hunter2; sleep 0.2; exit 3'\n"
			m.install(t, "fails.service", dies+"Type=oneshot\n", "dies.service", dies, "loops.service", dies+"Restart=always\n",
				"skipped.service", "[Unit]\nConditionPathExists=/nowhere\n"+sleeper, "once.service", "[Service]\nType=oneshot\nExecStart=true\n")
			c := serve(t, setup{uid: m.uid, env: []string{"SACCADE_VERIFY__QUIET_MS=4000"}})
			// systemd calls the job of the last two done.
			for _, name := range []string{"fails", "dies", "loops"} {
				c.change(m, "start", name, "expectation_failed", "port taken", "!hunter2", `"input_sent":true`)
			}
			m.do(t, "stop loops")
			c.change(m, "start", "once fails", "expectation_failed", "exit-code 3", "it worked for once.service")
			c.change(m, "start", "once", "confirmed")
			c.change(m, "start", "skipped", "expectation_failed", "condition")
			c.change(m, "start", "absent", "not_found", "absent.service")
		})
	}
}

// The moment of death varies, so that some fall between two looks at the unit.
func TestAServiceThatDiesIsNeverConfirmed(t *testing.T) {
	root.install(t, "brief@.service", "[Service]\nExecStart=sh -c 'sleep 0.0%i; exit 3'\n")
	c := serve(t, setup{env: []string{"SACCADE_VERIFY__QUIET_MS=10000"}})
	for i := range 30 {
		c.change(root, "start", fmt.Sprintf("brief@%02d", i), "expectation_failed")
	}
	root.do(t, "reset-failed")
}

func TestAVerdictSaysOnlyWhatWasSeen(t *testing.T) {
	write(t, "/srv/linked.service", sleeper)
	root.install(t, "listens.service", "[Service]\nExecStart=sh -c 'trap \"touch /tmp/heard\" HUP; touch /tmp/listens; while :; do sleep 1 || :; done'\n",
		"remains.service", sleeper+"RemainAfterExit=yes\n", "returns.service", sleeper+"Restart=always\n", "grows.service", sleeper+"[Install]\nWantedBy=multi-user.target\n")
	root.do(t, "start listens remains returns; systemctl link /srv/linked.service; systemctl enable grows")
	eventually(t, "the trap", func() bool { return sh(t, "find /tmp -maxdepth 1 -name listens") != "" })
	c := serve(t, setup{answer: "yes"})

	c.want("os_service", args{"action": "kill", "signal": "HUP", "units": []string{"listens"}}, "unknown", "signalled listens.service", "still runs")
	eventually(t, "the signal", func() bool { return sh(t, "find /tmp -maxdepth 1 -name heard") != "" })
	c.change(root, "kill", "remains", "confirmed", "exited", "!starts it again")
	c.change(root, "kill", "returns", "confirmed", "starts it again")

	c.change(root, "disable", "linked", "confirmed")
	equal(t, "the linked unit", root.show(t, "linked", "LoadState"), "not-found")
	c.change(root, "enable", "grows", "no_change")
	root.install(t, "grows.service", sleeper+"[Install]\nWantedBy=multi-user.target timers.target\n")
	c.change(root, "enable", "grows", "confirmed", "links changed")
	sh(t, "test -L /etc/systemd/system/timers.target.wants/grows.service")
}

func TestBatchesAndPatterns(t *testing.T) {
	root.install(t, "job-a.service", sleeper, "job-b.service", sleeper, "rider.service", "[Unit]\nRequires=job-a.service\n"+sleeper, "many@.service", sleeper)
	c := serve(t, setup{answer: "yes"})
	c.change(root, "start", "job-a absent", "not_found")
	equal(t, "a unit of a refused batch", root.show(t, "job-a", "ActiveState"), "inactive")
	c.change(root, "start", "job-* rider many@1", "confirmed")
	c.change(root, "start", "job-a many@3", "confirmed", `"did":"started many@3.service"`)
	c.change(root, "enable", "job-a", "no_change", "left job-a.service as before", "[Install]")
	c.change(root, "start", "many@", "invalid_argument")
	c.want("os_service", args{"action": "stop", "units": []string{"job-*"}, "dry_run": true}, "ok", "job-a.service, job-b.service", "take down rider.service", `"needs_approval":true`)
	equal(t, "what a dry run asked", c.asked(), "")
	root.do(t, "is-active job-a job-b rider many@1")

	c.meanwhile = func() { root.do(t, "start many@2") }
	c.want("os_service", args{"action": "stop", "units": []string{"many@*"}}, "approval_required")
	equal(t, "a unit that no one was asked about", root.show(t, "many@2", "ActiveState"), "active")
	c.meanwhile = nil

	c.change(root, "stop", "job-*", "confirmed")
	for _, name := range []string{"job-a", "job-b", "rider"} {
		equal(t, name, root.show(t, name, "ActiveState"), "inactive")
	}
}

func TestNoNameIsAnOption(t *testing.T) {
	c := serve(t, setup{answer: "yes"})
	for _, name := range []string{"--all", "-f", "--root=/tmp", "a b", "a;b", "../a", "a\nb", "[", strings.Repeat("a", 300)} {
		c.want("os_service", args{"action": "start", "units": []string{name}}, "invalid_argument")
		c.want("os_services", args{"unit": name}, "invalid_argument")
		c.want("os_journal", args{"unit": name}, "invalid_argument")
		c.want("os_wait", args{"unit": name}, "invalid_argument")
		c.want("os_containers", args{"action": "logs", "container": name}, "invalid_argument")
		c.want("os_settings", args{"setting": "hostname", "value": name}, "invalid_argument")
		c.want("os_journal", args{"fields": []string{name}}, "invalid_argument")
	}
	c.want("os_services", args{"unit": "-.slice"}, "ok", "Root Slice")
	sh(t, "echo 'try --version' | systemd-cat; journalctl --sync")
	c.want("os_journal", args{"pattern": "--version"}, "ok", "try --version")
}

func TestWaiting(t *testing.T) {
	root.install(t, "slow.service", sleeper+"ExecStartPre=sh -c 'until test -e /tmp/go; do sleep 0.05; done'\n")
	c := serve(t, setup{})
	c.want("os_service", args{"action": "start", "units": []string{"slow"}, "timeout_ms": 100}, "timeout", "goes on", `"input_sent":true`)
	c.want("os_wait", args{"unit": "slow", "timeout_ms": 100}, "timeout", "activating")
	write(t, "/tmp/go", "")
	c.want("os_wait", args{"unit": "slow"}, "confirmed")
	equal(t, "the unit", root.show(t, "slow", "ActiveState"), "active")
	root.do(t, "kill -s KILL slow")
	c.want("os_wait", args{"unit": "slow", "state": "failed"}, "confirmed", "signal")
	c.want("os_wait", args{"unit": "misspelt", "state": "inactive"}, "not_found")
}

func TestReadingUnits(t *testing.T) {
	for _, m := range []manager{root, user} {
		t.Run(m.scope, func(t *testing.T) {
			m.install(t, "shop.timer", "[Timer]\nOnCalendar=2099-01-02 03:04:05\n", "shop.service",
				"[Unit]\nDescription=Shop\nWants=shop.timer\n[Service]\nEnvironment=API_TOKEN=hunter2\nSetCredential=db:swordfish\nExecStart=sh -c 'echo open; exec sleep infinity'\n")
			m.do(t, "start shop shop.timer")
			eventually(t, "its first line", func() bool { return sh(t, fmt.Sprintf("journalctl -q _UID=%d MESSAGE=open", m.uid)) != "" })
			c := serve(t, setup{uid: m.uid})
			read := func(action, unit string, parts ...string) {
				t.Helper()
				c.want("os_services", args{"action": action, "unit": unit, "scope": m.scope}, "ok", append(parts, "!hunter2", "!swordfish")...)
			}
			read("list", "", `{"unit":"shop.service","active":"active","sub":"running","description":"Shop"}`, "!shop.timer")
			read("files", "shop", `{"unit":"shop.timer","state":"static"}`)
			read("timers", "", `"next":"2099-01-02T03:04:05"`)
			read("status", "shop", `"pid":`+m.show(t, "shop", "MainPID"), `"message":"open"`)
			read("show", "shop", `{"name":"Description","value":"Shop"}`, "API_TOKEN=[redacted]")
			read("cat", "shop", `Wants=shop.timer\n`)
			read("dependencies", "shop", `{"relation":"wants","units":[`, "shop.timer")
			c.want("os_info", args{"topic": "units", "scope": m.scope, "filter": "shop"}, "ok", `"unit":"shop.service"`)
		})
	}
}

func TestLongListsArePaged(t *testing.T) {
	var units []string
	for i := range 900 {
		units = append(units, fmt.Sprintf("one-of-a-great-many-%03d.service", i), sleeper)
	}
	root.install(t, units...)
	defer sh(t, "rm /usr/lib/systemd/system/one-of-*; systemctl daemon-reload")
	c := serve(t, setup{text: true})
	var seen int
	for more := true; more && !t.Failed(); {
		text := c.want("os_services", args{"action": "files", "unit": "one-of-*", "offset": seen}, "ok", fmt.Sprintf("unit state\n  one-of-a-great-many-%03d.service static", seen)).Text
		seen += strings.Count(text, "\n  ")
		more = strings.HasSuffix(text, fmt.Sprint("offset ", seen))
		equal(t, "a short page", len(text) < 13000, true)
	}
	equal(t, "the rows seen", seen, 900)
	c.want("os_services", args{"action": "files", "filter": "MANY-899"}, "ok", "many-899", "!many-898", "!more")
	c.want("os_services", args{"action": "files", "unit": "one-of-*", "offset": 900}, "ok", "leave out all 900 files")
}

func TestWhatIsMissingIsNamed(t *testing.T) {
	c := serve(t, setup{env: []string{"DBUS_SYSTEM_BUS_ADDRESS=unix:path=/tmp/no-bus"}})
	c.want("os_services", nil, "unavailable", "/tmp/no-bus", "systemd", "DBUS_SYSTEM_BUS_ADDRESS")
	c.want("os_services", args{"scope": "user"}, "unavailable", "enable-linger")
	c.want("os_journal", args{"unit": "dbus"}, "ok", "Started dbus.service")
	c.want("os_diag", nil, "ok", `{"name":"system manager","ok":false`, `{"name":"journal","ok":true`)

	sh(t, "mv /usr/bin/lspci /tmp")
	c = serve(t, setup{uid: tester})
	c.want("os_info", args{"topic": "pci"}, "unavailable", "install pciutils")
	sh(t, "mv /tmp/lspci /usr/bin")
	c.want("os_reload", nil, "no_change")
	c.want("os_info", args{"topic": "pci"}, "ok")
	c.want("os_diag", nil, "ok", `"user":"tester"`, `{"name":"user manager","ok":true`, `{"name":"manage units","ok":false`, `{"name":"power","ok":false`, "polkit rule")
	// A desktop would have a keeper process.
	children, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%[1]d/children", c.Command.Process.Pid))
	equal(t, "the server's children", string(children), "")
}
