//go:build linux

package wayland

import (
	"context"
	"encoding/binary"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"saccade/internal/fault"
)

const (
	// batch is how many events go out between looks at the backlog.
	batch = 16
	// maxBacklog is in bytes as the kernel counts them: about 60 keystrokes, a quarter of a socket.
	maxBacklog = 48 << 10
	// batchPause follows each batch, and blindPause does where backlogs cannot be seen.
	batchPause = 4 * time.Millisecond
	blindPause = 40 * time.Millisecond
	// drainPatience is how long an application may leave its input unread.
	drainPatience = 10 * time.Second
)

// A flow paces a long run of events. The compositor disconnects an application
// that falls a few hundred events behind, and Wayland has no way to ask how far
// behind one is, so this asks the kernel about the compositor's sockets.
type flow struct {
	socket string
	sent   int
	start  map[uint32]uint32
}

func newFlow(c *Client) *flow { return &flow{socket: c.socket} }

// wait returns when there is room for another event.
func (f *flow) wait(ctx context.Context) error {
	if f.sent++; f.sent%batch != 0 {
		return nil
	}
	if f.sent == batch {
		f.start = backlogs(f.socket)
	}
	pause := batchPause
	if len(f.start) == 0 {
		pause = blindPause
	}
	for giveUp := time.Now().Add(drainPatience); time.Now().Before(giveUp); {
		if err := sleepUntil(ctx, time.Now().Add(pause)); err != nil || !f.congested() {
			return err
		}
	}
	return fault.New(fault.Timeout, "wait for the application, then send the rest", "the application has read no input for %v", drainPatience)
}

// congested ignores backlogs that have not grown: those of frozen bystanders.
func (f *flow) congested() bool {
	for socket, unread := range backlogs(f.socket) {
		if unread > maxBacklog && unread > f.start[socket] {
			return true
		}
	}
	return false
}

// From linux/unix_diag.h.
const (
	showNameAndQueues = 0x01 | 0x10
	established       = 1 << 1
	nameAttribute     = 0
	queuesAttribute   = 4
	diagHeaderSize    = 16
)

// backlogs returns, by inode, how much is unread on each connection accepted at
// path. It is empty if the kernel will not say, or they are in another namespace.
func backlogs(path string) map[uint32]uint32 {
	unread := map[uint32]uint32{}
	path, _ = filepath.EvalSymlinks(path)
	fd, err := unix.Socket(unix.AF_NETLINK, unix.SOCK_RAW|unix.SOCK_CLOEXEC, unix.NETLINK_SOCK_DIAG)
	if err != nil {
		return nil
	}
	defer unix.Close(fd)
	var request struct {
		Header              unix.NlMsghdr
		Family              uint8
		_                   [3]byte
		States, Inode, Show uint32
		_                   [8]byte
	}
	request.Header = unix.NlMsghdr{Len: uint32(binary.Size(request)), Type: unix.SOCK_DIAG_BY_FAMILY, Flags: unix.NLM_F_REQUEST | unix.NLM_F_DUMP}
	request.Family, request.States, request.Show = unix.AF_UNIX, established, showNameAndQueues
	encoded, _ := binary.Append(nil, binary.NativeEndian, request)
	if _, err := unix.Write(fd, encoded); err != nil {
		return nil
	}
	data := make([]byte, 32<<10)
	for {
		n, _, err := unix.Recvfrom(fd, data, unix.MSG_DONTWAIT)
		if err != nil {
			return unread
		}
		messages, _ := syscall.ParseNetlinkMessage(data[:n])
		for _, m := range messages {
			if m.Header.Type != unix.SOCK_DIAG_BY_FAMILY || len(m.Data) < diagHeaderSize {
				return unread
			}
			if name, queued := parseSocket(m.Data[diagHeaderSize:]); name != "" && name == path {
				unread[binary.NativeEndian.Uint32(m.Data[4:])] = queued
			}
		}
	}
}

func parseSocket(attributes []byte) (name string, queued uint32) {
	order := binary.NativeEndian
	for len(attributes) >= unix.SizeofNlAttr {
		size := int(order.Uint16(attributes))
		if size < unix.SizeofNlAttr || size > len(attributes) {
			break
		}
		switch kind, value := order.Uint16(attributes[2:]), attributes[unix.SizeofNlAttr:size]; {
		case kind == nameAttribute:
			name = strings.TrimRight(string(value), "\x00")
		case kind == queuesAttribute && len(value) >= 8:
			queued = order.Uint32(value[4:])
		}
		attributes = attributes[min((size+3)&^3, len(attributes)):]
	}
	return name, queued
}
