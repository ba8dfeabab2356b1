package x11

import (
	"net"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"saccade/internal/desktest"
	"saccade/internal/fault"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestHungThenDeadServerGivesErrors(t *testing.T) {
	t.Parallel()
	c := must(connect(t.Context(), desktest.Start(t, desktest.X11).Session(), 2*time.Second))
	defer c.Close()
	capturer, windows := must(c.Capturer()), must(c.Windows())
	desktest.Eventually(t, "an unchanged frame", func() bool { return must(capturer.Capture(t.Context()))[0].Unchanged })
	var server int
	err := must(c.socket.Conn.(*net.UnixConn).SyscallConn()).Control(func(fd uintptr) {
		server = int(must(unix.GetsockoptUcred(int(fd), unix.SOL_SOCKET, unix.SO_PEERCRED)).Pid)
	})
	if err != nil || server <= 1 {
		t.Fatalf("the server's pid is %d: %v", server, err)
	}
	for _, signal := range []unix.Signal{unix.SIGSTOP, unix.SIGKILL} {
		if err := unix.Kill(server, signal); err != nil {
			t.Fatal(err)
		}
		desktest.Eventually(t, "capture to fail", func() bool {
			_, err := capturer.Capture(t.Context())
			return fault.Is(err, fault.Unavailable)
		})
		if _, err := windows.Windows(t.Context()); !fault.Is(err, fault.Unavailable) {
			t.Errorf("after %v, Windows gave %v", signal, err)
		}
	}
}

func TestPingIsAnswered(t *testing.T) {
	t.Parallel()
	d := desktest.Start(t, desktest.X11)
	d.Fixture(t, desktest.GTK3)
	c := must(Connect(t.Context(), d.Session()))
	defer c.Close()
	windows := must(c.Windows())
	if err := windows.Ping(t.Context(), must(windows.Windows(t.Context()))[0]); err != nil {
		t.Error(err)
	}
}
