package x11

import (
	"net"

	"github.com/jezek/xgb/shm"
	"golang.org/x/sys/unix"
)

// shareMemory hands the server a file to draw images into. A System V segment
// would be simpler, but across containers its number can name another's memory.
func (c *Client) shareMemory(size int) (*sharedMemory, bool) {
	local, ok := c.socket.Conn.(*net.UnixConn)
	if !ok {
		return nil, false
	}
	segment, err := shm.NewSegId(c.conn)
	if err != nil {
		return nil, false
	}
	fd, err := unix.MemfdCreate("saccade-x11-frame", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, false
	}
	defer unix.Close(fd)
	if unix.Ftruncate(fd, int64(size)) != nil {
		return nil, false
	}
	bytes, err := unix.Mmap(fd, 0, size, unix.PROT_READ, unix.MAP_SHARED)
	if err != nil {
		return nil, false
	}
	memory := &sharedMemory{segment: segment, bytes: bytes}
	// The server keeps a file that it receives until a request takes it.
	c.socket.send = func(request []byte) (int, error) {
		n, _, err := local.WriteMsgUnix(request, unix.UnixRights(fd), nil)
		return n, err
	}
	if shm.AttachFdChecked(c.conn, segment, false).Check() != nil {
		memory.unmap()
		return nil, false
	}
	return memory, true
}

func (m *sharedMemory) unmap() {
	if m != nil {
		_ = unix.Munmap(m.bytes) // fails only for what is not mapped
	}
}
