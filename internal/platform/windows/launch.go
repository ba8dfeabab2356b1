//go:build windows

package windows

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	win "golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/launch"
)

var isProcessInJob = kernel32.NewProc("IsProcessInJob")

// A Launcher implements act.Launcher and act.Commander.
type Launcher struct {
	// Env is the whole environment of what it starts.
	Env []string
}

// lookPath also knows the programs that the Run box does, such as chrome and winword.
func lookPath(program string) (string, error) {
	path, err := exec.LookPath(program)
	if err == nil {
		return filepath.Abs(path)
	}
	if filepath.Base(program) != program {
		return "", fault.New(fault.Unavailable, "give the path of a program", "cannot start %q: %w", program, errors.Unwrap(err))
	}
	name := strings.TrimSuffix(strings.ToLower(program), ".exe") + ".exe"
	for _, root := range []registry.Key{registry.CURRENT_USER, registry.LOCAL_MACHINE} {
		if key, err := registry.OpenKey(root, `Software\Microsoft\Windows\CurrentVersion\App Paths\`+name, registry.QUERY_VALUE); err == nil {
			path, _, _ = key.GetStringValue("") // an empty one is not found below
			_ = key.Close()
			// An entry may stand for a program of another name, which the policy has not seen.
			if path, _ = registry.ExpandString(strings.Trim(path, `"`)); strings.EqualFold(filepath.Base(path), name) {
				return path, nil
			}
		}
	}
	hint := "install it, or give its full path"
	if strings.Contains(program, " ") {
		hint = "give each argument as its own item of the list"
	}
	return "", fault.New(fault.Unavailable, hint, "no program %q is installed", program)
}

// commandLine returns the program's path and the one string that Windows hands it.
func commandLine(argv []string) (path, line string, err error) {
	if err := launch.CheckCommand(argv); err != nil {
		return "", "", err
	}
	if path, err = lookPath(argv[0]); err != nil {
		return "", "", err
	}
	line = win.ComposeCommandLine(append([]string{path}, argv[1:]...))
	switch name, last := strings.ToLower(filepath.Base(path)), len(argv)-1; {
	case name == "cmd.exe" && last > 1 && slices.Contains([]string{"/c", "/k"}, strings.ToLower(argv[last-1])):
		// cmd knows no escaped quote. After /s it drops the outer two and reads the rest as it is.
		line = win.ComposeCommandLine(slices.Concat([]string{path}, argv[1:last-1], []string{"/s", argv[last-1]})) + ` "` + argv[last] + `"`
	case !strings.HasSuffix(name, ".exe") && !strings.HasSuffix(name, ".com") && strings.ContainsAny(strings.Join(argv[1:], ""), "\"%!^&|<>()\r\n"):
		return "", "", fault.New(fault.InvalidArgument, `leave out " % ! ^ & | < > ( and )`, "a batch file would take part of its arguments for commands")
	}
	return path, line, nil
}

func cannotStart(program string, err error) error {
	hint := "check that it is a program for this machine"
	if errors.Is(err, win.ERROR_ELEVATION_REQUIRED) {
		hint = "ask the user to start it: it needs administrator rights"
	}
	return fault.New(fault.Unavailable, hint, "cannot start %q: %w", program, err)
}

// Launch implements act.Launcher. A console program gets a console of its own.
func (l Launcher) Launch(ctx context.Context, argv []string) (act.Process, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(argv) == 1 && strings.HasPrefix(argv[0], storePrefix) {
		return launchStoreApp(ctx, strings.TrimPrefix(argv[0], storePrefix))
	}
	path, line, err := commandLine(argv)
	if err != nil {
		return nil, err
	}
	// Package exec would hand it standard streams, and a shell that reads NUL ends at once.
	environment := utf16.Encode([]rune(strings.Join(l.Env, "\x00") + "\x00\x00"))
	var started win.ProcessInformation
	if err := win.CreateProcess(wide(path), wide(line), nil, nil, false, win.CREATE_NEW_CONSOLE|win.CREATE_SUSPENDED|win.CREATE_UNICODE_ENVIRONMENT,
		&environment[0], nil, &win.StartupInfo{Cb: uint32(unsafe.Sizeof(win.StartupInfo{}))}, &started); err != nil {
		return nil, cannotStart(argv[0], err)
	}
	defer release(started.Thread)
	p := follow(started.Process, started.ProcessId)
	if p.job, err = win.CreateJobObject(nil, nil); err == nil {
		runtime.AddCleanup(p, release, p.job)
		_ = win.AssignProcessToJobObject(p.job, started.Process) // then it owns only itself
	}
	_, err = win.ResumeThread(started.Thread)
	return p, err
}

