package remote_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"saccade/internal/desktest/agent"
)

const mayTouch = "policy: {commands: ['touch *']}\nserver: {categories: [admin], results: json}\n"

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestApprovalByElicitation(t *testing.T) {
	t.Parallel()
	s := newSite(t).configure(mayTouch)
	key := s.key("a")
	s.serve()
	for _, protocol := range []string{"2025-06-18", oldProtocol, newProtocol} {
		for _, answer := range []string{"accept", "decline", "cancel"} {
			path := filepath.Join(t.TempDir(), "made")
			var asked atomic.Int32
			a := s.connect(key, protocol, &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, r *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
				if asked.Add(1); !strings.Contains(r.Params.Message, path) || exists(path) {
					t.Errorf("%s: asked %q, too late or about something else", protocol, r.Params.Message)
				}
				return &mcp.ElicitResult{Action: answer, Content: args{"approve": true}}, nil
			}})
			reply := a.Try("run_command", args{"command": []string{"touch", path}})
			if yes := answer == "accept"; exists(path) != yes || (reply.Outcome() == "denied") == yes || asked.Load() != 1 {
				t.Errorf("%s, %s: asked %d times, ran %v, and gave %s", protocol, answer, asked.Load(), exists(path), reply.Text)
			}
		}
	}
}

func TestAnswerIsForOneQuestion(t *testing.T) {
	t.Parallel()
	s := newSite(t).configure(mayTouch)
	first, second := s.key("first"), s.key("second")
	s.serve()
	path := filepath.Join(t.TempDir(), "made")
	call := func(key, state string) response {
		params := args{"name": "run_command", "arguments": args{"command": []string{"touch", path}}, "_meta": args{
			"io.modelcontextprotocol/protocolVersion": newProtocol, "io.modelcontextprotocol/clientCapabilities": args{"elicitation": args{}},
		}}
		if state != "" {
			params["requestState"], params["inputResponses"] = state, args{"approve": args{"action": "accept", "content": args{"approve": true}}}
		}
		body, _ := json.Marshal(args{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}) // plain values
		return s.post(string(body), headers{"X-API-Key": key, "Mcp-Protocol-Version": newProtocol, "Mcp-Method": "tools/call", "Mcp-Name": "run_command"})
	}
	ask := func() string {
		found := regexp.MustCompile(`"requestState":"([^"]+)"`).FindStringSubmatch(call(first, "").want(t, 200, "input_required").body)
		if found == nil {
			t.Fatal("no question came")
		}
		return found[1]
	}
	call(second, ask()).want(t, 200, "approval_required")
	state := ask()
	agent.WantIn(t, call(first, "X"+state).body, "-32602")
	if exists(path) {
		t.Fatal("the command ran")
	}
	if call(first, state); os.Remove(path) != nil {
		t.Fatal("the command did not run")
	}
	if call(first, state).want(t, 200, "approval_required"); exists(path) {
		t.Error("one answer ran the command twice")
	}
}

func TestTokenIsForOneKey(t *testing.T) {
	t.Parallel()
	s := newSite(t).configure(mayTouch)
	first, second := s.key("first"), s.key("second")
	a, b := s.serve().connect(first, newProtocol, nil), s.connect(second, newProtocol, nil)
	path := filepath.Join(t.TempDir(), "made")
	command := []string{"touch", path}
	token := func() string { return a.Try("run_command", args{"command": command}).Error.Approval }
	if reply := b.Try("run_command", args{"command": command, "approval": token()}); reply.Outcome() != "approval_required" || exists(path) {
		t.Fatal("another key's token was taken")
	}
	if a.Do("run_command", args{"command": command, "approval": token()}); !exists(path) {
		t.Error("the command did not run")
	}
}
