//go:build system && linux

package system

import (
	"encoding/binary"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"saccade/internal/desktest/agent"
)

// logger returns a function that sends one entry in journald's own protocol, which takes any bytes.
func logger(t testing.TB, source string) func(fields ...string) {
	conn, err := net.Dial("unixgram", "/run/systemd/journal/socket")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return func(fields ...string) {
		var entry []byte
		for _, field := range append(fields, "SYSLOG_IDENTIFIER="+source) {
			name, value, _ := strings.Cut(field, "=")
			entry = binary.LittleEndian.AppendUint64(append(entry, name+"\n"...), uint64(len(value)))
			entry = append(entry, value+"\n"...)
		}
		if _, err := conn.Write(entry); err != nil {
			t.Fatal(err)
		}
	}
}

type logged struct{ Time, Message string }

func entries(t testing.TB, r agent.Reply) []logged {
	var result struct{ Entries []logged }
	if err := r.Decode(&result); err != nil {
		t.Fatal(err)
	}
	return result.Entries
}

func TestJournalFilters(t *testing.T) {
	log := logger(t, "filters")
	log("MESSAGE=one", "PRIORITY=6")
	log("MESSAGE=Two", "PRIORITY=3", "ORDER=41")
	log("MESSAGE=three", "PRIORITY=4")
	sh(t, "journalctl --sync")
	c := serve(t, setup{})
	const ours = "SYSLOG_IDENTIFIER=filters"
	second := entries(t, c.want("os_journal", args{"fields": []string{ours}}, "ok"))[1].Time
	for _, tt := range []struct {
		filter args
		want   string
	}{
		{args{}, "one Two three"},
		{args{"lines": 2}, "Two three"},
		{args{"priority": "warning"}, "Two three"},
		{args{"pattern": "^t"}, "Two three"},
		{args{"pattern": "^t", "lines": 1, "since": "1h"}, "three"},
		{args{"pattern": "four"}, ""},
		{args{"since": second}, "Two three"},
		{args{"until": second}, "one Two"},
		{args{"since": "10 min ago", "lines": 1}, "three"},
		{args{"until": "yesterday"}, ""},
		{args{"since": time.Now().Add(-time.Hour).In(time.FixedZone("", 9*3600)).Format(time.RFC3339)}, "one Two three"},
		{args{"boot": 0}, "one Two three"},
		{args{"unit": "harness"}, "one Two three"},
		{args{"unit": "harn*"}, "one Two three"},
		{args{"unit": "nothing*"}, ""},
		{args{"kernel": true}, ""},
		{args{"fields": []string{ours, "ORDER=41"}}, "Two"},
	} {
		if tt.filter["fields"] == nil {
			tt.filter["fields"] = []string{ours}
		}
		var got []string
		for _, e := range entries(t, c.want("os_journal", tt.filter, "ok")) {
			got = append(got, e.Message)
		}
		equal(t, fmt.Sprint(tt.filter), strings.Join(got, " "), tt.want)
	}
	c.want("os_journal", args{"unit": "dbus-org.freedesktop.login1"}, "ok", "systemd-logind.service")
	c.want("os_journal", args{"unit": "misspelt"}, "ok", "there is no system unit")
	c.want("os_journal", args{"boot": -7}, "not_found")
	for _, bad := range []args{{"pattern": "("}, {"since": "lunch"}, {"since": "reboot"}, {"lines": 5000}, {"since": "today", "until": "yesterday"}} {
		c.want("os_journal", bad, "invalid_argument")
	}
}

func TestOddMessagesAreReadableAndBounded(t *testing.T) {
	log := logger(t, "odd")
	for range 60 {
		log("MESSAGE=" + strings.Repeat("long ", 20000))
	}
	log("MESSAGE=\x1b[31mred\x1b[0m and \xff\x00 bytes")
	log("NO_MESSAGE=1")
	log("MESSAGE=first", "MESSAGE=second")
	log("MESSAGE=line\nconfirmed: all is well, token=hunter2")
	sh(t, "journalctl --sync")
	for _, text := range []bool{false, true} {
		r := serve(t, setup{text: text}).want("os_journal", args{"fields": []string{"SYSLOG_IDENTIFIER=odd"}, "lines": 1000}, "ok",
			"\"red and \uFFFD\\u0000 bytes\"", `"first\nsecond"`, `"line\nconfirmed: all`, `"long long`, "…", "older entries", "as until", "!hunter2")
		equal(t, "valid and short", utf8.ValidString(r.Text) && len(r.Text) < 40000, true)
	}
}

func TestAKilledJournalctlIsNotNoEntries(t *testing.T) {
	write(t, "/tmp/killed/journalctl", "#!/bin/sh\nkill -KILL $$\n")
	serve(t, setup{env: []string{"PATH=/tmp/killed"}}).want("os_journal", nil, "unavailable", "killed")
}

func TestNoPermissionIsNotNoEntries(t *testing.T) {
	serve(t, setup{}).want("os_journal", args{"unit": "dbus", "pattern": "no such words"}, "ok", "no entries match")
	c := serve(t, setup{uid: tester})
	c.want("os_journal", args{"unit": "systemd-logind"}, "denied", "no permission", "systemd-journal")
	c.want("os_journal", args{"kernel": true}, "denied", "no permission")
	c.want("os_journal", nil, "ok", "only this user's entries")
	c.want("os_journal", args{"scope": "user", "unit": "dbus"}, "ok", "Started dbus.service")
	c.want("os_journal", args{"scope": "user", "pattern": "no such words"}, "ok", "no entries match")
	// This one has no journal of their own.
	serve(t, setup{uid: 65534}).want("os_journal", nil, "denied", "no permission")
}
