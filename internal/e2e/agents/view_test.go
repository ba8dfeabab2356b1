//go:build linux && view

package agents_test

import (
	"bufio"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/coder/websocket"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/platform/launch/procfs"
	"saccade/observe"
)

// A scene is an agent's desktop with a form on it, and a person at their own.
type scene struct {
	user
	host          *desktest.Desktop
	agent, person *agent.Agent
	form          form
}

func newScene(t *testing.T, display string) scene {
	s := scene{host: desktest.Start(t, desktest.Sway, desktest.Size(1600, 1000))}
	s.user = newUser(t).at(s.host).with("SACCADE_DESKTOP__DISPLAY="+display, "SACCADE_DESKTOP__ALLOW_VIEW=true", "ACCESSIBILITY_ENABLED=1")
	s.run(0, "desktop", "start", "--width", "1000", "--height", "700")
	s.agent, s.person = s.unguarded().serve("--desktop-name", "default"), agent.On(t, s.host)
	s.form = launchForm(t, s.agent)
	return s
}

// view starts saccade desktop view, and returns the address that it prints.
func (s scene) view(flags ...string) (*exec.Cmd, string) {
	cmd := s.command(append([]string{"desktop", "view"}, flags...)...)
	cmd.Stderr = os.Stderr
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _, _ = cmd.Process.Signal(syscall.SIGTERM), cmd.Wait() }) // it may have ended
	address, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		s.t.Fatalf("the viewer printed no address: %v", err)
	}
	return cmd, strings.TrimSpace(address)
}

// seen returns where the person sees a label of the agent's desktop.
func (s scene) seen(label string) (box observe.Rect) {
	s.t.Helper()
	desktest.Eventually(s.t, "the person to see "+label, func() bool {
		found := s.person.Try("find", args{"target": `"` + label + `"`, "via": []string{"ocr"}})
		if !found.Failed {
			box = found.Matches[0].Bounds
		}
		return !found.Failed
	})
	return box
}

func (s scene) personClicks(label string) {
	s.t.Helper()
	s.person.Want("click", args{"target": s.seen(label).Center().String()}, agent.Sent...)
}

// checkWatching shows that the picture is live and that the person's input goes nowhere.
func (s scene) checkWatching() {
	s.t.Helper()
	s.personClicks("Open dialog")
	s.person.Want("press", args{"keys": "x"}, agent.Sent...)
	s.agent.Want("type", args{"target": "Email", "text": "written by the agent", "replace": true}, "confirmed")
	s.agent.Want("move", args{"target": "@20,20"}, agent.Sent...) // the cursor would be in the way of reading
	s.seen("written by the agent")
	if got := s.form.find("click", "Open dialog"); len(got) > 0 {
		s.t.Errorf("a view-only viewer sent %v", got)
	}
}

// checkTakenOver shows that the person's input arrives, and the agent's does not.
func (s scene) checkTakenOver() {
	s.t.Helper()
	awaitBlocked(s.t, s.agent, true)
	s.agent.Refused(s.t, "click", args{"target": "Inert"}, "denied", "taken over")
	s.agent.Refused(s.t, "desktop", args{"action": "stop"}, "denied", "taken over")
	s.agent.Refused(s.t, "desktop", args{"action": "view", "place": "hidden"}, "denied", "taken over")
	s.personClicks("written by the agent")
	s.person.Want("press", args{"keys": "ctrl+a"}, agent.Sent...)
	s.person.Want("type", args{"text": "By hand"}, append(agent.Sent, "mismatch")...)
	s.form.awaitText("Email", "By hand")
}

func (s scene) checkHandedBack() {
	s.t.Helper()
	awaitBlocked(s.t, s.agent, false)
	s.agent.Want("type", args{"target": "Email", "text": "Ärger 東京", "replace": true}, "confirmed")
	s.form.awaitText("Email", "Ärger 東京")
	s.form.wantClicks("Inert", 0)
}

func descendants(root int) []int {
	return slices.DeleteFunc(procfs.PIDs(), func(pid int) bool { return pid != root && !procfs.Descends(pid, root) })
}

// listening returns the TCP addresses, in the kernel's notation, on which root or its descendants listen.
func listening(root int) (addresses []string) {
	sockets := map[string]bool{}
	for _, pid := range descendants(root) {
		files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid))
		for _, file := range files {
			target, _ := os.Readlink(file) // it may have been closed
			sockets[target] = true
		}
	}
	for _, table := range []string{"/proc/net/tcp", "/proc/net/tcp6"} {
		text, _ := os.ReadFile(table) // there may be no IPv6
		for line := range strings.Lines(string(text)) {
			if f := strings.Fields(line); f[3] == "0A" && sockets["socket:["+f[9]+"]"] {
				addresses = append(addresses, f[1])
			}
		}
	}
	return addresses
}

