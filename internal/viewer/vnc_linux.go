package viewer

import (
	"context"
	"encoding/binary"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"saccade/internal/fault"
	"saccade/internal/platform/launch/keeper"
	"saccade/internal/platform/private"
	"saccade/internal/platform/session"
	"saccade/internal/roster"
)

// patience is how long a VNC server or a browser may take to start.
const patience = time.Minute

func (v *Viewer) vncProgram() (string, error) {
	name := "wayvnc"
	if v.desktop.Display == private.X11 {
		name = "x11vnc"
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fault.New(fault.Unavailable, "install the package "+name+", or run packaging/setup.sh view", "watching this desktop needs %s", name)
	}
	return path, nil
}

// vncCommand returns a server that listens on socket alone, and reads none of the user's settings.
func (v *Viewer) vncCommand(socket string, handsOn bool) (keeper.Command, error) {
	path, err := v.vncProgram()
	args, viewOnly := []string{"--unix-socket", socket}, []string{"--disable-input"}
	if v.desktop.Display == private.X11 {
		// Despite -no6, its library opens port 5900 on IPv6 unless that port is also 0.
		args = []string{"-norc", "-unixsock", socket, "-rfbport", "0", "-rfbportv6", "0", "-no6", "-noipv6", "-nopw", "-safer", "-nocmds", "-quiet", "-repeat", "-nocursorshape"}
		viewOnly = []string{"-viewonly", "-nosel"}
	}
	if !handsOn {
		args = append(viewOnly, args...)
	}
	// Later wayvnc makes a control socket in the runtime folder, so each needs its own.
	dir, env := filepath.Dir(socket), session.Session{Env: v.desktop.Environment}
	if display := env.Getenv("WAYLAND_DISPLAY"); display != "" {
		env = env.With("WAYLAND_DISPLAY=" + filepath.Join(v.desktop.Sockets, display))
	}
	env = env.With("XDG_RUNTIME_DIR="+dir, "HOME="+dir, "PATH="+session.DefaultPath, session.PrivateVar+"="+filepath.Dir(v.desktop.Sockets))
	return keeper.Command{Path: path, Args: append([]string{path}, args...), Env: env.Env, Dir: "/"}, err
}

// stream connects client to a VNC server of its own, until either leaves.
func (v *Viewer) stream(client io.ReadWriter, handsOn bool) error {
	select {
	case v.streams <- struct{}{}:
		defer func() { <-v.streams }()
	default:
		return fault.New(fault.RateLimited, "close one", "%d viewers are connected already", maxStreams)
	}
	defer v.watching()()
	if handsOn {
		hold, err := v.desktop.Visit(v.life, roster.TakeOver)
		if err != nil {
			return err
		}
		defer hold.Close()
	}
	dir, err := os.MkdirTemp(v.dir, "")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	socket := filepath.Join(dir, "vnc")
	command, err := v.vncCommand(socket, handsOn)
	if err != nil {
		return err
	}
	server, err := v.keeper.Start(command)
	if err != nil {
		return err
	}
	// The agent gets the desktop back only when the person's keys are up.
	defer terminate(server)
	conn, err := v.dial(socket, server)
	if err != nil {
		return err
	}
	defer conn.Close()
	go func() {
		_, _ = io.Copy(conn, client) // however it ends, the client has left
		conn.Close()
	}()
	_, _ = io.Copy(client, conn)
	return nil
}

func (v *Viewer) dial(socket string, server *keeper.Process) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(v.life, patience)
	defer cancel()
	for {
		if conn, err := new(net.Dialer).DialContext(ctx, "unix", socket); err == nil {
			return conn, nil
		}
		select {
		case <-server.Done():
			return nil, failed("the VNC server", server)
		case <-ctx.Done():
			return nil, fault.New(fault.Timeout, "try again", "the VNC server did not get ready")
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func terminate(p *keeper.Process) {
	const grace = 2 * time.Second
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		select {
		case <-p.Done():
			return
		default:
			_ = syscall.Kill(p.PID(), signal) // it may just have ended
		}
		select {
		case <-p.Done():
		case <-time.After(grace):
		}
	}
}

// serveSocket serves VNC viewers in a folder that only the user can enter.
func (v *Viewer) serveSocket(handsOn bool) error {
	v.Address = filepath.Join(v.dir, "vnc.sock")
	listener, err := new(net.ListenConfig).Listen(v.life, "unix", v.Address)
	if err != nil {
		return err
	}
	context.AfterFunc(v.life, func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() {
				defer conn.Close()
				if err := v.stream(conn, handsOn); err != nil {
					refuse(conn, err)
				}
			}()
		}
	}()
	return nil
}

// refuse gives a VNC viewer a reason to show, as in RFC 6143, appendix A.1.
func refuse(conn net.Conn, why error) {
	const version = "RFB 003.003\n"
	_ = conn.SetDeadline(time.Now().Add(5 * time.Second))
	_, _ = io.WriteString(conn, version) // a viewer that has left needs no reason
	_, _ = io.ReadFull(conn, make([]byte, len(version)))
	_, _ = conn.Write(append(binary.BigEndian.AppendUint32(make([]byte, 4), uint32(len(why.Error()))), why.Error()...))
}
