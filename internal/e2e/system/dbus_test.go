//go:build system && linux

package system

import (
	"bufio"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"
	"github.com/godbus/dbus/v5/introspect"
	"github.com/godbus/dbus/v5/prop"
)

func privateBus(t *testing.T) (address string, conn *dbus.Conn) {
	daemon := exec.CommandContext(t.Context(), "dbus-daemon", "--session", "--print-address")
	out, err := daemon.StdoutPipe()
	if err == nil {
		err = daemon.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = daemon.Wait() }) // it is killed
	address, _ = bufio.NewReader(out).ReadString('\n')
	address = strings.TrimSpace(address)
	if conn, err = dbus.Connect(address, dbus.WithContext(t.Context())); err != nil {
		t.Fatal(err)
	}
	return address, conn
}

func offer(t *testing.T, conn *dbus.Conn, name, iface string, methods map[string]any) {
	if err := conn.ExportMethodTable(methods, dbus.ObjectPath("/"+strings.ReplaceAll(name, ".", "/")), iface); err != nil {
		t.Fatal(err)
	}
	if _, err := conn.RequestName(name, 0); err != nil {
		t.Fatal(err)
	}
}

func TestDBusOnTheRealDaemons(t *testing.T) {
	const logind, hostnamed = "org.freedesktop.login1", "org.freedesktop.hostname1"
	c := serve(t, setup{answer: "yes"})
	c.want("os_dbus", args{"action": "list"}, "ok", `{"service":"org.freedesktop.login1","running":true}`)
	c.want("os_dbus", args{"action": "tree", "service": logind}, "ok", "/org/freedesktop/login1/user/_1000")
	c.want("os_dbus", args{"action": "tree", "service": "org.freedesktop.systemd1", "filter": "dbus_2e"}, "ok", "unit/dbus_2esocket")
	c.want("os_dbus", args{"action": "introspect", "service": logind, "member": "GetUser"}, "ok", `"takes":"u uid","gives":"o object_path"`)
	c.want("os_dbus", args{"action": "get", "service": hostnamed}, "ok", `{"name":"KernelName","value":"Linux"}`)
	c.want("os_dbus", args{"action": "call", "service": logind, "member": "GetUser", "args": []string{"1000"}}, "ok", "user/_1000")
	c.want("os_dbus", args{"action": "get", "service": hostnamed, "member": "Nothing"}, "not_found")
	c.want("os_dbus", args{"action": "get", "service": "org.example.Absent"}, "unavailable", "org.example.Absent")
	equal(t, "what reads asked", c.asked(), "")

	locate := args{"action": "call", "service": hostnamed, "member": "SetLocation", "args": []string{"Rack 4", "false"}}
	level := args{"action": "set", "service": "org.freedesktop.timedate1", "path": "/org/freedesktop/LogControl1", "member": "LogLevel", "args": []string{"notice"}}
	declines := serve(t, setup{answer: "no"})
	declines.want("os_dbus", locate, "denied")
	declines.want("os_dbus", level, "denied")
	equal(t, "the location", sh(t, "hostnamectl location"), "")
	c.want("os_dbus", locate, "unknown")
	equal(t, "the location", sh(t, "hostnamectl location"), "Rack 4")
	equal(t, "the question", c.asked(), `Allow the agent to call "org.freedesktop.hostname1.SetLocation" at /org/freedesktop/hostname1 of org.freedesktop.hostname1 on the system bus with "Rack 4", "false"?`)
	c.want("os_dbus", level, "confirmed")
	equal(t, "the level", root.do(t, "service-log-level systemd-timedated"), "notice")
}

type mixer chan string

type band struct {
	Name string
	Gain float64
}

func (m mixer) Tune(bands []band, options map[string]dbus.Variant, channels map[uint32]bool) (map[string]string, *dbus.Error) {
	m <- fmt.Sprint(bands, options, channels)
	return map[string]string{"password": "hunter2", "state": "tuned"}, nil
}

