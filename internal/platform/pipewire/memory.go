//go:build linux

package pipewire

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// A pool holds the memory that the daemon shares, by id.
type pool map[uint32][]byte

// An area is part of a pool's memory. It is looked up at each use, because the
// daemon may take the memory back first.
type area struct{ memory, offset, size uint32 }

func (r *reader) area() area { return area{r.word(), r.word(), r.word()} }

// add maps the file and closes it. Memory that cannot be mapped is left out.
func (p pool) add(id uint32, fd int) {
	defer closeAll(fd)
	p.remove(id)
	var stat unix.Stat_t
	if unix.Fstat(fd, &stat) != nil {
		return
	}
	for _, access := range []int{unix.PROT_READ | unix.PROT_WRITE, unix.PROT_READ} {
		if data, err := unix.Mmap(fd, 0, int(stat.Size), access, unix.MAP_SHARED); err == nil {
			p[id] = data
			return
		}
	}
}

func (p pool) remove(id uint32) {
	if data := p[id]; data != nil {
		_ = unix.Munmap(data)
		delete(p, id)
	}
}

// bytes returns nil unless all of a is there.
func (p pool) bytes(a area) []byte {
	data, end := p[a.memory], uint64(a.offset)+uint64(a.size)
	if end > uint64(len(data)) {
		return nil
	}
	return data[a.offset:end]
}

// view returns the start of a as a T, or nil.
func view[T any](p pool, a area) *T {
	var zero T
	data := p.bytes(a)
	if uintptr(len(data)) < unsafe.Sizeof(zero) || uintptr(a.offset)%unsafe.Alignof(zero) != 0 {
		return nil
	}
	return (*T)(unsafe.Pointer(&data[0]))
}
