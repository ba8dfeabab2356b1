//go:build linux

package wayland_test

import (
	"encoding/binary"
	"io"
	"net"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"testing"

	"saccade/internal/platform/wayland"
)

// relayRequests copies what the client sends, with its files.
func relayRequests(to, from *net.UnixConn) {
	defer to.Close()
	data, control := make([]byte, 4096), make([]byte, 1024)
	for {
		n, controlSize, _, _, err := from.ReadMsgUnix(data, control)
		if err != nil {
			return
		}
		_, _, _ = to.WriteMsgUnix(data[:n], control[:controlSize], nil)
		messages, _ := syscall.ParseSocketControlMessage(control[:controlSize])
		for _, message := range messages {
			fds, _ := syscall.ParseUnixRights(&message)
			for _, fd := range fds {
				syscall.Close(fd)
			}
		}
	}
}

// relayEvents copies what the compositor sends. While asleep is set, it fails
// each new copy of the output with that width, as wlroots does.
func relayEvents(to io.Writer, from io.Reader, width uint32, asleep *atomic.Bool) {
	const bufferEvent, failedEvent, bufferDoneEvent = 24 << 16, 8<<16 | 3, 8<<16 | 6
	order, failed := binary.NativeEndian, uint32(0)
	for {
		var header [2]uint32
		if binary.Read(from, order, &header) != nil {
			return
		}
		body := make([]byte, header[1]>>16-8)
		_, _ = io.ReadFull(from, body)
		switch {
		case header[1] == bufferEvent && order.Uint32(body[4:]) == width && asleep.Load():
			failed, header[1], body = header[0], failedEvent, nil
		case header == [2]uint32{failed, bufferDoneEvent}:
			failed = 0
			continue
		}
		_, _ = to.Write(append(order.AppendUint32(order.AppendUint32(nil, header[0]), header[1]), body...))
	}
}

// Headless sway 1.7 cannot put an output to sleep, so a relay pretends.
func TestSleepingOutputHasNoPixels(t *testing.T) {
	t.Parallel()
	r := watch(t)
	r.command("create_output")
	dir := r.Session().Getenv("XDG_RUNTIME_DIR")
	listener := must(net.Listen("unix", filepath.Join(dir, "relay")))(t)
	defer listener.Close()
	compositor := must(net.Dial("unix", filepath.Join(dir, r.Session().Getenv("WAYLAND_DISPLAY"))))(t)
	var asleep atomic.Bool
	go func() {
		if client, err := listener.Accept(); err == nil {
			defer client.Close()
			go relayRequests(compositor.(*net.UnixConn), client.(*net.UnixConn))
			relayEvents(client, compositor, 1920, &asleep)
		}
	}()
	client := must(wayland.Connect(t.Context(), r.Session().With("WAYLAND_DISPLAY=relay")))(t)
	defer client.Close()
	r.capturer = must(client.Capturer())(t)
	for _, sleeping := range []bool{true, false, false, true, true, false} {
		woke := asleep.Swap(sleeping) && !sleeping
		frames := r.capture()
		if frames[0].Pixels == nil || (frames[1].Pixels == nil) != sleeping || (woke && frames[1].Unchanged) {
			t.Fatalf("with the second output asleep: %v, the frames have pixels: %v and %v", sleeping, frames[0].Pixels != nil, frames[1].Pixels != nil)
		}
	}
}
