//go:build linux

package input_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

const threeLines = "-first\tline\nsecond \\n \\\nthird"

func TestKeyboard(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		part(t, a, "line breaks in a terminal", func(t *testing.T, a *agent.Agent) { testTerminal(t, d, a) })
		app, _ := probe(t, d, a)
		enter := func(t *testing.T, a *agent.Agent, text string, paste bool) {
			t.Helper()
			a.Want("type", args{"target": "Text", "text": text, "replace": true, "paste": paste}, "confirmed")
			app.WaitForValue(t, "text", "Text", text)
		}
		part(t, a, "line breaks in an editor", func(t *testing.T, a *agent.Agent) {
			enter(t, a, threeLines, false)
			enter(t, a, threeLines+" pasted", true)
		})
		part(t, a, "text off the keyboard", func(t *testing.T, a *agent.Agent) {
			enter(t, a, "Ärger Éclair Привет 東京駅 👩‍🔬", false)
		})
		part(t, a, "clipboard", func(t *testing.T, a *agent.Agent) { testClipboard(t, d, a, app) })
		part(t, a, "keyboard state", func(t *testing.T, a *agent.Agent) {
			if d.Display() == desktest.Sway {
				d.Output(t, "swaymsg", "input", "type:keyboard", "xkb_layout", "de")
			} else {
				d.Output(t, "setxkbmap", "de")
			}
			a.Do("press", args{"keys": "Caps_Lock"})
			var ascii strings.Builder
			for c := byte(' '); c <= '~'; c++ {
				ascii.WriteByte(c)
			}
			enter(t, a, ascii.String(), false)
			struck := next(app, "keydown", "")
			a.Do("press", args{"keys": "ctrl+z"})
			z := struck(t, 2)[1]
			wantEqual(t, "chord", fmt.Sprint(z.Mods, strings.ToLower(z.Name)), "[ctrl]z")
			a.Do("press", args{"keys": "Caps_Lock"})
		})
		part(t, a, "wrong window", func(t *testing.T, a *agent.Agent) { testWrongWindow(t, d, a, app) })
	})
}

func testTerminal(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
	out := filepath.Join(t.TempDir(), "received")
	terminal := []string{"foot", "--title=Shell"}
	if d.Display() == desktest.X11 {
		terminal = []string{"xterm", "-title", "Shell", "-xrm", `*VT100.translations: #override Ctrl Shift <Key>V: insert-selection(CLIPBOARD)`, "-e"}
	}
	// Without line editing every byte arrives as it is sent, an added Enter too.
	d.Run(t, append(terminal, "sh", "-c", `stty -icanon && cat > "$0"`, out)...)
	received := func() string {
		text, err := os.ReadFile(out)
		if err != nil {
			return "nothing yet"
		}
		return string(text)
	}
	desktest.Eventually(t, "the terminal", func() bool { return received() == "" })
	for _, paste := range []bool{false, true} {
		a.Do("type", args{"target": `window "Shell"`, "text": threeLines, "paste": paste, "timeout_ms": agent.Patience})
	}
	a.Do("type", args{"text": "."})
	desktest.Eventually(t, "the last character", func() bool { return strings.HasSuffix(received(), ".") })
	wantEqual(t, "received", received(), threeLines+threeLines+".")
}

func testWrongWindow(t *testing.T, d *desktest.Desktop, a *agent.Agent, app *desktest.App) {
	thief := d.Fixture(t, desktest.GTK3, desktest.Scene("probe"), desktest.Title("Thief"))
	a.Want("window", args{"action": "move", "window": "Thief", "x": 0, "y": 0}, "confirmed")
	a.Want("window", args{"action": "focus", "window": "Fixture"}, "confirmed")
	const length = 20000
	began := next(app, "keydown", "x")
	done := make(chan agent.Reply)
	go func() {
		reply, _ := a.Call(t.Context(), "type", args{"text": strings.Repeat("x", length), "submit": true})
		done <- reply
	}()
	began(t, 5)
	returns := len(app.Find("keydown", "Return"))
	if d.Display() == desktest.Sway {
		d.Output(t, "swaymsg", `[title="Thief"]`, "focus")
	} else {
		d.Output(t, "xdotool", "search", "--onlyvisible", "--name", "Thief", "windowactivate")
	}
	reply := <-done
	if reply.Outcome() != "covered" || !reply.Error.InputSent {
		t.Fatalf("typing went on: %s", reply.Text)
	}
	sent, err := strconv.Atoi(strings.Fields(reply.Error.Message)[3])
	if err != nil || sent >= length {
		t.Fatalf("the error does not say how much was sent: %s", reply.Text)
	}
	// The key that was on its way when the focus moved can reach either window, or neither.
	app.WaitUntil(t, "the characters that were sent", func() bool { return len(began(t, 0)) >= sent-2 })
	if stolen := thief.Find("keydown", ""); len(stolen) > 2 || len(thief.Find("keydown", "Return")) > 0 {
		t.Errorf("the other window got %v", stolen)
	}
	wantEqual(t, "Returns", len(app.Find("keydown", "Return")), returns)
}
