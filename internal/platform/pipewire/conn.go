//go:build linux

package pipewire

import (
	"errors"
	"fmt"
	"io"
	"net"
	"time"

	"golang.org/x/sys/unix"
)

const (
	headerSize    = 16
	maxFiles      = 253 // the kernel's limit for one message
	maxMessage    = 1 << 20
	writePatience = 5 * time.Second
)

// A conn carries messages, and the files that go with them.
type conn struct {
	socket   *net.UnixConn
	sequence uint32
	unread   []byte
	files    []int
}

// A message is an event of one object.
type message struct {
	object, opcode uint32
	args           reader
	files          []int
}

func (c *conn) send(object, opcode uint32, args ...pod) error {
	body := structure(args...).appendTo(nil)
	c.sequence++
	_ = c.socket.SetWriteDeadline(time.Now().Add(writePatience))
	_, err := c.socket.Write(append(words(object, opcode<<24|uint32(len(body)), c.sequence, 0), body...))
	return err
}

// receive waits for a message. The caller must close it.
func (c *conn) receive() (*message, error) {
	if err := c.fill(headerSize); err != nil {
		return nil, err
	}
	head := pod{body: c.unread}
	size, count := int(head.word(1)&0xffffff), int(head.word(3))
	if size > maxMessage {
		return nil, fmt.Errorf("a message of %d bytes is too long", size)
	}
	if err := c.fill(headerSize + size); err != nil {
		return nil, err
	}
	if count > len(c.files) {
		return nil, errors.New("a message lacks its files")
	}
	payload := reader{c.unread[headerSize : headerSize+size]}
	m := &message{object: head.word(0), opcode: head.word(1) >> 24, args: reader{payload.next().body}, files: c.files[:count]}
	c.unread, c.files = c.unread[headerSize+size:], c.files[count:]
	return m, nil
}

func (c *conn) fill(size int) error {
	for len(c.unread) < size {
		data, control := make([]byte, 16<<10), make([]byte, unix.CmsgSpace(4*maxFiles))
		n, controlSize, _, _, err := c.socket.ReadMsgUnix(data, control)
		if errors.Is(err, io.EOF) || errors.Is(err, unix.ECONNRESET) {
			return ErrHungUp
		} else if err != nil {
			return err
		}
		c.unread = append(c.unread, data[:n]...)
		rights, _ := unix.ParseSocketControlMessage(control[:controlSize])
		for _, right := range rights {
			fds, _ := unix.ParseUnixRights(&right)
			c.files = append(c.files, fds...)
		}
	}
	return nil
}

// file takes over the file that the next argument names, or returns -1.
func (m *message) file() int {
	i := m.args.word()
	if int64(i) >= int64(len(m.files)) {
		return -1
	}
	fd := m.files[i]
	m.files[i] = -1
	return fd
}

func closeAll(fds ...int) {
	for _, fd := range fds {
		if fd >= 0 {
			unix.Close(fd)
		}
	}
}
