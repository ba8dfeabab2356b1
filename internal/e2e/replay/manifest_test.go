//go:build linux

package replay_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestTheToolListFollowsTheFolder(t *testing.T) {
	t.Parallel()
	h := home(t.TempDir())
	server := agent.Command(t, "serve")
	server.Env = append(server.Env, "SACCADE_MACROS__DIR="+h.macros())
	var notices atomic.Int32
	client, err := agent.Connect(t.Context(), server, &mcp.ClientOptions{
		ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) { notices.Add(1) },
	})
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	described := func() string {
		list, err := client.Session.ListTools(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		if i := slices.IndexFunc(list.Tools, func(tool *mcp.Tool) bool { return tool.Name == "macro_say_hello" }); i >= 0 {
			return list.Tools[i].Description
		}
		return ""
	}
	for _, description := range []string{"Greets.", "Greets warmly."} {
		h.write(t, "say-hello.yaml", "description: "+description+"\nsteps: [{do: type, text: hello}]")
		if got := described(); got != description {
			t.Errorf("the tool says %q, want %q", got, description)
		}
	}
	if err := os.Remove(filepath.Join(h.macros(), "say-hello.yaml")); err != nil || described() != "" {
		t.Errorf("the tool outlived its manifest: %v", err)
	}
	desktest.Eventually(t, "a notice of the change", func() bool { return notices.Load() > 0 })
}
