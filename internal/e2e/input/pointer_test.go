//go:build linux

package input_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

func TestPointer(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		app, at := probe(t, d, a)
		part(t, a, "move", func(t *testing.T, a *agent.Agent) { testMove(t, a, app, at) })
		part(t, a, "scroll sign", func(t *testing.T, a *agent.Agent) {
			for direction, want := range map[string]string{"up": "0,-1", "down": "0,1", "left": "-1,0", "right": "1,0"} {
				turned := next(app, "wheel", "Probe")
				a.Do("scroll", args{"direction": direction, "amount": 1, "target": at(300, 300).String(), "modifiers": []string{"ctrl"}})
				e := turned(t, 1)[0]
				wantEqual(t, direction, fmt.Sprint(cmp.Compare(e.DX, 0), ",", cmp.Compare(e.DY, 0), e.Mods), want+" [ctrl]")
			}
		})
		part(t, a, "part of a notch", func(t *testing.T, a *agent.Agent) { testFineScroll(t, d, a, app, at) })
		part(t, a, "triple click where the pointer is", func(t *testing.T, a *agent.Agent) {
			released := next(app, "release", "Probe")
			a.Do("move", args{"target": at(250, 330).String()})
			a.Do("click", args{"count": 3})
			for _, e := range released(t, 3) {
				wantEqual(t, "release", place(e), "250,330 []")
			}
		})
		part(t, a, "drag through a waypoint", func(t *testing.T, a *agent.Agent) {
			pressed, moved, released := next(app, "press", "Probe"), next(app, "motion", "Probe"), next(app, "release", "Probe")
			a.Do("drag", args{
				"from": at(50, 200).String(), "waypoints": []string{at(200, 350).String()}, "to": at(400, 200).String(),
				"button": "middle", "modifiers": []string{"shift"},
			})
			wantEqual(t, "release", place(released(t, 1)[0]), "400,200 [shift]")
			wantEqual(t, "press", place(pressed(t, 1)[0]), "50,200 [shift]")
			wantEqual(t, "button", pressed(t, 1)[0].Button, 2)
			wantEqual(t, "passed the waypoint", slices.ContainsFunc(moved(t, 1), func(e desktest.Event) bool { return e.X == 200 && e.Y == 350 }), true)
		})
		part(t, a, "a drag with a bad end presses nothing", func(t *testing.T, a *agent.Agent) {
			before := len(app.Find("press", "Probe"))
			for to, code := range map[string]string{"@9000,9000": "invalid_argument", `button "Nowhere"`: "not_found"} {
				reply := a.Want("drag", args{"from": at(50, 200).String(), "to": to, "timeout_ms": 0}, code)
				wantEqual(t, "input sent", reply.Error.InputSent, false)
			}
			wantEqual(t, "presses", len(app.Find("press", "Probe")), before)
		})
		part(t, a, "hold", func(t *testing.T, a *agent.Agent) { testHold(t, a, app, at) })
		part(t, a, "chain", func(t *testing.T, a *agent.Agent) { testChain(t, a, app, at) })
		t.Run("stuck input", func(t *testing.T) { testStuckInput(t, d, app, at) })
	})
}

type pointIn = func(x, y int) observe.Point

func awaitPointer(t *testing.T, app *desktest.App, want string) {
	t.Helper()
	app.WaitUntil(t, "the pointer at "+want, func() bool {
		moves := app.Find("motion", "Probe")
		return len(moves) > 0 && place(moves[len(moves)-1]) == want
	})
}

func testMove(t *testing.T, a *agent.Agent, app *desktest.App, at pointIn) {
	a.Want("move", args{"target": at(100, 200).String()}, "no_change")
	awaitPointer(t, app, "100,200 []")
	moved := next(app, "motion", "Probe")
	reply := a.Do("move", args{"dx": 200, "dy": -50, "duration_ms": 150})
	awaitPointer(t, app, "300,150 []")
	wantEqual(t, "point", *reply.Point, at(300, 150))
	if path := moved(t, 1); len(path) < 4 {
		t.Errorf("a glide made only the moves %v", path)
	}
	a.Want("move", args{"dx": -9000}, "invalid_argument")
	a.Want("move", args{}, "invalid_argument")
}

func testFineScroll(t *testing.T, d *desktest.Desktop, a *agent.Agent, app *desktest.App, at pointIn) {
	distance := func(tool string, with args) float64 {
		turned := next(app, "wheel", "Probe")
		a.Do(tool, with)
		e := turned(t, 1)[0]
		return e.DX + e.DY
	}
	quarter := 0.25
	if d.Display() == desktest.X11 {
		quarter = 1 // it has whole notches only
	}
	for _, direction := range []string{"left", "down"} {
		turn := func(amount float64) float64 {
			return distance("scroll", args{"direction": direction, "amount": amount, "target": at(300, 300).String()})
		}
		wantEqual(t, "a quarter notch "+direction, turn(0.25), quarter*turn(1))
	}
	chain := func(units string) float64 {
		return distance("run_steps", args{"chain": "move_to:" + strings.TrimPrefix(at(300, 300).String(), "@") + ";scroll:" + units})
	}
	wantEqual(t, "the least turn of a chain", chain("-1"), -chain("120"))
}

