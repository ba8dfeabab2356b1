//go:build linux

package uinput

import (
	"encoding/binary"
	"errors"
	"fmt"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/unix"
)

const controlPath = "/dev/uinput"

// From linux/uinput.h, as encoded on x86, Arm and RISC-V.
const (
	createDevice = 0x5501
	setUpDevice  = 0x405c5503
	setUpAxis    = 0x401c5504
	setTypeBit   = 0x40045564
	setPropBit   = 0x4004556e
	getSysName   = 0x8040552c // into 64 bytes
)

// setCodeBit holds, by event type, the request that declares a code.
var setCodeBit = map[uint16]uint{unix.EV_KEY: 0x40045565, unix.EV_REL: 0x40045566, unix.EV_ABS: 0x40045567, unix.EV_LED: 0x40045569}

// An axis is struct uinput_abs_setup. Resolution is in units a millimetre.
type axis struct {
	Code, _                                 uint16
	Value, Min, Max, Fuzz, Flat, Resolution int32
}

// A blueprint is what a device can do.
type blueprint struct {
	name       string
	codes      map[uint16][]uint16 // by event type
	axes       []axis
	properties []int
}

// An event is struct input_event. The kernel fills in the time.
type event struct {
	_          unix.Timeval
	Type, Code uint16
	Value      int32
}

func keyEvent(code uint16, down bool) event {
	e := event{Type: unix.EV_KEY, Code: code}
	if down {
		e.Value = 1
	}
	return e
}

func axisEvent(code uint16, value int) event {
	return event{Type: unix.EV_ABS, Code: code, Value: int32(value)}
}

// A device is made by create, and goes, with all that it holds down, when fd is closed.
type device struct {
	fd   int
	node string // such as /dev/input/event7
	// reader is the link in /proc by which the display server was last seen to hold node.
	reader string
}

func openControl() (int, error) {
	return unix.Open(controlPath, unix.O_RDWR|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
}

func create(b blueprint) (*device, error) {
	fd, err := openControl()
	if err != nil {
		return nil, err
	}
	d := &device{fd: fd}
	if err := d.build(b); err != nil {
		return nil, errors.Join(err, unix.Close(fd))
	}
	return d, nil
}

func (d *device) build(b blueprint) (err error) {
	set := func(request uint, value int) { err = errors.Join(err, unix.IoctlSetInt(d.fd, request, value)) }
	pass := func(request uintptr, value unsafe.Pointer) {
		if _, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(d.fd), request, uintptr(value)); errno != 0 {
			err = errors.Join(err, errno)
		}
	}
	for kind, codes := range b.codes {
		set(setTypeBit, int(kind))
		for _, code := range codes {
			set(setCodeBit[kind], int(code))
		}
	}
	for _, a := range b.axes {
		set(setTypeBit, unix.EV_ABS)
		pass(setUpAxis, unsafe.Pointer(&a))
	}
	for _, property := range b.properties {
		set(setPropBit, property)
	}
	setup := struct {
		bus, _, _, _ uint16
		name         [80]byte
		_            uint32
	}{bus: unix.BUS_VIRTUAL}
	copy(setup.name[:], "saccade "+b.name)
	pass(setUpDevice, unsafe.Pointer(&setup))
	set(createDevice, 0)
	var name [64]byte
	pass(getSysName, unsafe.Pointer(&name))
	nodes, _ := filepath.Glob("/sys/devices/virtual/input/" + unix.ByteSliceToString(name[:]) + "/event*")
	if len(nodes) == 0 {
		return errors.Join(err, fmt.Errorf("the kernel made no event device for the %s", b.name))
	}
	d.node = "/dev/input/" + filepath.Base(nodes[0])
	return err
}

// send delivers the events as one report.
func (d *device) send(events ...event) error {
	report, err := binary.Append(nil, binary.NativeEndian, append(events, event{Type: unix.EV_SYN}))
	if err == nil {
		_, err = unix.Write(d.fd, report)
	}
	return err
}

// received returns what has been written to the device, such as changes of its lights.
func (d *device) received() []event {
	const kept = 16 // by the kernel
	events, raw := make([]event, kept), make([]byte, kept*binary.Size(event{}))
	n, _ := unix.Read(d.fd, raw) // fails if there is nothing
	events = events[:max(n, 0)/binary.Size(event{})]
	_, _ = binary.Decode(raw, binary.NativeEndian, events)
	return events
}
