//go:build linux

package uinput

import (
	"context"
	_ "embed" // for the udev rule
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/sys/unix"

	"saccade/internal/delay"
	"saccade/internal/fault"
)

//go:embed 70-saccade-uinput.rules
var rule string

// Setup is the shell command that lets the user make input devices, from the
// next login on. Unlike the group "input", its group cannot read the keyboard.
var Setup = `sudo groupadd -f -r saccade-input && sudo usermod -aG saccade-input "$USER" && ` +
	`echo '` + strings.TrimSpace(rule) + `' | sudo tee /etc/udev/rules.d/70-saccade-uinput.rules && ` +
	`sudo udevadm control --reload && sudo modprobe uinput && sudo udevadm trigger --name-match=uinput`

const (
	// openPatience is how long the display server gets to open a new device.
	openPatience = 5 * time.Second
	// bindingTime is what it and its applications then get to make ready for it.
	bindingTime = 300 * time.Millisecond
)

// A Server is the display server that the input is meant for.
type Server struct {
	PID int
	// Sync returns when it has answered a round trip.
	Sync func(context.Context) error
	// Around runs plug, which adds a device. Some compositors move the focus then.
	Around func(ctx context.Context, plug func() error) error
}

// A Seat holds the devices, each of which is made on its first use.
type Seat struct {
	server Server

	mu      sync.Mutex
	devices map[string]*device // by the name of its blueprint
}

// Open checks that devices can be made. It makes none.
func Open(server Server) (*Seat, error) {
	fd, err := openControl()
	if err != nil {
		return nil, fault.New(fault.Unavailable, "run this, and log in again: "+Setup, "cannot open %s: %w", controlPath, err)
	}
	if server.PID == 0 {
		err = fault.New(fault.Unavailable, "run saccade outside its container", "uinput might reach another desktop, as the display server's process cannot be seen")
	}
	return &Seat{server: server, devices: map[string]*device{}}, errors.Join(err, unix.Close(fd))
}

// Close removes the devices.
func (s *Seat) Close() (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, d := range s.devices {
		err = errors.Join(err, unix.Close(d.fd))
	}
	clear(s.devices)
	return err
}

// device must be called with the Seat locked.
func (s *Seat) device(ctx context.Context, b blueprint) (*device, error) {
	if d := s.devices[b.name]; d != nil {
		return d, nil
	}
	err := s.server.Around(ctx, func() error {
		d, err := create(b)
		if err != nil {
			return fault.New(fault.Unavailable, "run saccade doctor", "cannot make a %s: %w", b.name, err)
		}
		s.devices[b.name] = d
		for giveUp := time.Now().Add(openPatience); err == nil && time.Now().Before(giveUp); err = delay.For(ctx, 20*time.Millisecond) {
			if holds, _ := s.holds(d); holds {
				break
			}
		}
		return errors.Join(delay.For(ctx, bindingTime), s.server.Sync(ctx))
	})
	return s.devices[b.name], err
}

// holds reports whether the server has d open, and whether that can be known.
// A process of another user, or with capabilities, hides its files.
func (s *Seat) holds(d *device) (holds, known bool) {
	if target, _ := os.Readlink(d.reader); target == d.node {
		return true, true
	}
	dir := fmt.Sprintf("/proc/%d/fd", s.server.PID)
	links, err := os.ReadDir(dir)
	for _, link := range links {
		var target string
		d.reader = filepath.Join(dir, link.Name())
		if target, err = os.Readlink(d.reader); target == d.node {
			return true, true
		}
	}
	return false, !errors.Is(err, fs.ErrPermission)
}

// press sends a report if it will reach the server, and no other desktop.
func (s *Seat) press(ctx context.Context, b blueprint, events ...event) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	d, err := s.device(ctx, b)
	if err != nil {
		return err
	}
	if holds, known := s.holds(d); known && !holds {
		return fault.New(fault.Unavailable, "use a desktop that is on this machine's own screen now",
			"the display server does not read the uinput %s: it is nested, headless or on another virtual terminal", b.name)
	}
	return s.deliver(ctx, d, events)
}

// release sends a report that only lets go, whoever reads it.
func (s *Seat) release(ctx context.Context, b blueprint, events ...event) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if d := s.devices[b.name]; d != nil {
		return s.deliver(ctx, d, events)
	}
	return nil
}

// deliver waits for the server, as the kernel drops reports once a few dozen are unread.
func (s *Seat) deliver(ctx context.Context, d *device, events []event) error {
	if err := d.send(events...); err != nil {
		return fault.New(fault.Unavailable, "run saccade doctor", "cannot write to %s: %w", controlPath, err)
	}
	return s.server.Sync(ctx)
}