// A process is a program, and through its job all that it started.
type process struct {
	pid      uint32
	job      win.Handle
	done     chan struct{}
	exitCode uint32
}

// follow takes over the handle.
func follow(h win.Handle, pid uint32) *process {
	p := &process{pid: pid, done: make(chan struct{})}
	runtime.AddCleanup(p, release, h) // while it is open, the id names no other process
	go func() {
		defer close(p.done)
		_, _ = win.WaitForSingleObject(h, win.INFINITE) // neither can fail for an open handle
		_ = win.GetExitCodeProcess(h, &p.exitCode)
	}()
	return p
}

func (p *process) PID() int              { return int(p.pid) }
func (p *process) Done() <-chan struct{} { return p.done }
func (p *process) ExitCode() int         { return int(p.exitCode) }

// Stderr is empty: that goes to the program's console.
func (p *process) Stderr() string { return "" }

func (p *process) Owns(pid int) bool {
	if pid == p.PID() || p.job == 0 {
		return pid == p.PID()
	}
	other, err := win.OpenProcess(win.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
	if err != nil {
		return false
	}
	defer release(other)
	defer runtime.KeepAlive(p)
	var inside int32
	call(isProcessInJob, uintptr(other), uintptr(p.job), uintptr(unsafe.Pointer(&inside)))
	return inside != 0
}

// mortalJob returns a job whose processes end when it is closed, or this process ends.
func mortalJob() (win.Handle, error) {
	job, err := win.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits win.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = win.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err = win.SetInformationJobObject(job, win.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		release(job)
	}
	return job, err
}

// Run implements act.Commander. What the command started ends with it.
func (l Launcher) Run(ctx context.Context, argv []string, dir string) (act.Output, error) {
	path, line, err := commandLine(argv)
	if err != nil {
		return act.Output{}, err
	}
	job, err := mortalJob()
	if err != nil {
		return act.Output{}, cannotStart(argv[0], err)
	}
	defer release(job)
	var kept launch.Outputs
	cmd := exec.CommandContext(ctx, path)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, append([]string{}, l.Env...), &kept.Stdout, &kept.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: line, CreationFlags: win.CREATE_NO_WINDOW}
	cmd.WaitDelay = 50 * time.Millisecond // for a child that keeps the outputs open
	if err := cmd.Start(); err != nil {
		return act.Output{}, cannotStart(argv[0], err)
	}
	_ = cmd.Process.WithHandle(func(h uintptr) { _ = win.AssignProcessToJobObject(job, win.Handle(h)) }) // it may have ended
	_ = cmd.Wait()                                                                                       // the state below says it all
	out := kept.Output(cmd.ProcessState.ExitCode())
	out.Stdout, out.Stderr = fromConsole(out.Stdout, out.Truncated), fromConsole(out.Stderr, out.Truncated)
	if ctx.Err() != nil && out.ExitCode != 0 {
		failure := fault.From(ctx.Err())
		failure.InputSent = true
		return out, failure
	}
	return out, nil
}

// fromConsole decodes a command's output. Newer programs write UTF-8, and cmd and its kin the console's code page.
func fromConsole(output string, cut bool) string {
	whole := output
	if cut { // perhaps within a character
		whole = strings.TrimRightFunc(output, func(r rune) bool { return r == utf8.RuneError })
	}
	if utf8.ValidString(whole) {
		return output
	}
	const consolePage = 1 // CP_OEMCP
	units := make([]uint16, len(output))
	count, err := win.MultiByteToWideChar(consolePage, 0, unsafe.StringData(output), int32(len(output)), &units[0], int32(len(units)))
	if err != nil {
		return output
	}
	return string(utf16.Decode(units[:count]))
}
