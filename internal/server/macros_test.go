package server

import (
	"encoding/json"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"saccade"
	"saccade/internal/guard/history"
	"saccade/internal/macro"
)

// A macroRig is a server without a desktop, whose history holds one click.
type macroRig struct {
	*Server
	t *testing.T
}

func macroSettings(t *testing.T) (s saccade.Settings) {
	s.State.Dir, s.Macros.Dir, s.Server.Categories = t.TempDir(), t.TempDir(), []string{"all"}
	return s
}

func newMacroRig(t *testing.T, s saccade.Settings, key string) macroRig {
	t.Helper()
	server, err := New(Options{Settings: s, Caller: Caller{Transport: "stdio", Key: key}, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { server.Close() })
	h, _ := witnessOf[historian](server)
	click := history.Entry{Outcome: "changed", Step: macro.Step{Do: "click"}}
	click.Step.Set("target", `button "Delete" right_of "Invoice 7"`)
	if _, err := h.Add(t.Context(), key, click); err != nil {
		t.Fatal(err)
	}
	return macroRig{server, t}
}

func (r macroRig) want(tool, arguments, words string) string {
	r.t.Helper()
	text := r.Call(r.t.Context(), Request{Tool: tool, Arguments: json.RawMessage(arguments)}).Text
	if !strings.Contains(text, words) {
		r.t.Errorf("%s %s gave\n%s\nwant %q", tool, arguments, text, words)
	}
	return text
}

// approved makes a call that must first be refused for want of approval.
func (r macroRig) approved(tool, arguments, words string) {
	r.t.Helper()
	_, token, _ := strings.Cut(r.want(tool, arguments, "approval_required"), "repeat the call with ")
	r.want(tool, strings.TrimSuffix(arguments, "}")+","+token+"}", words)
}

func (r macroRig) write(name, manifest string) {
	r.t.Helper()
	if err := os.WriteFile(filepath.Join(r.settings.Macros.Dir, name), []byte(manifest), 0o600); err != nil {
		r.t.Fatal(err)
	}
}

func (r macroRig) offers(name string) bool { return findTool(r.current().offered, name) != nil }

func TestLosingHistoryOrAMacroNeedsApproval(t *testing.T) {
	r := newMacroRig(t, macroSettings(t), "")
	r.want("macro", `{"action":"save","name":"drop","from":1,"parameters":["row=Invoice 7"]}`, `right_of "{{row}}"`)
	r.want("macro_drop", `{}`, "row is required")
	r.want("macro", `{"action":"save","name":"drop","from":1}`, "already")
	r.want("macro", `{"action":"save","name":"../drop","from":1}`, "small letters")
	r.approved("macro", `{"action":"save","name":"drop","from":1,"replace":true}`, "saved drop()")
	r.approved("macro", `{"action":"delete","name":"drop"}`, "deleted")
	if r.offers("macro_drop") {
		t.Error("a deleted macro is still offered")
	}

	r.want("history", `{"action":"clear"}`, "approval_required")
	r.want("history", `{}`, "Invoice 7")
	r.approved("history", `{"action":"clear"}`, "erased 1")
	r.want("replay", `{"from":1}`, "no entry 1")
}

func TestABrokenManifestSpoilsNoOther(t *testing.T) {
	r := newMacroRig(t, macroSettings(t), "")
	r.write("Say hello.yml", "steps: [{do: type, text: hello}]")
	for manifest, words := range map[string]string{
		"steps: [{do: clik}]":                       `unknown tool "clik"`,
		"steps: [{do: click, taget: OK}]":           `unknown argument "taget"`,
		"steps: [{do: click, count: two}]":          "type integer",
		"steps: [{do: click, button: sideways}]":    "sideways",
		"steps: [{do: run_command, command: [ls]}]": "cannot be a step",
		"steps: [{do: macro_say_hello}]":            "cannot run a macro",
		"steps: [{do: type, text: '{{who}}'}]":      `no parameter "who"`,
		"version: 2\nroutines: []":                  "version 1",
	} {
		r.write("bad.yaml", manifest)
		r.want("macro", `{"action":"reload"}`, words)
		r.want("macro", `{"action":"run","name":"bad"}`, words)
		if r.offers("macro_bad") || !r.offers("macro_say_hello") {
			t.Errorf("with %q, the wrong macros are offered", manifest)
		}
	}
}

func TestStoredStepsMeetTheGuards(t *testing.T) {
	s := macroSettings(t)
	s.Server.DenyTools = []string{"click", "macro_hidden"}
	r := newMacroRig(t, s, "")
	r.write("clicks.yaml", "steps: [{do: press, keys: Enter}, {do: click, target: OK}]")
	r.write("closes.yaml", "steps: [{do: window, action: close, window: Notes}]")
	r.write("hidden.yaml", "steps: [{do: press, keys: Enter}]")
	r.want("replay", `{"from":1}`, "denied: step 1")
	r.want("replay", `{"from":1,"dry_run":true}`, "denied: step 1")
	r.want("macro_clicks", `{}`, "denied: step 2")
	r.want("macro_closes", `{}`, "approval_required")
	r.want("macro", `{"action":"run","name":"closes","dry_run":true}`, `approval is needed to close the window "Notes"`)
	r.want("macro_hidden", `{}`, "denied")
	r.want("macro", `{"action":"run","name":"hidden"}`, "denied")
	if hints := findTool(r.current().offered, "macro_closes").wire().Annotations; !*hints.DestructiveHint {
		t.Error("a macro that closes a window is not marked destructive")
	}
	r.want("stop", `{}`, "stopped")
	r.want("macro_closes", `{}`, "stopped")
}

func TestEachKeyHasItsOwnMacros(t *testing.T) {
	s := macroSettings(t)
	ann, bob := newMacroRig(t, s, "ann"), newMacroRig(t, s, "../Bob")
	ann.write("shared.yaml", "steps: [{do: press, keys: Enter}]")
	bob.want("macro", `{"action":"save","name":"mine","from":1}`, filepath.Join(s.Macros.Dir, "keys"))
	bob.want("macro", `{"action":"list"}`, "2 macros")
	ann.want("macro", `{"action":"list"}`, "1 macros")
	ann.want("macro", `{"action":"delete","name":"mine"}`, "not_found")
	ann.want("macro", `{"action":"delete","name":"shared"}`, "denied")
	ann.want("macro", `{"action":"save","name":"shared","from":1,"replace":true}`, "denied")
}
