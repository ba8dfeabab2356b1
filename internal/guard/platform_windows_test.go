package guard

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows"

	"saccade/internal/fault"
	"saccade/internal/settings"
	"saccade/observe"
)

func windowsPolicy(t *testing.T, given settings.Policy) (p *Policy, state string) {
	t.Helper()
	state = filepath.Join(t.TempDir(), "a long state folder")
	ReserveState(state)
	p, err := NewPolicy(settings.Settings{Policy: given, State: settings.State{Dir: state}})
	if err != nil {
		t.Fatal(err)
	}
	return p, state
}

func TestWindowsSpellingsOfTheStateAreDenied(t *testing.T) {
	p, state := windowsPolicy(t, settings.Policy{})
	var short [windows.MAX_PATH]uint16
	if _, err := windows.GetShortPathName(windows.StringToUTF16Ptr(state), &short[0], windows.MAX_PATH); err != nil {
		t.Fatal(err)
	}
	stop, beside := state+`\stop`, filepath.Dir(state)
	for _, argument := range []string{
		stop, strings.ToUpper(stop), filepath.ToSlash(stop), `\\?\` + stop, `\\.\` + stop, stop[2:], stop + "::$DATA", state + `.\stop`,
		windows.UTF16ToString(short[:]) + `\stop`, `a long state folder\stop`, state[:2] + `a long state folder\stop`,
		"/out:" + stop, "/select," + stop, "-Path:" + stop, "-o" + stop, "--file=" + stop, "file:///" + filepath.ToSlash(stop),
	} {
		if err := p.CheckArguments([]string{argument}, beside); !fault.Is(err, fault.Denied) {
			t.Errorf("%s gave %v", argument, err)
		}
	}
	if err := p.CheckArguments([]string{beside + `\notes.txt`}, beside); err != nil {
		t.Error(err)
	}
}

func TestWindowsPathsAreConfined(t *testing.T) {
	allowed := t.TempDir()
	p, _ := windowsPolicy(t, settings.Policy{Paths: []string{allowed}})
	for argument, denied := range map[string]bool{
		"/s": false, "word": false, "10:30": false, `sub\new.txt`: false, strings.ToUpper(allowed) + `\x`: false,
		`..\x`: true, `\x`: true, `C:\Windows\win.ini`: true, `/out:C:\x`: true,
	} {
		if err := p.CheckArguments([]string{argument}, allowed); fault.Is(err, fault.Denied) != denied {
			t.Errorf("%s gave %v", argument, err)
		}
	}
}

// These are told by their spelling, and never opened.
func TestWindowsSharesAndDevicesAreElsewhere(t *testing.T) {
	for path, want := range map[string]bool{
		`\\server\share\x`: true, `//server/share/x`: true, `\\?\UNC\server\share`: true, `\\.\pipe\x`: true,
		fileOfURL("server", "/share/x"): true, `\\?\C:\x`: false, `x`: false, fileOfURL("", "/C:/x"): false,
	} {
		if elsewhere(path) != want {
			t.Errorf("elsewhere(%s) is %v", path, !want)
		}
	}
}

func TestWindowsShellsAndApplications(t *testing.T) {
	p, _ := windowsPolicy(t, settings.Policy{Mode: "permissive", DenyApps: []string{"notepad"}})
	for _, program := range []string{"cmd", "CMD.EXE", `C:\Windows\System32\cmd.exe.`, "PowerShell", "build.BAT", "NotePad.exe"} {
		if _, err := p.CheckCommand([]string{program, "x"}, ""); !fault.Is(err, fault.Denied) {
			t.Errorf("%s gave %v", program, err)
		}
	}
	if _, err := p.CheckCommand([]string{"hostname"}, ""); err != nil {
		t.Error(err)
	}
	if err := p.CheckApp([]string{`C:\Windows\NOTEPAD.EXE`}, nil); !fault.Is(err, fault.Denied) {
		t.Errorf("a denied application gave %v", err)
	}

	p, _ = windowsPolicy(t, settings.Policy{AllowApps: []string{"notepad.exe"}})
	if err := p.CheckApp([]string{"notepad"}, nil); err != nil {
		t.Error(err)
	}
	if err := p.CheckApp([]string{t.TempDir() + `\notepad.exe`}, nil); !fault.Is(err, fault.Denied) {
		t.Errorf("a namesake in another folder gave %v", err)
	}

	p, _ = windowsPolicy(t, settings.Policy{DenyApps: []string{filepath.Base(os.Args[0])}})
	if !p.Mask()(observe.Window{PID: os.Getpid()}, nil) {
		t.Error("a denied program's window is not masked")
	}
}

func TestWindowsSecretsMustBePrivate(t *testing.T) {
	_, state := windowsPolicy(t, settings.Policy{})
	path := filepath.Join(state, "secret")
	if err := os.WriteFile(path, []byte("x"), 0o600); err != nil {
		t.Fatal(err)
	}
	if text, err := ReadPrivate(path, 10); text != "x" {
		t.Fatalf("a file in the state folder gave %q, %v", text, err)
	}
	everyone, err := windows.SecurityDescriptorFromString("D:(A;;FA;;;WD)")
	if err != nil {
		t.Fatal(err)
	}
	list, _, _ := everyone.DACL()
	if err := windows.SetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.DACL_SECURITY_INFORMATION, nil, nil, list, nil); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadPrivate(path, 10); !fault.Is(err, fault.InvalidArgument) {
		t.Errorf("a file that everyone can read gave %v", err)
	}
}