func TestViewInAVNCViewer(t *testing.T) {
	for _, display := range []string{desktest.Sway, desktest.X11} {
		t.Run(display, func(t *testing.T) {
			s := newScene(t, display)
			view, socket := s.view("--socket")
			if info, err := os.Stat(filepath.Dir(socket)); err != nil || info.Mode().Perm() != 0o700 {
				t.Errorf("the socket's folder is %v, %v", info, err)
			}
			viewer := s.host.Run(t, "vncviewer", socket) // which itself is not view-only
			s.checkWatching()
			if got := listening(view.Process.Pid); len(got) > 0 {
				t.Errorf("it listens on %v", got)
			}
			_ = syscall.Kill(viewer.PID(), syscall.SIGTERM)
			s.person.Await(`gone window "*TigerVNC"`)

			view, socket = s.view("--socket", "--take-over")
			s.host.Run(t, "vncviewer", socket)
			s.checkTakenOver()
			left := descendants(view.Process.Pid)
			_, _ = view.Process.Kill(), view.Wait()
			s.checkHandedBack()
			desktest.Eventually(t, "the VNC server to end", func() bool {
				return !slices.ContainsFunc(left, func(pid int) bool { return strings.Contains(procfs.Name(pid), "vnc") })
			})
		})
	}
}

func TestViewInAWindow(t *testing.T) {
	s := newScene(t, desktest.Sway)
	view, address := s.view("--stop-on-close")
	s.checkWatching()
	s.agent.Want("move", args{"target": "@900,40"}, agent.Sent...)
	// The picture is unscaled below a bar of 32 pixels, and the arrow is wide 12 below its tip.
	arrow := s.person.Do("windows", args{}).Windows[0].Bounds.Origin().Add(observe.Point{X: 900 + 4, Y: 32 + 40 + 12})
	desktest.Eventually(t, "the agent's cursor to show", func() bool {
		return strings.Contains(s.person.Do("color_at", args{"target": arrow.String()}).Text, "#ff00a8")
	})
	s.person.Want("click", args{"target": "Take over", "expect": `appears "Hand back"`}, "confirmed")
	s.checkTakenOver()
	s.person.Want("click", args{"target": "Hand back", "expect": "appears Watching"}, "confirmed")
	s.checkHandedBack()

	if got := listening(view.Process.Pid); len(got) != 1 || !strings.HasPrefix(got[0], "0100007F:") {
		t.Errorf("it listens on %v", got)
	}
	for _, pid := range descendants(view.Process.Pid) {
		if line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)); strings.Contains(string(line), filepath.Base(address)) {
			t.Errorf("the token is in the command line %q", line)
		}
	}
	s.person.Want("window", args{"action": "close", "window": "*saccade"}, agent.Sent...)
	if err := view.Wait(); err != nil || len(s.desktops()) > 0 {
		t.Errorf("closing the viewer gave %v, and left %v", err, s.desktops())
	}
}

func TestViewNeedsItsTokenAndItsOrigin(t *testing.T) {
	s := newScene(t, desktest.Sway)
	view, address := s.view("--place", "hidden", "--stop-on-close")
	root := strings.TrimSuffix(address, filepath.Base(address)+"/")
	for url, origin := range map[string]string{root + "work": "", root + "WRONG/work": "", address + "work": "http://elsewhere.invalid"} {
		_, response, err := websocket.Dial(t.Context(), url, &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}) //nolint:bodyclose // Dial closes it
		if err == nil || response == nil || response.StatusCode != http.StatusForbidden {
			t.Errorf("%s from %q gave %v", url, origin, err)
		}
	}
	conn, _, err := websocket.Dial(t.Context(), address+"watch", nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		t.Fatal(err)
	}
	if _, greeting, err := conn.Read(t.Context()); string(greeting) != "RFB 003.008\n" {
		t.Errorf("the server said %q, %v", greeting, err)
	}
	_ = conn.CloseNow()
	if err := view.Wait(); err != nil || len(s.desktops()) > 0 {
		t.Errorf("leaving gave %v, and left %v", err, s.desktops())
	}
	agent.WantIn(t, s.run(1, "desktop", "view"), "no private desktop is running")
}

func TestViewPlacements(t *testing.T) {
	s := newScene(t, desktest.Sway)
	place := func(arguments args) (w observe.Window) {
		t.Helper()
		arguments["action"] = "view"
		agent.WantIn(t, s.agent.Do("desktop", arguments).Text, `"showing default"`)
		desktest.Eventually(t, "one window", func() bool {
			windows := s.person.Do("windows", args{}).Windows
			if len(windows) > 0 {
				w = windows[0]
			}
			return len(windows) == 1
		})
		return w
	}
	if w := place(args{}); w.Bounds.Width() != 1000 || w.Bounds.Center() != (observe.Point{X: 800, Y: 500}) {
		t.Errorf("the window is at %v", w.Bounds)
	}
	if w := place(args{"place": "pip"}); w.Bounds.Width() > 480 || w.Bounds.Right != 1584 || w.Bounds.Bottom != 984 {
		t.Errorf("the picture in picture is at %v", w.Bounds)
	}
	agent.WantIn(t, s.host.Output(t, "swaymsg", "--raw", "-t", "get_tree"), `"sticky": true`)
	if w := place(args{"place": "tiled", "workspace": "7"}); !w.Hidden {
		t.Errorf("the window is on the person's workspace: %+v", w)
	}
	s.host.Output(t, "swaymsg", "workspace", "7")
	desktest.Eventually(t, "the tile", func() bool { return s.person.Do("windows", args{}).Windows[0].Bounds.Width() == 1600 })
	s.agent.Refused(t, "desktop", args{"action": "view", "place": "corner"}, "invalid_argument", "pip")
	s.agent.Do("desktop", args{"action": "view", "place": "hidden"})
	desktest.Eventually(t, "the viewer to close", func() bool { return len(s.person.Do("windows", args{}).Windows) == 0 })
	s.agent.Await("appears Increment")
}
