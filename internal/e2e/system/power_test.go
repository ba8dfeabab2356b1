//go:build system && linux

package system

import (
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"
)

// TestPowerEndsTheContainer is judged by boot.sh, which sees how the container ends.
func TestPowerEndsTheContainer(t *testing.T) {
	c := serve(t, setup{answer: "yes"})
	if *end == "" {
		c.want("os_power", args{"action": "poweroff", "dry_run": true}, "ok", `power off the machine \"container\"`)
		equal(t, "what a dry run asked", c.asked(), "")
		return
	}
	c.want("os_power", args{"action": *end}, "unknown", "accepted")
}

func TestPowerThatIsRefusedChangesNothing(t *testing.T) {
	off := args{"action": "poweroff", "confirm": true}
	serve(t, setup{answer: "no"}).want("os_power", off, "denied", "declined")
	serve(t, setup{config: "approval: {by: person}"}).want("os_power", off, "approval_required")
	c := serve(t, setup{})
	c.want("os_power", args{"action": "reboot"}, "approval_required", "confirm")
	c.want("os_power", args{"action": "suspend", "confirm": true}, "unavailable", "cannot suspend")

	sh(t, "systemd-run --unit=backup systemd-inhibit --what=shutdown --who=backup --why=copying sleep infinity")
	defer root.do(t, "stop backup")
	eventually(t, "the inhibitor", func() bool { return strings.Contains(sh(t, "systemd-inhibit --list"), "copying") })
	c.want("os_info", args{"topic": "inhibitors"}, "ok", `"what":"shutdown","who":"backup","why":"copying","mode":"block"`)
	c.want("os_power", off, "denied", "copying")
	equal(t, "shutting down", sh(t, "busctl get-property org.freedesktop.login1 /org/freedesktop/login1 org.freedesktop.login1.Manager PreparingForShutdown"), "b false")
}

// A container cannot sleep, so this logind is a stand-in, on a bus of its own.
func TestSleepReachesLogind(t *testing.T) {
	address, conn := privateBus(t)
	called := make(chan string, 2)
	type inhibitor struct {
		What, Who, Why, Mode string
		UID, PID             uint32
	}
	methods := map[string]any{"ListInhibitors": func() ([]inhibitor, *dbus.Error) { return nil, nil }}
	for _, name := range []string{"Suspend", "Hibernate"} {
		methods["Can"+name] = func() (string, *dbus.Error) { return "yes", nil }
		methods[name] = func(bool) *dbus.Error { called <- name; return nil }
	}
	offer(t, conn, "org.freedesktop.login1", "org.freedesktop.login1.Manager", methods)
	c := serve(t, setup{answer: "yes", env: []string{"DBUS_SYSTEM_BUS_ADDRESS=" + address}})
	for _, name := range []string{"Suspend", "Hibernate"} {
		if c.want("os_power", args{"action": strings.ToLower(name)}, "unknown"); !t.Failed() {
			equal(t, "the method", <-called, name)
		}
	}
}
