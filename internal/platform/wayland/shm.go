//go:build linux

package wayland

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"

	"saccade/internal/platform/wayland/wire"
)

// maxBufferBytes is four times an 8K screen.
const maxBufferBytes = 512 << 20

// A bufferShape describes pixels in shared memory.
type bufferShape struct {
	format                uint32
	width, height, stride int
}

// A buffer is memory shared with the compositor.
type buffer struct {
	bufferShape
	handle *wire.Buffer
	data   []byte
}

func memoryFile(size int) (*os.File, error) {
	fd, err := unix.MemfdCreate("saccade", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, fmt.Errorf("create shared memory: %w", err)
	}
	file := os.NewFile(uintptr(fd), "shared memory")
	if err := file.Truncate(int64(size)); err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

// newBuffer must be called with the connection locked.
func (c *Client) newBuffer(shape bufferShape) (*buffer, error) {
	if shape.width <= 0 || shape.height <= 0 || shape.stride < shape.width || shape.stride > maxBufferBytes/shape.height {
		return nil, fmt.Errorf("cannot hold %dx%d pixels: the limit is %d MiB", shape.width, shape.height, maxBufferBytes>>20)
	}
	size := shape.stride * shape.height
	file, err := memoryFile(size)
	if err != nil {
		return nil, err
	}
	data, err := unix.Mmap(int(file.Fd()), 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		file.Close()
		return nil, fmt.Errorf("map shared memory: %w", err)
	}
	pool := c.shm.CreatePool(file, int32(size))
	defer pool.Destroy()
	handle := pool.CreateBuffer(0, int32(shape.width), int32(shape.height), int32(shape.stride), shape.format)
	return &buffer{shape, handle, data}, nil
}

// reshape replaces *slot unless it has that shape. The connection must be locked.
func (c *Client) reshape(slot **buffer, shape bufferShape) (err error) {
	if *slot == nil || (*slot).bufferShape != shape {
		(*slot).destroy()
		*slot, err = c.newBuffer(shape)
	}
	return err
}

// destroy must be called with the connection locked or closed.
func (b *buffer) destroy() {
	if b != nil {
		b.handle.Destroy()
		b.unmap()
	}
}

// unmap gives up our view of the memory. The compositor keeps its own.
func (b *buffer) unmap() {
	_ = unix.Munmap(b.data)
	b.data = nil
}
