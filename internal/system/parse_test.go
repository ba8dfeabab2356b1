package system

import (
	"fmt"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"
	"pgregory.net/rapid"
)

// These tests reach no bus and run no program. The others are in internal/e2e/system.

func TestOwnUnitsFromCgroups(t *testing.T) {
	const desktop = "0::/user.slice/user-1000.slice/user@1000.service/app.slice/app-term.scope\n"
	for _, tt := range []struct {
		cgroups string
		scope   Scope
		want    string
	}{
		{desktop, System, "user.slice user-1000.slice user@1000.service"},
		{desktop, User, "app.slice app-term.scope"},
		{"4:memory:/other.service\n1:name=systemd:/system.slice/_cpu.service/worker\n0::/\n", System, "system.slice cpu.service"},
		{"0::/\n", System, ""},
	} {
		if got := strings.Join(unitsIn(tt.cgroups, tt.scope), " "); got != tt.want {
			t.Errorf("%s units of %q are %q, want %q", tt.scope, tt.cgroups, got, tt.want)
		}
	}
}

func TestTheFloorByName(t *testing.T) {
	for name, want := range map[string]string{
		"dbus": "dbus.service", " dbus.socket ": "dbus.socket", "[!x]bus": "dbus.service", "*logind*": "systemd-logind.service", "init": "init.scope",
		"dbus-monitor": "", "basic.service": "", "app-*": "",
	} {
		if got := onFloor(name); got != want {
			t.Errorf("%q means %q of the floor, want %q", name, got, want)
		}
	}
}

// A container has no kernel log to try this on.
func TestKernelMessagesAreOfEveryBoot(t *testing.T) {
	args, err := Journal{Kernel: true}.arguments()
	if got, want := strings.Join(args, " "), "-- _TRANSPORT=kernel"; err != nil || got != want {
		t.Errorf("journalctl is given %q, %v; want %q", got, err, want)
	}
}

func TestArgumentsTakeTheirType(t *testing.T) {
	for _, tt := range [][3]string{
		{"s", "true", "true"}, {"t", "18446744073709551615", "18446744073709551615"}, {"ay", "[1, 2]", "[1 2]"},
		{"v", "plain", "plain"}, {"a{s(ib)}", `{"k": [1, true]}`, "map[k:[1 true]]"},
		{"y", "256", ""}, {"o", "no path", ""}, {"as", "null", ""}, {"h", "0", ""}, {"v", "1.5", ""}, {"ss", "a", ""}, {"a{asb}", "{}", ""},
	} {
		value, err := argument(tt[0], tt[1])
		if (err != nil) != (tt[2] == "") || err == nil && (fmt.Sprint(plain(value)) != tt[2] || dbus.SignatureOf(value).String() != tt[0]) {
			t.Errorf("%s as %s is %v, %v; want %q", tt[1], tt[0], value, err, tt[2])
		}
	}
}

// A variant's type is the caller's own text.
func TestAnySignatureIsReadOrRefused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		signature := rapid.StringMatching(`(a\{|[a()}svuh]){0,7}`).Draw(t, "signature")
		if kind, err := oneType(signature); err == nil && dbus.SignatureOfType(kind).String() != signature {
			t.Fatalf("it became %v", kind)
		}
	})
}
