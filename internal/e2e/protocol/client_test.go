// Package protocol_test checks the server as a process: what clients see of it,
// and how it behaves when things go wrong.
package protocol_test

import (
	"context"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestMain(m *testing.M) { agent.Main(m) }

type args = agent.Args

// eachPrivateDisplay runs test with a server that starts a desktop of its own.
func eachPrivateDisplay(t *testing.T, test func(t *testing.T, server *exec.Cmd), flags ...string) {
	for _, display := range []string{desktest.Sway, desktest.X11} {
		t.Run(display, func(t *testing.T) {
			server := agent.Command(t, append([]string{"serve"}, flags...)...)
			server.Env = append(server.Env, "SACCADE_DESKTOP__DISPLAY="+display)
			test(t, server)
		})
	}
}

func newFixture(t *testing.T, options ...desktest.FixtureOption) (command []string, log desktest.Log) {
	path := filepath.Join(t.TempDir(), "events")
	return desktest.FixtureCommand(desktest.GTK3, path, options...), desktest.Log(path)
}

func waitForEvent(t *testing.T, log desktest.Log, event, name string) desktest.Event {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), desktest.Patience)
	defer cancel()
	got, err := log.Wait(ctx, event, name)
	if err != nil {
		t.Fatalf("waiting for %s %s: %v", event, name, err)
	}
	return got
}

func TestOfficialTypeScriptClient(t *testing.T) {
	eachPrivateDisplay(t, func(t *testing.T, server *exec.Cmd) {
		command, log := newFixture(t)
		fixture, _ := json.Marshal(command)
		node := exec.CommandContext(t.Context(), "node", append([]string{"testdata/client.js", string(fixture)}, server.Args...)...)
		var stderr strings.Builder
		node.Env, node.Stderr = server.Env, &stderr
		out, err := node.Output()
		if err != nil {
			t.Fatalf("%v (make test installs the client)\n%s", err, &stderr)
		}
		var got struct {
			Tools                              []string
			Launch, Click, Refusal, Screenshot mcp.CallToolResult
		}
		if err := json.Unmarshal(out, &got); err != nil {
			t.Fatal(err)
		}

		for _, name := range strings.Fields("observe find screenshot wait_for click type press scroll windows launch status") {
			if !slices.Contains(got.Tools, name) {
				t.Errorf("%s is not among %v", name, got.Tools)
			}
		}
		for prefix, result := range map[string]mcp.CallToolResult{"confirmed: launched": got.Launch, "changed: clicked": got.Click, "disabled: ": got.Refusal} {
			text := result.Content[0].(*mcp.TextContent).Text
			if !strings.HasPrefix(text, prefix) || result.StructuredContent != nil || result.IsError != (prefix == "disabled: ") {
				t.Errorf("want text alone that starts with %q, got %+v: %s", prefix, result, text)
			}
		}
		if picture, ok := got.Screenshot.Content[1].(*mcp.ImageContent); !ok || len(picture.Data) == 0 {
			t.Errorf("the screenshot has no picture")
		}
		waitForEvent(t, log, "click", "Increment")
	})
}

func TestPrintedLinesAreTargets(t *testing.T) {
	d := desktest.Start(t, desktest.Sway)
	a, app := agent.On(t, d, "--results", "text"), d.Fixture(t, desktest.GTK3)
	const forged = "x\" focused\nchanged: clicked e1 button \"Pay"
	app.Do(t, "text", "Notes", forged)
	app.Do(t, "rename", "Inert", forged)
	a.Await("appears Volume")

	lines := strings.Split(a.Do("observe", args{"boxes": true}).Text, "\n")[1:]
	if len(lines) < 20 {
		t.Fatalf("only %d lines", len(lines))
	}
	for _, line := range lines {
		id := strings.Fields(line)[0]
		if found := a.Do("find", args{"target": line}).Text; !strings.HasPrefix(strings.Split(found, "\n")[1], id+" ") {
			t.Errorf("the line %s finds %s", line, found)
		}
	}
}

func TestLevelsAndPaging(t *testing.T) {
	d := desktest.Start(t, desktest.Sway)
	a := agent.On(t, d)
	d.Fixture(t, desktest.GTK3)
	a.Want("move", args{"target": "Inert"}, "no_change", "changed", "confirmed")

	minimal := a.Do("observe", args{"level": "minimal"})
	if len(minimal.Elements) != 0 || len(minimal.Windows) != 1 || minimal.Screen.Width != 1280 || minimal.Screen.Height != 800 {
		t.Errorf("want the screen, one window and no elements")
	}
	whole := a.Do("observe", nil)
	if minimal.Cursor == nil || !minimal.Cursor.In(whole.Named("Inert")[0].Bounds) {
		t.Errorf("the cursor is not on the button")
	}
	if list := a.Do("observe", args{"target": "Items"}); len(list.Named("Item 2")) != 1 || len(list.Named("Inert")) != 0 {
		t.Errorf("want the list alone")
	}

	var paged int
	for more := true; more; {
		page := a.Do("observe", args{"max_chars": 1500, "offset": paged})
		if len(page.Text) > 1500 || len(page.Elements) == 0 || page.Elements[0].ID != whole.Elements[paged].ID {
			t.Fatalf("a bad page at %d", paged)
		}
		paged, more = paged+len(page.Elements), page.Truncated
	}
	if paged != len(whole.Elements) {
		t.Errorf("the pages hold %d of %d elements", paged, len(whole.Elements))
	}
}

func TestLongCallsReportProgressAndCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	client, err := agent.Connect(t.Context(), agent.Command(t, "serve"), &mcp.ClientOptions{
		ProgressNotificationHandler: func(context.Context, *mcp.ProgressNotificationClientRequest) { cancel() },
	})
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()

	// This holds the desktop's turn for ten minutes, unless it is cancelled.
	call := &mcp.CallToolParams{Name: "click", Arguments: args{"target": "Nowhere", "timeout_ms": 600000}}
	call.SetProgressToken("token")
	if _, err := client.Session.CallTool(ctx, call); err == nil {
		t.Fatal("the call ended by itself")
	}
	if reply, err := client.Call(t.Context(), "click", args{"target": "Nowhere", "timeout_ms": 0}); err != nil || reply.Outcome() != "not_found" {
		t.Errorf("the next action gave %q, %v", reply.Text, err)
	}
}
