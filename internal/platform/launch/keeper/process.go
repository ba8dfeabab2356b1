//go:build linux

package keeper

import (
	"strings"
	"sync"
)

// tailSize is how many bytes of standard error are kept.
const tailSize = 4096

// A Process is a program that a keeper started.
type Process struct {
	pid          int
	announcement chan string
	done         chan struct{}

	mu    sync.Mutex
	tail  []byte
	ended bool
	code  int
}

func newProcess(pid int) *Process {
	return &Process{pid: pid, announcement: make(chan string, 1), done: make(chan struct{})}
}

func (p *Process) take(r report) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case r.Kind == announced:
		p.announcement <- string(r.Data)
	case r.Kind == wrote:
		p.tail = append(p.tail, r.Data...)
		p.tail = p.tail[max(0, len(p.tail)-tailSize):]
	case r.Kind == exited && !p.ended:
		p.ended, p.code = true, r.Code
		close(p.done)
	}
}

// PID returns the process id.
func (p *Process) PID() int { return p.pid }

// Announcement delivers the first line of output of a Command that Announces.
func (p *Process) Announcement() <-chan string { return p.announcement }

// Done is closed when the process has ended.
func (p *Process) Done() <-chan struct{} { return p.done }

// ExitCode is valid once Done is closed. A signal gives 128 plus its number.
func (p *Process) ExitCode() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.code
}

// Stderr returns the last few kilobytes written to standard error.
func (p *Process) Stderr() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.ToValidUTF8(string(p.tail), "\uFFFD")
}
