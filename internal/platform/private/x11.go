//go:build linux

package private

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"strconv"
	"time"

	"saccade/internal/fault"
	"saccade/internal/platform/launch/keeper"
)

const (
	x11SocketDir = "/tmp/.X11-unix"
	// The displays for Xvfb lie above those of logins, Xwayland, ssh and xvfb-run.
	firstDisplay, lastDisplay = 200, 999
	// blameDelay is how long news of the server's death may trail the window manager's.
	blameDelay = 500 * time.Millisecond
)

// makeX11SocketDir makes the folder that all users' X servers share, as the
// system does at boot. Left to sway, it would be writable by one user only.
func makeX11SocketDir() {
	if os.Mkdir(x11SocketDir, 0o777) == nil {
		_ = os.Chmod(x11SocketDir, 0o777|os.ModeSticky) // The display server reports what matters.
	}
}

func x11Socket(number string) string { return x11SocketDir + "/X" + number }
func x11Lock(number string) string   { return "/tmp/.X" + number + "-lock" }

// reserveDisplay takes the lock file of a free display. Left to choose, Xvfb
// heeds no locks, and replaces the socket of a server in another network
// namespace, such as the host's when a container shares its socket folder.
func (d *Desktop) reserveDisplay() (string, error) {
	// A server with another /tmp and our network shows only as an abstract socket.
	sockets, _ := os.ReadFile("/proc/net/unix") // without the list, Xvfb reports a clash
	for n := firstDisplay; n <= lastDisplay; n++ {
		number := strconv.Itoa(n)
		if _, err := os.Lstat(x11Socket(number)); err == nil || bytes.Contains(sockets, []byte("@"+x11Socket(number)+"\n")) {
			continue
		}
		lock, err := os.OpenFile(x11Lock(number), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o444)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return "", fault.New(fault.Unavailable, "make /tmp writable", "cannot reserve an X display: %w", err)
		}
		_, err = fmt.Fprintf(lock, "%10d\n", os.Getpid())
		return number, errors.Join(err, lock.Close(), d.keeper.Sweep(x11Lock(number)))
	}
	return "", fault.New(fault.Unavailable, "close other desktops", "X displays %d to %d are all taken", firstDisplay, lastDisplay)
}

// startX11 returns the variables that lead to the new X server.
func (d *Desktop) startX11(ctx context.Context) ([]string, error) {
	makeX11SocketDir()
	authority := d.path("run/Xauthority")
	if err := writeAuthority(authority); err != nil {
		return nil, err
	}
	o := d.options
	number, err := d.reserveDisplay()
	if err != nil {
		return nil, err
	}
	// With -displayfd the server says when it is ready, and leaves the lock to us.
	server, _, err := d.run(ctx, xvfbProgram, keeper.Caller, d.session, ":"+number, "-displayfd", "1", "-auth", authority,
		"-screen", "0", fmt.Sprintf("%dx%dx24", o.Width, o.Height), "-dpi", "96", "-nolisten", "tcp", "-noreset", "-s", "0")
	if err != nil {
		return nil, err
	}
	d.compositor = server
	d.watch(xvfbProgram, server)
	// Where the folder is not writable there is only an abstract socket.
	_ = d.keeper.Sweep(x11Socket(number))
	vars := []string{"DISPLAY=:" + number, "XAUTHORITY=" + authority, "XDG_SESSION_TYPE=x11", "GDK_BACKEND=x11", "QT_QPA_PLATFORM=xcb"}
	if o.Scale != 1 {
		// GTK scales by whole numbers, and its text by the rest.
		whole := max(1, math.Floor(o.Scale))
		vars = append(vars, fmt.Sprintf("GDK_SCALE=%g", whole), fmt.Sprintf("GDK_DPI_SCALE=%g", o.Scale/whole), fmt.Sprintf("QT_SCALE_FACTOR=%g", o.Scale))
	}
	manager, _, err := d.run(ctx, openboxProgram, keeper.Caller, d.session.With(vars...), "--sm-disable", "--startup", "echo ready")
	if err != nil {
		return nil, err
	}
	go func() {
		// The window manager dies with the server, which is then the one to name.
		<-manager.Done()
		select {
		case <-d.done:
		case <-time.After(blameDelay):
			d.end(died(openboxProgram, manager))
		}
	}()
	return vars, nil
}

// writeAuthority writes an X authority file with a new cookie that is good for
// any display.
func writeAuthority(path string) error {
	const familyWild = 0xffff
	cookie := make([]byte, 16)
	rand.Read(cookie)
	record := binary.BigEndian.AppendUint16(nil, familyWild)
	for _, field := range []string{"", "", "MIT-MAGIC-COOKIE-1", string(cookie)} { // address, display, name, data
		record = append(binary.BigEndian.AppendUint16(record, uint16(len(field))), field...)
	}
	return os.WriteFile(path, record, 0o600)
}
