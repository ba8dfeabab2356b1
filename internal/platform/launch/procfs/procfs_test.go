//go:build linux

package procfs

import (
	"os"
	"os/exec"
	"testing"

	"golang.org/x/sys/unix"
)

func TestAParentIsNotChildless(t *testing.T) {
	child := exec.Command("sleep", "60")
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	pid := child.Process.Pid
	if Childless(os.Getpid()) {
		t.Error("this process has a child")
	}
	if _, err := os.Stat("/proc/thread-self/children"); Childless(pid) != (err == nil) {
		t.Errorf("sleep has no child, which shows exactly if the kernel lists children (%v)", err)
	}
	_ = child.Process.Kill()
	_ = child.Wait()
	if Childless(pid) {
		t.Error("nothing is sure of a process that has gone")
	}
}

func TestAKilledProcessIsEnding(t *testing.T) {
	child := exec.Command("sleep", "60")
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = child.Wait() }()
	pid := child.Process.Pid
	if stat, err := ReadStat(pid); err != nil || stat.Ending || stat.Parent != os.Getpid() {
		t.Errorf("while it runs: %+v, %v", stat, err)
	}
	_ = child.Process.Kill()
	if err := unix.Waitid(unix.P_PID, pid, new(unix.Siginfo), unix.WEXITED|unix.WNOWAIT, nil); err != nil {
		t.Fatal(err)
	}
	if stat, err := ReadStat(pid); err != nil || !stat.Ending {
		t.Errorf("once killed: %+v, %v", stat, err)
	}
}
