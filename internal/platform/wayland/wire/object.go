//go:build linux

package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
)

const (
	headerSize    = 8
	maxMessage    = 4096 // libwayland's limit
	firstServerID = 0xff000000
	fixedOne      = 256
)

var order = binary.NativeEndian

// An Object is the client's side of a protocol object.
type Object interface {
	Interface() string
	base() *proxy
	dispatch(opcode uint16, d *decoder)
}

type proxy struct {
	// Version is the version of the interface that was agreed on.
	Version uint32

	conn      *Conn
	id        uint32
	destroyed bool
}

// ID is how events refer to the object.
func (p *proxy) ID() uint32 { return p.id }

func (p *proxy) base() *proxy { return p }

func (*proxy) dispatch(uint16, *decoder) {}

// forget silences the object. One of ours stays registered until the
// compositor frees its id, because events in flight may carry files.
func (p *proxy) forget() {
	p.destroyed = true
	if p.id >= firstServerID {
		delete(p.conn.objects, p.id)
	}
}

func idOf[T any, P interface {
	*T
	Object
}](o P) uint32 {
	if o == nil {
		return 0
	}
	return o.base().id
}

// Bind makes o stand for the global called name.
func (r *Registry) Bind(name, version uint32, o Object) {
	r.conn.adopt(o, version)
	r.request(0, name, o.Interface(), version, o.base().id)
}

// request queues a message. It takes over any file, and closes it once sent.
func (p *proxy) request(opcode uint16, args ...any) {
	c := p.conn
	start := len(c.out)
	out := append(c.out, make([]byte, headerSize)...)
	for _, arg := range args {
		switch v := arg.(type) {
		case uint32:
			out = order.AppendUint32(out, v)
		case int32:
			out = order.AppendUint32(out, uint32(v))
		case float64:
			out = order.AppendUint32(out, uint32(int32(math.Round(v*fixedOne))))
		case string:
			out = append(order.AppendUint32(out, uint32(len(v)+1)), v...)
			out = append(out, make([]byte, padded(len(v)+1)-len(v))...)
		case *os.File:
			c.outFiles = append(c.outFiles, v)
		default:
			c.fail(fmt.Errorf("cannot encode a %T", arg))
		}
	}
	size := len(out) - start
	if size > maxMessage {
		c.fail(fmt.Errorf("a request of %d bytes is too long", size))
	}
	order.PutUint32(out[start:], p.id)
	order.PutUint32(out[start+4:], uint32(size)<<16|uint32(opcode))
	c.out = out
}

func padded(n int) int { return (n + 3) &^ 3 }

var errMalformed = errors.New("the compositor sent a malformed event")

// A decoder reads the arguments of one event. Past the end it gives zeros.
type decoder struct {
	conn      *Conn
	body      []byte
	malformed bool
	unclaimed []*os.File
}

// deliver reports whether the event should reach its handler, which then owns its files.
func (d *decoder) deliver(p *proxy) bool {
	if d.malformed || p.destroyed {
		return false
	}
	d.unclaimed = nil
	return true
}

func (d *decoder) uint() uint32 {
	if len(d.body) < 4 {
		d.malformed = true
		return 0
	}
	v := order.Uint32(d.body)
	d.body = d.body[4:]
	return v
}

func (d *decoder) int() int32 { return int32(d.uint()) }

func (d *decoder) array() []byte {
	size := d.uint()
	if size > math.MaxUint16 || padded(int(size)) > len(d.body) {
		d.malformed = true
		return nil
	}
	data := d.body[:size]
	d.body = d.body[padded(int(size)):]
	return data
}

func (d *decoder) string() string { return strings.TrimSuffix(string(d.array()), "\x00") }

func (d *decoder) fd() *os.File {
	c := d.conn
	if len(c.inFiles) == 0 {
		d.malformed = true
		return nil
	}
	file := c.inFiles[0]
	c.inFiles = c.inFiles[1:]
	d.unclaimed = append(d.unclaimed, file)
	return file
}

func closeAll(files []*os.File) {
	for _, file := range files {
		file.Close()
	}
}
