//go:build linux

package launch

import (
	"context"
	"os/exec"
	"runtime"
	"syscall"
	"time"

	"saccade/act"
	"saccade/internal/fault"
)

// Run implements act.Commander. The command's process group ends with it.
func (l *Launcher) Run(ctx context.Context, argv []string, dir string) (act.Output, error) {
	if err := CheckCommand(argv); err != nil {
		return act.Output{}, err
	}
	path, err := l.lookPath(argv[0])
	if err != nil {
		return act.Output{}, err
	}
	var kept Outputs
	cmd := exec.CommandContext(ctx, path, argv[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, append([]string{}, l.session.Env...), &kept.Stdout, &kept.Stderr
	// A session of its own has no terminal to ask for a password on.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = 50 * time.Millisecond // for a child that keeps the outputs open

	// Pdeathsig follows the thread that forked.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := cmd.Start(); err != nil {
		return act.Output{}, fault.New(fault.Unavailable, "check the program and the folder", "cannot start %q: %w", argv[0], err)
	}
	_ = cmd.Wait()   // the state below says it all
	_ = cmd.Cancel() // fails if nothing is left

	out := kept.Output(cmd.ProcessState.ExitCode())
	if status := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		out.ExitCode = 128 + int(status.Signal())
		if ctx.Err() != nil {
			failure := fault.From(ctx.Err())
			failure.InputSent = true
			return out, failure
		}
	}
	return out, nil
}
