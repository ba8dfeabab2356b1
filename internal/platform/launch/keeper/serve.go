//go:build linux

package keeper

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// drainWait bounds the wait for the last output of a program that has ended.
// Its pipe stays open if a child inherited it.
const drainWait = 100 * time.Millisecond

func init() {
	if len(os.Args) == 1 && os.Args[0] == processName {
		serve()
		// Not os.Exit, whose hooks belong to the host program.
		syscall.Exit(0)
	}
}

// A server is the state of the keeper process.
type server struct {
	link    *os.File
	sending sync.Mutex
	// drained has a channel for each running program, closed at the end of its
	// standard error.
	drained    map[int]chan struct{}
	exits      sync.WaitGroup
	childEnded chan os.Signal
	// stop receives when everything is to be ended.
	stop chan os.Signal

	folder *folder // nil unless it leads or follows
	swept  []sweptFile
}

// serve runs on the main thread, as all init functions do. That matters: a
// parent-death signal is tied to the thread that forked.
func serve() {
	const linkFD = 3
	unix.CloseOnExec(linkFD)
	if unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != nil {
		return
	}
	_ = os.WriteFile("/proc/self/comm", []byte(processName), 0) // Only for ps.
	s := &server{
		link:       os.NewFile(linkFD, "owner"),
		drained:    map[int]chan struct{}{},
		childEnded: make(chan os.Signal, 1),
		stop:       make(chan os.Signal, 1),
	}
	signal.Notify(s.childEnded, unix.SIGCHLD)
	defer s.exits.Wait()
	for requests := s.requests(); s.reap() || requests != nil; {
		select {
		case <-s.childEnded:
		case <-s.stop:
			s.endAll()
			return
		case req, ok := <-requests:
			if ok {
				s.obey(req)
			} else {
				requests = nil
			}
			if !ok && s.folder != nil && s.folder.leads {
				s.endAll()
				return
			}
		}
	}
}

func (s *server) requests() <-chan request {
	requests := make(chan request)
	go func() {
		defer close(requests)
		for decoder := json.NewDecoder(s.link); ; {
			var req request
			if decoder.Decode(&req) != nil {
				return
			}
			requests <- req
		}
	}()
	return requests
}

func (s *server) send(r report) {
	s.sending.Lock()
	defer s.sending.Unlock()
	_ = json.NewEncoder(s.link).Encode(r) // The owner may be gone; the work goes on.
}

func (s *server) obey(req request) {
	var (
		answer report
		err    error
	)
	switch {
	case req.Start != nil:
		if err = s.start(*req.Start); err == nil {
			return
		}
	case req.Sweep != "":
		var info os.FileInfo
		if info, err = os.Lstat(req.Sweep); err == nil {
			s.swept = append(s.swept, sweptFile{req.Sweep, info})
		}
	case req.Lead != "":
		signal.Notify(s.stop, unix.SIGTERM, unix.SIGINT, unix.SIGHUP)
		if s.folder, err = lead(req.Lead); err == nil {
			answer.Data = []byte(s.folder.path)
		}
	case req.Follow != "":
		signal.Notify(s.stop, unix.SIGTERM, unix.SIGINT, unix.SIGHUP)
		s.folder, err = follow(req.Follow, func() { s.stop <- unix.SIGHUP })
	default:
		err = unix.EINVAL
	}
	if err != nil {
		answer.Error = err.Error()
		errors.As(err, &answer.Errno)
	}
	s.send(answer)
}

// start replies itself when it succeeds, ahead of the program's output.
func (s *server) start(c Command) error {
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer null.Close()
	stdout, stdoutEnd, err := os.Pipe()
	if err != nil {
		return err
	}
	defer stdoutEnd.Close()
	stderr, stderrEnd, err := os.Pipe()
	if err != nil {
		return err
	}
	defer stderrEnd.Close()
	files := []uintptr{null.Fd(), null.Fd(), stderrEnd.Fd()}
	if c.Announces {
		files[1] = stdoutEnd.Fd()
	}
	pid, err := syscall.ForkExec(c.Path, c.Args, &syscall.ProcAttr{Dir: c.Dir, Env: c.Env, Files: files, Sys: s.attributes(c.As)})
	if err != nil {
		stdout.Close()
		stderr.Close()
		return err
	}
	s.send(report{PID: pid})
	drained := make(chan struct{})
	s.drained[pid] = drained
	go s.forwardAnnouncement(pid, stdout)
	go func() {
		defer close(drained)
		s.forwardErrors(pid, stderr)
	}()
	return nil
}

func (s *server) attributes(as Identity) *syscall.SysProcAttr {
	// In a session of its own, a program that signals its group misses the keeper.
	attr := &syscall.SysProcAttr{Setsid: true}
	if s.folder != nil {
		attr.Pdeathsig = unix.SIGKILL
	}
	switch as {
	case MappedNobody:
		attr.Cloneflags = unix.CLONE_NEWUSER
		attr.UidMappings = []syscall.SysProcIDMap{{ContainerID: NobodyID, HostID: os.Geteuid(), Size: 1}}
		attr.GidMappings = []syscall.SysProcIDMap{{ContainerID: NobodyID, HostID: os.Getegid(), Size: 1}}
	case Nobody:
		attr.Credential = &syscall.Credential{Uid: NobodyID, Gid: NobodyID}
	}
	return attr
}

func (s *server) forwardAnnouncement(pid int, stdout *os.File) {
	defer stdout.Close()
	if line, err := bufio.NewReader(stdout).ReadString('\n'); err == nil {
		s.send(report{Kind: announced, PID: pid, Data: []byte(strings.TrimSpace(line))})
	}
	_, _ = io.Copy(io.Discard, stdout)
}

// forwardErrors reads on when the owner has gone, sparing the program a SIGPIPE.
func (s *server) forwardErrors(pid int, stderr *os.File) {
	defer stderr.Close()
	for buf := make([]byte, 16*tailSize); ; {
		n, err := stderr.Read(buf)
		if err != nil {
			return
		}
		s.send(report{Kind: wrote, PID: pid, Data: buf[max(0, n-tailSize):n]})
	}
}

// reap collects the children that have ended, and reports whether any are left.
func (s *server) reap() bool {
	for {
		var status unix.WaitStatus
		pid, err := unix.Wait4(-1, &status, unix.WNOHANG|unix.WALL, nil)
		if pid <= 0 {
			return !errors.Is(err, unix.ECHILD)
		}
		drained, started := s.drained[pid]
		if !started {
			continue
		}
		delete(s.drained, pid)
		code := status.ExitStatus()
		if status.Signaled() {
			code = 128 + int(status.Signal())
		}
		s.exits.Go(func() {
			select {
			case <-drained:
			case <-time.After(drainWait):
			}
			s.send(report{Kind: exited, PID: pid, Code: code})
		})
	}
}
