//go:build linux

// Package procfs reads the state and ancestry of processes.
package procfs

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"syscall"
)

// Stat is part of /proc/PID/stat.
type Stat struct {
	// State is that of the main thread: R running, S sleeping, D in
	// uninterruptible wait, T or t stopped, Z ended.
	State  rune
	Parent int
	// Ending is set from the moment that the thread starts to exit, which is
	// well before its process closes its connections.
	Ending bool
}

// exitingFlag is the kernel's PF_EXITING.
const exitingFlag = 0x4

// ReadStat returns the state of pid now.
func ReadStat(pid int) (Stat, error) {
	// The process-wide file sums over all threads, which this one need not.
	line, err := os.ReadFile(fmt.Sprintf("/proc/%d/task/%d/stat", pid, pid))
	if err != nil {
		return Stat{}, err
	}
	// The name before these fields may hold spaces and parentheses.
	fields := line[bytes.LastIndexByte(line, ')')+1:]
	var s Stat
	var skipped, flags int64
	_, err = fmt.Sscanf(string(fields), " %c %d %d %d %d %d %d", &s.State, &s.Parent, &skipped, &skipped, &skipped, &skipped, &flags)
	s.Ending = flags&exitingFlag != 0
	return s, err
}

var sleeping = regexp.MustCompile(`(?ms)^State:\s+S.*^voluntary_ctxt_switches:\s+(\d+)`)

// Nap identifies the sleep that pid's main thread is in, or is "" while it is not asleep.
func Nap(pid int) string {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%d/status", pid, pid)) // it may just have ended
	if found := sleeping.FindSubmatch(status); found != nil {
		return string(found[1])
	}
	return ""
}

// Name returns the first 15 bytes of the name of pid's program, or "".
func Name(pid int) string {
	// It is asked of every process, and os.ReadFile makes three times the system calls.
	fd, err := syscall.Open("/proc/"+strconv.Itoa(pid)+"/comm", syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	var name [16]byte
	n, _ := syscall.Read(fd, name[:]) // it may just have ended
	_ = syscall.Close(fd)
	return string(bytes.TrimSuffix(name[:max(n, 0)], []byte("\n")))
}

// PIDs lists all processes.
func PIDs() []int { return numbersIn("/proc") }

// Threads lists those of pid. ReadStat takes their ids too.
func Threads(pid int) []int { return numbersIn(fmt.Sprintf("/proc/%d/task", pid)) }

func numbersIn(dir string) []int {
	entries, _ := os.ReadDir(dir)
	var pids []int
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}

// Descends reports whether pid is a child, grandchild, ... of ancestor.
func Descends(pid, ancestor int) bool {
	for pid > 1 {
		s, err := ReadStat(pid)
		if err != nil {
			return false
		}
		if pid = s.Parent; pid == ancestor {
			return true
		}
	}
	return false
}

// Descendants lists the children, grandchildren, ... of ancestor.
func Descendants(ancestor int) []int {
	children := map[int][]int{}
	for _, pid := range PIDs() {
		if s, err := ReadStat(pid); err == nil {
			children[s.Parent] = append(children[s.Parent], pid)
		}
	}
	found := children[ancestor]
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i]]...)
	}
	return found
}

// Childless reports whether pid surely has no children. That takes a few reads,
// where Descendants reads every process.
func Childless(pid int) bool {
	threads, err := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	for _, thread := range threads {
		// A kernel may lack this file.
		if children, err := os.ReadFile(fmt.Sprintf("/proc/%d/task/%s/children", pid, thread.Name())); err != nil || len(children) > 0 {
			return false
		}
	}
	return err == nil
}