func TestDBusValuesKeepTheirTypes(t *testing.T) {
	const name, path = "org.example.Mixer", "/org/example/Mixer"
	address, conn := privateBus(t)
	got := make(mixer, 1)
	offer(t, conn, name, name, map[string]any{"Tune": got.Tune})
	properties, err := prop.Export(conn, path, prop.Map{name: {"Volume": {Value: uint16(1), Writable: true}, "Model": {Value: "M"}}})
	if err == nil {
		node := introspect.Node{Interfaces: []introspect.Interface{{Name: name, Methods: introspect.Methods(got), Properties: properties.Introspection(name)}}}
		err = conn.Export(introspect.NewIntrospectable(&node), path, "org.freedesktop.DBus.Introspectable")
	}
	if err != nil {
		t.Fatal(err)
	}
	c := serve(t, setup{env: []string{"DBUS_SESSION_BUS_ADDRESS=" + address}})
	do := func(action, member, outcome string, values ...string) string {
		t.Helper()
		return c.want("os_dbus", args{"action": action, "scope": "user", "service": name, "member": member, "args": values, "confirm": true}, outcome).Text
	}
	text := do("call", "Tune", "unknown", `[["bass", 1.5]]`, `{"a": "x", "b": {"type": "at", "value": [18446744073709551615]}}`, `{"2": true}`)
	if !t.Failed() {
		equal(t, "what arrived", <-got, `[{bass 1.5}] map[a:"x" b:@at [18446744073709551615]] map[2:true]`)
	}
	equal(t, "a redacted answer in "+text, strings.Contains(text, `{"password":"[redacted]","state":"tuned"}`), true)
	do("call", "Tune", "invalid_argument", `[["bass"]]`, `{}`, `{}`)
	do("call", "Tune", "invalid_argument")
	do("set", "Volume", "confirmed", "7")
	do("set", "Volume", "no_change", "7")
	do("set", "Volume", "invalid_argument", "70000")
	do("set", "Model", "invalid_argument", "N")
	equal(t, "the volume", properties.GetMust(name, "Volume"), any(uint16(7)))
}

func TestNotify(t *testing.T) {
	address, conn := privateBus(t)
	c := serve(t, setup{env: []string{"DBUS_SESSION_BUS_ADDRESS=" + address}})
	c.want("os_notify", args{"title": "Done"}, "unavailable", "notification daemon")

	sh(t, "systemd-run --unit=screen Xvfb :7; systemd-run --unit=dunst -p Restart=always -p StartLimitIntervalSec=0 -E DISPLAY=:7 -E DBUS_SESSION_BUS_ADDRESS="+address+" dunst")
	defer root.do(t, "stop dunst screen")
	dunst := conn.Object("org.freedesktop.Notifications", "/org/freedesktop/Notifications")
	const control = "org.dunstproject.cmd0."
	onScreen := func(want uint32) func() bool {
		return func() bool {
			count, err := dunst.GetProperty(control + "displayedLength")
			return err == nil && count.Value() == want
		}
	}
	eventually(t, "dunst", onScreen(0))
	c.want("os_notify", args{"title": "Rehearsal", "dry_run": true}, "ok")
	c.want("os_notify", args{"title": "Done", "body": "<b>a & b", "urgency": "critical"}, "unknown", "took notification")
	eventually(t, "the notification", onScreen(1))

	var closed []map[string]dbus.Variant
	if err := errors.Join(dunst.Call(control+"NotificationCloseAll", 0).Err, dunst.Call(control+"NotificationListHistory", 0).Store(&closed)); err != nil || len(closed) != 1 {
		t.Fatalf("dunst has shown %v: %v", closed, err)
	}
	for name, want := range map[string]any{"summary": "Done", "body": "&lt;b&gt;a &amp; b", "urgency": "CRITICAL"} {
		equal(t, name, closed[0][name].Value(), want)
	}
}
