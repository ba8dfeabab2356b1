//go:build system && linux

package system

import (
	"strings"
	"testing"
)

func TestSettings(t *testing.T) {
	c, declines := serve(t, setup{answer: "yes"}), serve(t, setup{answer: "no"})
	c.want("os_settings", args{"setting": "timezone", "value": "tokyo"}, "invalid_argument", "use Asia/Tokyo")
	c.want("os_settings", args{"setting": "ntp", "value": "on"}, "unavailable", "install")
	c.want("os_settings", args{"setting": "keymap", "value": "de"}, "denied", "even root")

	// Debian forbids all writes to localed. This NTP service leaves the clock alone.
	write(t, "/usr/lib/systemd/ntp-units.d/test.list", "no-clock.service\n")
	write(t, "/usr/share/keymaps/de.map", "")
	root.install(t, "no-clock.service", sleeper+"[Install]\nWantedBy=multi-user.target\n")
	sh(t, `rm /usr/share/dbus-1/system.d/systemd-localed-read-only.conf; systemctl reload dbus; systemctl restart systemd-timedated
		cp -a /usr/lib/locale/C.utf8 /usr/lib/locale/de_DE.utf8`)
	defer sh(t, "timedatectl set-timezone Etc/UTC; hostnamectl hostname container")
	for _, tt := range [][4]string{
		{"timezone", "Asia/Tokyo", "readlink /etc/localtime", "Asia/Tokyo"},
		{"hostname", "web-1", "hostname; cat /etc/hostname", "web-1\nweb-1"},
		{"ntp", "true", "systemctl show -p ActiveState no-clock", "=active"},
		{"locale", "de_DE.UTF-8", "cat /etc/locale.conf || true", "LANG=de_DE.UTF-8"},
		{"keymap", "de", "cat /etc/vconsole.conf || true", "KEYMAP=de"},
	} {
		set := args{"setting": tt[0], "value": tt[1], "confirm": true}
		declines.want("os_settings", set, "denied", "declined")
		c.want("os_settings", args{"setting": tt[0], "value": tt[1], "dry_run": true}, "ok", `"needs_approval":true`)
		equal(t, tt[0]+" set too soon", strings.Contains(sh(t, tt[2]), tt[3]), false)
		c.want("os_settings", set, "confirmed")
		equal(t, tt[0]+" set", strings.Contains(sh(t, tt[2]), tt[3]), true)
		c.want("os_settings", set, "no_change")
	}
	c.want("os_settings", nil, "ok", `{"name":"timezone","value":"Asia/Tokyo"}`, `{"name":"ntp","value":"on"}`)
}
