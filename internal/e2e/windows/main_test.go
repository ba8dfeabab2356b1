//go:build windows

package windows_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/desktest/contract"
	"saccade/internal/platform/windows"
)

type args = agent.Args

func TestMain(m *testing.M) {
	switch {
	case len(os.Args) > 2 && os.Args[1] == fixtureArgument:
		runFixture(os.Args[2], os.Args[3:])
	case os.Getenv("SACCADE_TEST_DESKTOP") == "" || os.Getenv(agent.BinaryVar) == "":
		fmt.Println("these tests take over the desktop; see docs/windows.md")
		os.Exit(1)
	default:
		user("SetCursorPos", 900, 700) // a new desktop has it in the corner, which is the fail-safe
		agent.Main(m)
	}
}

// desktop starts fixtures on the desktop of the tests.
type desktop struct{}

func (desktop) Fixture(t testing.TB, _ string, options ...desktest.FixtureOption) *desktest.App {
	t.Helper()
	log := filepath.Join(t.TempDir(), "events")
	argv := []string{must(os.Executable()), fixtureArgument, log}
	for _, option := range options {
		argv = append(argv, string(option))
	}
	process, err := windows.Launcher{Env: os.Environ()}.Launch(t.Context(), argv)
	if err != nil {
		t.Fatal(err)
	}
	endWith(t, process.PID())
	return desktest.Attach(t, desktest.Log(log), process)
}

// endWith kills a process that the test started, when the test ends.
func endWith(t testing.TB, pid int) {
	process := must(os.FindProcess(pid))
	t.Cleanup(func() {
		_ = process.Kill() // it may have ended
		_, _ = process.Wait()
	})
}

// A profile is the environment of saccade commands that share settings and state.
type profile []string

func newProfile(t testing.TB, settings ...string) profile {
	own := t.TempDir()
	return slices.Concat(os.Environ(), settings, []string{"XDG_CONFIG_HOME=" + own, "XDG_STATE_HOME=" + own, "XDG_DATA_HOME=" + own})
}

func (p profile) command(arguments ...string) *exec.Cmd {
	cmd := exec.Command(agent.Binary(), arguments...)
	cmd.Env = p
	return cmd
}

// serve starts a server that may act, and offers every tool.
func (p profile) serve(t testing.TB) *agent.Agent {
	return agent.Start(t, p.command("serve", "--allow-host-input", "--results", "json", "--category", "all"))
}

func (p profile) output(t testing.TB, arguments ...string) string {
	t.Helper()
	out, err := p.command(arguments...).CombinedOutput()
	if t.Logf("saccade %s\n%s", arguments, out); err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func unguarded(t testing.TB, settings ...string) *agent.Agent {
	return newProfile(t, append(settings, agent.Unguarded...)...).serve(t)
}

func form(t testing.TB, options ...desktest.FixtureOption) *desktest.App {
	return desktop{}.Fixture(t, "", options...)
}

func TestContract(t *testing.T) {
	contract.Run(t, contract.Target{
		Desktop:  desktop{},
		Serve:    func(t testing.TB) *agent.Agent { return unguarded(t, "SACCADE_VERIFY__QUIET_MS=60") },
		Backends: map[string]string{"capture": "win32", "input": "win32", "windows": "win32", "clipboard": "win32", "overlay": "win32", "tree": "uia"},
		Lacks: map[string]string{
			"xwayland": "there is one kind of window", "primary": "there is one clipboard", "float": "Windows does not tile",
			"fullscreen": "only an application can do that", "layout": "virtual desktops have no public list",
			"workspace": "only an application can do that", "pin": "there is no public way",
		},
	})
}