func testHold(t *testing.T, a *agent.Agent, app *desktest.App, at pointIn) {
	released, shiftUp := next(app, "release", "Probe"), next(app, "keyup", "Shift_L")
	a.Do("hold", args{"keys": "shift", "button": "left", "target": at(100, 300).String()})
	a.Do("move", args{"dx": 40})
	awaitPointer(t, app, "140,300 [shift]")
	wantEqual(t, "releases while held", len(released(t, 0)), 0)
	agent.WantIn(t, a.Do("release_all", args{}).Note, "let go of shift, left button")
	wantEqual(t, "release", place(released(t, 1)[0]), "140,300 [shift]")
	shiftUp(t, 1)

	ctrlUp, altUp := next(app, "keyup", "Control_L"), next(app, "keyup", "Alt_L")
	a.Do("hold", args{"keys": "ctrl", "limit_ms": 100})
	ctrlUp(t, 1)
	a.Do("hold", args{"keys": "alt"})
	a.Do("hold", args{"keys": "alt", "release": true})
	altUp(t, 1)
	agent.WantIn(t, a.Do("release_all", args{}).Note, "nothing was held")
}

func testChain(t *testing.T, a *agent.Agent, app *desktest.App, at pointIn) {
	xy := func(x, y int) string { return strings.TrimPrefix(at(x, y).String(), "@") }
	pressed, released, turned := next(app, "press", "Probe"), next(app, "release", "Probe"), next(app, "wheel", "Probe")
	a.Do("run_steps", args{"chain": fmt.Sprintf(`chain:move_to:%s;move_to:rel:10,-20;click:;scroll:120;scroll:horizontal:120;drag:%s:%s;click:%s;type:a:b\;c;press:Enter`,
		xy(400, 300), xy(20, 250), xy(90, 260), xy(300, 450))})
	app.WaitForValue(t, "text", "Text", "a:b;c\n")
	wantEqual(t, "click", place(pressed(t, 2)[0]), "410,280 []")
	wantEqual(t, "drag", place(pressed(t, 2)[1])+place(released(t, 2)[1]), "20,250 []90,260 []")
	if turns := turned(t, 2); turns[0].DY >= 0 || turns[1].DX <= 0 {
		t.Errorf("got the turns %v, want up and then right", turns)
	}
}

// piped starts a server whose input the test can close: a client's Close would wait for its calls.
func piped(t *testing.T, d *desktest.Desktop) (*agent.Client, io.Closer) {
	t.Helper()
	server := agent.CommandOn(t, d, "serve", "--allow-host-input")
	stdin, inErr := server.StdinPipe()
	stdout, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		stdin.Close()
		_ = server.Wait() // a signal may have ended it
	})
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.IOTransport{Reader: stdout, Writer: stdin}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return &agent.Client{Session: session, Command: server}, stdin
}

func testStuckInput(t *testing.T, d *desktest.Desktop, app *desktest.App, at pointIn) {
	var zigzag []string // long enough to be under way whatever the load
	for i := range 150 {
		zigzag = append(zigzag, at(20+i%2*550, 250).String())
	}
	for _, way := range []string{"cancel", "close stdin", "SIGTERM"} {
		t.Run(way, func(t *testing.T) {
			a, stdin := piped(t, d)
			pressed, released, shiftUp := next(app, "press", "Probe"), next(app, "release", "Probe"), next(app, "keyup", "Shift_L")
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			go func() {
				_, _ = a.Call(ctx, "drag", args{"from": at(300, 200).String(), "waypoints": zigzag, "to": at(300, 380).String(), "modifiers": []string{"shift"}})
			}()
			wantEqual(t, "press", place(pressed(t, 1)[0]), "300,200 [shift]")
			switch way {
			case "cancel":
				cancel()
			case "close stdin":
				stdin.Close()
			default:
				if err := a.Command.Process.Signal(syscall.SIGTERM); err != nil {
					t.Fatal(err)
				}
			}
			if end := released(t, 1)[0]; end.Y == 380 {
				t.Errorf("the drag ran to its end: %v", end)
			}
			shiftUp(t, 1)
		})
	}
}

func TestDragAndClick(t *testing.T) {
	onEach(t, func(t *testing.T, d *desktest.Desktop, a *agent.Agent) {
		sender, receiver := parcels(t, d, a, "Sender", 60), parcels(t, d, a, "Receiver", 700)
		part(t, a, "tooltip", func(t *testing.T, a *agent.Agent) {
			a.Want("window", args{"action": "focus", "window": "Sender"}, "confirmed")
			// On a busy machine the tooltip can come after move has stopped waiting.
			var hovered agent.Reply
			desktest.Eventually(t, "the tooltip", func() bool {
				a.Do("move", args{"target": "@1200,700"})
				hovered = a.Do("move", args{"target": "Parcel", "duration_ms": 100})
				return strings.Contains(hovered.Note, "Handle with care")
			})
			wantEqual(t, "verdict", hovered.Outcome(), "changed")
		})
		part(t, a, "between windows", func(t *testing.T, a *agent.Agent) {
			a.Want("drag", args{"from": "Parcel", "to": "Basket", "expect": "appears Basket of apples"}, "confirmed")
			wantEqual(t, "drops", len(receiver.Find("drop", "Basket")), 1)
		})
		part(t, a, "polled button", func(t *testing.T, a *agent.Agent) {
			for range 2 {
				a.Do("click", args{"target": "Trigger", "count": 10})
			}
			wantEqual(t, "clicks", len(sender.WaitForCount(t, "click", "Trigger", 20)), 20)
		})
		part(t, a, "rarer controls", func(t *testing.T, a *agent.Agent) { testRarerControls(t, a, sender) })
		part(t, a, "window", func(t *testing.T, a *agent.Agent) { testWindow(t, a, sender, receiver) })
	})
}
