//go:build conformance

package remote_test

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// scenarios lists, by protocol version, those that apply to a server of tools.
// The others need prompts, resources, completion, tasks, sampling, or content and forms that no tool of saccade's gives.
var scenarios = map[string]string{
	oldProtocol: `server-initialize server-session-lifecycle ping logging-set-level server-sse-multiple-streams dns-rebinding-protection
		tools-list tools-call-simple-text tools-call-image tools-call-error tools-call-with-progress`,
	newProtocol: `server-stateless server-sse-multiple-streams dns-rebinding-protection caching http-header-validation
		input-required-result-result-type input-required-result-missing-input-response input-required-result-tampered-state
		input-required-result-unsupported-methods input-required-result-validate-input
		tools-list tools-call-simple-text tools-call-image tools-call-error tools-call-with-progress`,
}

// standIns gives a real call for each tool that the suite expects a server to have.
var standIns = map[string]struct {
	tool      string
	arguments args
}{
	"test_simple_text":         {"status", args{}},
	"test_image_content":       {"screenshot", args{}},
	"test_error_handling":      {"click", args{"target": "Nothing", "timeout_ms": 100}},
	"test_tool_with_progress":  {"wait_for", args{"expect": "sleep 4500", "timeout_ms": 10000}},
	"test_logging_tool":        {"metrics", args{}},
	"test_trigger_tool_change": {"macro", args{"action": "reload"}},
	// These need approval.
	"test_streaming_elicitation":                {"run_command", args{"command": []string{"true"}}},
	"test_input_required_result_elicitation":    {"run_command", args{"command": []string{"true"}}},
	"test_input_required_result_tampered_state": {"run_command", args{"command": []string{"true"}}},
}

// front adds the key, which the suite cannot send, and puts in the stand-ins. Replies pass unchanged.
func front(t *testing.T, s *site, key, macros string) string {
	behind, err := url.Parse(s.url)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(behind)
		r.Out.Host = r.In.Host
		r.Out.Header.Set("X-API-Key", key)
		body, _ := io.ReadAll(r.In.Body) // the server refuses a short one
		var message args
		_ = json.Unmarshal(body, &message) // and one that is not JSON
		params, _ := message["params"].(args)
		name, _ := params["name"].(string)
		if name == "test_trigger_tool_change" {
			writeFile(t, filepath.Join(macros, "leave.yaml"), "version: 1\ndescription: Edit "+rand.Text()+"\nsteps: [{do: press, keys: Escape}]\n")
		}
		if real, ok := standIns[name]; ok {
			params["name"], params["arguments"] = real.tool, real.arguments
			body, _ = json.Marshal(message) // it was JSON
			if r.Out.Header.Get("Mcp-Name") == name {
				r.Out.Header.Set("Mcp-Name", real.tool)
			}
		}
		if r.Out.Method == http.MethodPost {
			r.Out.Body, r.Out.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
		}
	}})
	t.Cleanup(proxy.Close)
	return proxy.URL + "/mcp"
}

// inapplicable lists the checks, within those scenarios, that may fail.
var inapplicable = []string{
	// No tool requires a capability: without elicitation, a token serves.
	"sep-2575-server-rejects-undeclared-capability", "sep-2575-missing-capability-http-400",
	// There are no prompts or resources.
	"sep-2549-prompts-list-caching-hints", "sep-2549-resources-list-caching-hints", "sep-2549-resources-templates-list-caching-hints",
}

func TestConformance(t *testing.T) {
	macros := t.TempDir()
	s := newSite(t, "SACCADE_MACROS__DIR="+macros).configure("policy: {commands: ['true']}")
	key := s.key("suite")
	endpoint := front(t, s.serve("--category", "all"), key, macros)
	s.connect(key, newProtocol, nil).Do("status", args{})
	for protocol, names := range scenarios {
		for name := range strings.FieldsSeq(names) {
			t.Run(protocol+"/"+name, func(t *testing.T) {
				dir := t.TempDir()
				// Its status counts the inapplicable checks too.
				out, _ := exec.CommandContext(t.Context(), "node", "testdata/conformance.mjs", "server",
					"--url", endpoint, "--scenario", name, "--spec-version", protocol, "--timeout", "120000", "-o", dir).CombinedOutput()
				reports, _ := filepath.Glob(filepath.Join(dir, "*", "checks.json")) // the pattern is good
				if len(reports) != 1 {
					t.Fatalf("no report (make test-conformance installs the suite):\n%.2000s", out)
				}
				var checks []struct{ ID, Status, ErrorMessage string }
				if text, err := os.ReadFile(reports[0]); err != nil || json.Unmarshal(text, &checks) != nil {
					t.Fatalf("an unreadable report: %v\n%s", err, text)
				}
				count := map[string]int{}
				for _, check := range checks {
					if count[check.Status]++; (check.Status == "FAILURE" || check.Status == "WARNING") && !slices.Contains(inapplicable, check.ID) {
						t.Errorf("%+v", check)
					}
				}
				if t.Log(count); count["SUCCESS"] == 0 {
					t.Error("no check passed")
				}
			})
		}
	}
}
