package server

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"saccade"
	"saccade/internal/guard"
	"saccade/internal/guard/audit"
	"saccade/internal/guard/history"
	"saccade/internal/macro"
	"saccade/internal/settings"
)

// rigOf is a server without a desktop or a history.
func rigOf(t *testing.T, o Options) macroRig {
	t.Helper()
	o.Log = slog.New(slog.DiscardHandler)
	server, err := New(o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { server.Close() })
	return macroRig{server, t}
}

func (r macroRig) record(e history.Entry, target string) {
	r.t.Helper()
	e.Outcome, e.Step = "changed", macro.Step{Do: "click"}
	e.Step.Set("target", target)
	h, _ := witnessOf[historian](r.Server)
	if _, err := h.Add(r.t.Context(), r.caller.Key, e); err != nil {
		r.t.Fatal(err)
	}
}

func (r macroRig) audited() (records []audit.Record) {
	r.t.Helper()
	for record, err := range audit.Records(audit.In(r.settings.State.Dir)) {
		if err != nil {
			r.t.Fatal(err)
		}
		records = append(records, record)
	}
	return records
}

func TestTheHistoryHidesWhatItsReaderMayNotSee(t *testing.T) {
	s := macroSettings(t)
	s.Policy.DenyWindows = []string{"*vault*"}
	r, bound := rigOf(t, Options{Settings: s}), guard.ScopeOf(s)
	onHost := bound
	onHost.Host = true
	r.record(history.Entry{Session: "ours", Scope: bound}, "One")
	r.record(history.Entry{Session: "lax"}, `Open in window "Vault"`)
	r.record(history.Entry{Session: "ours", Scope: bound}, "Three")
	r.record(history.Entry{Session: "host", Scope: onHost}, `Open in window "Diary"`)

	told := r.want("history", `{}`, "entry 2 may concern a window")
	told += r.want("replay", `{"from":1,"to":3,"dry_run":true}`, "would run 2 steps")
	told += r.want("replay", `{"from":1,"to":2,"dry_run":true}`, "denied")
	told += r.want("replay", `{"from":4}`, "denied")
	told += r.want("macro", `{"action":"save","name":"peek","from":2}`, "denied")
	if strings.Contains(told, "Vault") || strings.Contains(told, "Diary") {
		t.Errorf("a hidden title was told:\n%s", told)
	}

	s.Desktop.AllowSwitch = true
	rigOf(t, Options{Settings: s}).want("history", `{}`, "Diary")
	s.Policy.DenyWindows = nil
	rigOf(t, Options{Settings: s}).want("history", `{}`, "Vault")
}

func TestAStretchStaysOnOneDesktop(t *testing.T) {
	r := rigOf(t, Options{Settings: macroSettings(t)})
	for _, desktop := range []string{"main", "big", "main"} {
		r.record(history.Entry{Session: "ours", Desktop: desktop}, "Delete")
	}
	r.want("history", `{}`, "client ours on desktop big\n2. click")
	r.want("replay", `{"from":1,"to":3}`, "entry 2 ran on the desktop big")
	r.want("replay", `{"from":1,"to":3,"skip":[2],"dry_run":true}`, "would run 2 steps")
}

func TestARoleThatDeniesAMacroDeniesRunningItByName(t *testing.T) {
	s := macroSettings(t)
	s.Roles = map[string]settings.Role{"guest": {DenyTools: []string{"macro_pay"}}}
	r := rigOf(t, Options{Settings: s, Caller: Caller{Transport: "http", Key: "ann", Role: "guest"}})
	r.write("pay.yaml", "steps: [{do: press, keys: Enter}]")
	r.write("leave.yaml", "steps: [{do: press, keys: Escape}]")
	r.want("macro", `{"action":"run","name":"pay","dry_run":true}`, "macro_pay is not offered")
	r.want("macro", `{"action":"run","name":"leave","dry_run":true}`, "would run")
}

func TestACallOfAToolThatIsNotOfferedIsAudited(t *testing.T) {
	s := macroSettings(t)
	s.Server.DenyTools = []string{"run_command"}
	r := rigOf(t, Options{Settings: s})
	near, far := mcp.NewInMemoryTransports()
	go func() { _ = r.Serve(t.Context(), far) }() // the client's calls fail if this does
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), near, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	for _, name := range []string{"run_command", "hunter2"} {
		if _, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: name}); err == nil {
			t.Errorf("%s is no error of the protocol", name)
		}
	}
	var got []string
	for _, record := range r.audited() {
		got = append(got, string(record.Event)+" "+record.Tool+" "+record.Outcome)
	}
	if want := []string{"refused run_command denied", "refused  invalid_argument"}; !slices.Equal(got, want) {
		t.Errorf("the audit holds %q, want %q", got, want)
	}
}

func TestASecretStaysRedactedWhenItChanges(t *testing.T) {
	s, dir := macroSettings(t), t.TempDir()
	keep := func(file, text string) map[string]settings.Secret {
		if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return map[string]settings.Secret{"mail": {File: filepath.Join(dir, file), Apps: []string{"mail"}}}
	}
	s.Secrets, s.Approval.AllowDestructive = keep("old", "first"), true
	r := rigOf(t, Options{Settings: s, Reload: func() (saccade.Settings, error) { return s, nil }})
	hidden := func(texts ...string) {
		t.Helper()
		for _, text := range texts {
			r.want("macro", `{"action":"show","name":"`+text+`"}`, `no macro "[redacted]"`)
		}
	}
	keep("old", "second")
	hidden("first", "second")

	// A desktop that is open goes on typing from the old file.
	s.Secrets = keep("new", "third")
	r.want("os_reload", `{}`, "secrets.mail.file")
	keep("old", "fourth")
	hidden("first", "second", "third", "fourth")
}

func TestReloadingOnTheHostAsksForNoRestart(t *testing.T) {
	s := macroSettings(t)
	s.Desktop.AllowSwitch = true
	r := rigOf(t, Options{Settings: s, Reload: func() (saccade.Settings, error) { return s, nil }})
	r.desktops.use(r.desktops.lookup("host"))
	if text := r.want("os_reload", `{}`, "changed nothing"); strings.Contains(text, "restart") {
		t.Errorf("the file is as it was, and the reply is: %s", text)
	}
}
