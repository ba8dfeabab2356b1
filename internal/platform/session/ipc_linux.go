package session

import (
	"context"
	"net"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// withCompositorSocket points s at the control socket of the very compositor that serves its
// display. Those of sway and Hyprland get a new name at each start, and one that crashed leaves its own.
func withCompositorSocket(ctx context.Context, s Session) Session {
	dir := s.Getenv("XDG_RUNTIME_DIR")
	compositor := listenerOf(ctx, waylandSocket(s, ""))
	if compositor == nil || dir == "" {
		return s
	}
	find := func(named, pattern string) (socket string, found bool) {
		if listenerOf(ctx, named) != nil {
			return "", false
		}
		sockets, _ := filepath.Glob(filepath.Join(dir, pattern))
		for _, socket := range sockets {
			if peer := listenerOf(ctx, socket); peer != nil && peer.Pid == compositor.Pid {
				return socket, true
			}
		}
		return "", false
	}
	if socket, found := find(s.Getenv("SWAYSOCK"), "sway-ipc.*.sock"); found {
		s = s.With("SWAYSOCK=" + socket)
	}
	const signature = "HYPRLAND_INSTANCE_SIGNATURE"
	if socket, found := find(filepath.Join(dir, "hypr", s.Getenv(signature), ".socket.sock"), "hypr/*/.socket.sock"); found {
		s = s.With(signature + "=" + filepath.Base(filepath.Dir(socket)))
	}
	return s
}

// listenerOf returns the process that listens on socket, or nil.
func listenerOf(ctx context.Context, socket string) (peer *unix.Ucred) {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", socket)
	if err != nil {
		return nil
	}
	defer conn.Close()
	raw, err := conn.(*net.UnixConn).SyscallConn()
	if err != nil || raw.Control(func(fd uintptr) { peer, err = unix.GetsockoptUcred(int(fd), unix.SOL_SOCKET, unix.SO_PEERCRED) }) != nil || err != nil {
		return nil
	}
	return peer
}
