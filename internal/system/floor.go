package system

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/shirou/gopsutil/v4/process"

	"saccade/internal/fault"
)

// floor lists the units that are never severed, in either scope, under the
// names that distributions give them. The last two hold the others.
var floor = strings.Fields(`
	dbus.service dbus.socket dbus-broker.service dbus-broker.socket dbus-daemon.service messagebus.service
	systemd-logind.service systemd-logind-varlink.socket dbus-org.freedesktop.login1.service
	init.scope -.slice basic.target sysinit.target system.slice -.mount`)

// powerUnit matches the units whose start ends or suspends the machine, or a user's manager.
var powerUnit = regexp.MustCompile(`^(systemd-)?(poweroff|reboot|soft-reboot|halt|kexec|exit|shutdown|final|umount|ctrl-alt-del|runlevel[06]|` +
	`factory-reset(-now|-reboot)?|sleep|suspend|hibernate|hybrid-sleep|suspend-then-hibernate)\.target$|` +
	`^systemd-(poweroff|reboot|soft-reboot|halt|kexec|exit|suspend|hibernate|hybrid-sleep|suspend-then-hibernate)\.service$`)

// onFloor returns the unit of the floor that a name, short name or pattern can mean.
func onFloor(given string) string {
	given = strings.TrimSpace(given)
	for _, name := range floor {
		if matches(given, name) || typeOf(given) == "" && matches(given, stem(name)) {
			return name
		}
	}
	return ""
}

// aliasOnFloor is onFloor for the system's aliases, which are links, and so known without a bus.
func aliasOnFloor(given string) string {
	name, err := fullName(given)
	if err != nil {
		return ""
	}
	for _, top := range []string{"/etc", "/run", "/usr/local/lib", "/usr/lib"} {
		links, _ := filepath.Glob(top + "/systemd/system/" + goPattern(name)) // fullName has checked it
		for _, link := range links {
			if target, err := os.Readlink(link); err == nil && slices.Contains(floor, filepath.Base(target)) {
				return filepath.Base(target)
			}
		}
	}
	return ""
}

func floorError(format string, args ...any) error {
	return fault.New(fault.Denied, "do without it: no flag, approval or setting allows this",
		"%s, which is on the floor: the machine cannot work without it", fmt.Sprintf(format, args...))
}

func powerError(format string, args ...any) error {
	return fault.New(fault.Denied, "use os_power, if the user wants that", format, args...)
}

// lifelines are patterns of the units that an agent is reached through, or works in.
var lifelines = map[string]string{
	"carries remote logins": `ssh.service ssh.socket ssh@* sshd.service sshd.socket sshd@* dropbear* tailscaled.* zerotier-one.*`,
	"carries the network": `NetworkManager.service systemd-networkd.service systemd-networkd.socket systemd-resolved.service
		networking.service network.service network.target ifup@* wpa_supplicant* iwd.service dhcpcd* connman.service wicked* wg-quick@* openvpn*`,
	"carries a login session": `session-*.scope user@.service display-manager.service default.target multi-user.target graphical.target
		graphical-session.target gnome-session* org.gnome.Shell* plasma-kwin* wayland-wm@* at-spi-dbus-bus.service`,
}

// A footing knows the units of one scope that the agent stands on.
type footing struct {
	own, protect []string
}

func (h *Host) footing(scope Scope) footing {
	f := footing{protect: h.Protect}
	if scope != User {
		f.own = []string{fmt.Sprintf("user@%d.service", os.Getuid()), fmt.Sprintf("user-%d.slice", os.Getuid())}
	}
	// The agent's client is an ancestor, and may be in another unit.
	for pid := int32(os.Getpid()); pid > 1; {
		f.own = append(f.own, unitsOf(pid, scope)...)
		pid, _ = (&process.Process{Pid: pid}).Ppid() // 0 if it has gone
	}
	// To mask or disable a template is to do so to its instances.
	for _, name := range f.own {
		if prefix, _, isInstance := strings.Cut(name, "@"); isInstance {
			f.own = append(f.own, prefix+"@."+typeOf(name))
		}
	}
	return f
}

// why says how the agent stands on a unit of these names, if it does.
func (f footing) why(names ...string) string {
	among := func(patterns []string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool {
			return slices.ContainsFunc(names, func(name string) bool { return matches(pattern, name) || matches(pattern+".service", name) })
		})
	}
	if among(f.own) {
		return "runs this agent or its session"
	}
	if among(f.protect) {
		return "is listed in system.protect"
	}
	for _, why := range sortedKeys(lifelines) {
		if among(strings.Fields(lifelines[why])) {
			return why
		}
	}
	return ""
}

// unitsOf returns the units of a scope that hold a process, outermost first.
func unitsOf(pid int32, scope Scope) []string {
	cgroups, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cgroup", pid)) // none, if it has gone
	return unitsIn(string(cgroups), scope)
}

func unitsIn(cgroups string, scope Scope) (units []string) {
	for _, line := range lines(cgroups) {
		fields := columns(line, ":", 3)
		if len(units) > 0 || fields[1] != "" && fields[1] != "name=systemd" {
			continue
		}
		inUser := false
		for name := range strings.SplitSeq(fields[2], "/") {
			// systemd puts an underscore before a name that a controller's file could have.
			if name = strings.TrimPrefix(name, "_"); typeOf(name) != "" && inUser == (scope == User) {
				units = append(units, name)
			}
			inUser = inUser || matches("user@*.service", name)
		}
	}
	return units
}
