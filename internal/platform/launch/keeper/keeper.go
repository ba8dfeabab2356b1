//go:build linux

// Package keeper runs programs under a small supervising process.
//
// A keeper is the running binary started again under another name, which this
// package's init function recognises, so it works inside any Go program. It is
// a child subreaper: whatever its programs fork stays its descendant, even
// after daemonising. Being a process of its own, it can clean up after an owner
// that was killed.
//
// A private desktop has one leading keeper, which makes the desktop's folder
// and ends everything when its owner goes. Each launched program has its own
// keeper, which follows the leader through two file locks in that folder, so a
// program may be launched from any process.
package keeper

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"

	"saccade/internal/platform/launch/procfs"
)

// processName leaves out "saccade", so that killing the server by name spares
// the process that cleans up after it.
const processName = "desktop-keeper"

// A Command is a program to start.
type Command struct {
	Path string
	Args []string // including the program's name
	Env  []string
	Dir  string
	// As hides from the program that its caller is root.
	As Identity
	// Announces keeps the first line of standard output for Process.Announcement.
	// Otherwise standard output is discarded.
	Announces bool
}

// An Identity says who a program runs as.
type Identity int

// The identities.
const (
	Caller Identity = iota
	// MappedNobody is the caller, seen as nobody in a user namespace.
	MappedNobody
	// Nobody is the real user nobody. Only root can ask for it.
	Nobody
)

// NobodyID is the user and group id of nobody.
const NobodyID = 65534

// A request holds one order. Each is answered by one reply.
type request struct {
	Lead   string   // make a folder in this one, and end everything when the owner goes
	Follow string   // end everything when the leader of this folder does
	Sweep  string   // remove this file at the end, unless it was replaced
	Start  *Command // start a program
}

type reportKind int

const (
	replied reportKind = iota
	announced
	wrote
	exited
)

// A report goes from the keeper to its owner.
type report struct {
	Kind  reportKind
	PID   int
	Data  []byte
	Code  int
	Errno syscall.Errno
	Error string
}

// A Keeper is the owner's handle on a keeper process.
type Keeper struct {
	pid     int
	link    *os.File
	calls   sync.Mutex
	replies chan reply
	gone    chan struct{}
}

type reply struct {
	report
	process *Process
}

// New starts a keeper. Unless it is told to lead or follow, it lives until it
// is released and its programs have ended, and never ends them.
func New() (*Keeper, error) {
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK, 0)
	if err != nil {
		return nil, fmt.Errorf("start a keeper: %w", err)
	}
	ours, theirs := os.NewFile(uintptr(pair[0]), "keeper"), os.NewFile(uintptr(pair[1]), "owner")
	defer theirs.Close()
	cmd := &exec.Cmd{
		Path: "/proc/self/exe",
		Args: []string{processName},
		// Its children can read its environment, so it gets only what loads it.
		Env:        []string{"LD_LIBRARY_PATH=" + os.Getenv("LD_LIBRARY_PATH")},
		ExtraFiles: []*os.File{theirs},
		// Its own session keeps it out of signals sent to the owner's group.
		SysProcAttr: &syscall.SysProcAttr{Setsid: true},
	}
	if err := cmd.Start(); err != nil {
		ours.Close()
		return nil, fmt.Errorf("start a keeper: %w", err)
	}
	k := &Keeper{pid: cmd.Process.Pid, link: ours, replies: make(chan reply, 1), gone: make(chan struct{})}
	go func() {
		k.listen()
		close(k.replies)
		_ = cmd.Wait() // Its status adds nothing to what it reported.
		ours.Close()
		close(k.gone)
	}()
	return k, nil
}

// listen hands out reports until the keeper ends.
func (k *Keeper) listen() {
	processes := map[int]*Process{}
	for reports := json.NewDecoder(k.link); ; {
		var r report
		if reports.Decode(&r) != nil {
			break
		}
		if r.Kind != replied {
			processes[r.PID].take(r)
			continue
		}
		if r.PID != 0 {
			processes[r.PID] = newProcess(r.PID)
		}
		k.replies <- reply{r, processes[r.PID]}
	}
	for _, p := range processes {
		p.take(report{Kind: exited, Code: 128 + int(unix.SIGKILL)})
	}
}

func (k *Keeper) call(req request) (reply, error) {
	k.calls.Lock()
	defer k.calls.Unlock()
	if err := json.NewEncoder(k.link).Encode(req); err != nil {
		return reply{}, fmt.Errorf("the keeper has ended: %w", err)
	}
	r, ok := <-k.replies
	switch {
	case !ok:
		return r, fmt.Errorf("the keeper has ended: %w", io.ErrUnexpectedEOF)
	case r.Errno != 0:
		return r, r.Errno
	case r.Error != "":
		return r, errors.New(r.Error)
	}
	return r, nil
}

// Lead makes a new folder in parent and returns it. When the keeper is released
// or its owner dies, it ends its own and its followers' programs and removes
// the folder.
func (k *Keeper) Lead(parent string) (string, error) {
	r, err := k.call(request{Lead: parent})
	return string(r.Data), err
}

// Follow ties the keeper's programs to the leader that made dir. It fails if
// that leader has ended.
func (k *Keeper) Follow(dir string) error {
	_, err := k.call(request{Follow: dir})
	return err
}

// Sweep has the file now at path removed at the end, if it is still there.
func (k *Keeper) Sweep(path string) error {
	_, err := k.call(request{Sweep: path})
	return err
}

// Start starts a program. A failure to execute it is a syscall.Errno.
func (k *Keeper) Start(c Command) (*Process, error) {
	r, err := k.call(request{Start: &c})
	return r.process, err
}

// Holds reports whether pid is one of the keeper's programs or comes from one.
func (k *Keeper) Holds(pid int) bool {
	select {
	case <-k.gone:
		return false
	default:
		return procfs.Descends(pid, k.pid)
	}
}

// Release tells the keeper that no more orders follow, as the owner's death
// would. Reports still arrive.
func (k *Keeper) Release() {
	if raw, err := k.link.SyscallConn(); err == nil {
		// Both fail only if the keeper has ended already.
		_ = raw.Control(func(fd uintptr) { _ = unix.Shutdown(int(fd), unix.SHUT_WR) })
	}
}

// Gone is closed when the keeper has ended.
func (k *Keeper) Gone() <-chan struct{} { return k.gone }
