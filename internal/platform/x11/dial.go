package x11

import (
	"cmp"
	"context"
	"encoding/binary"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"time"

	"github.com/jezek/xgb"

	"saccade/internal/fault"
	"saccade/internal/platform/session"
)

// An address is a parsed DISPLAY.
type address struct {
	host   string // empty for a local socket
	number int
	screen int
}

var displayPattern = regexp.MustCompile(`^(?:unix/?|(?:tcp/)?\[?([^/\[\]]*)\]?):(\d{1,5})(?:\.(\d{1,3}))?$`)

func parseDisplay(display string) (address, error) {
	const hint = `set DISPLAY to the X server's name, such as ":0"`
	if display == "" {
		return address{}, fault.New(fault.Unavailable, hint, "the session has no X display")
	}
	parts := displayPattern.FindStringSubmatch(display)
	if parts == nil {
		return address{}, fault.New(fault.Unavailable, hint, "%q is not the name of an X display", display)
	}
	number, _ := strconv.Atoi(parts[2])
	screen, _ := strconv.Atoi(parts[3])
	return address{host: parts[1], number: number, screen: screen}, nil
}

// A socket is the connection under xgb, which writes one request at a time.
// It makes up for two things: xgb looks for the cookie in the process's
// environment rather than the session's, and it cannot pass a file.
type socket struct {
	net.Conn
	greeting []byte // replaces the first write
	// send, if set, writes the next request. Only an exchange sets it.
	send func(request []byte) (int, error)
}

func (s *socket) Write(request []byte) (int, error) {
	if greeting := s.greeting; greeting != nil {
		s.greeting = nil
		_, err := s.Conn.Write(greeting)
		return len(request), err
	}
	if send := s.send; send != nil {
		s.send = nil
		return send(request)
	}
	return s.Conn.Write(request)
}

func dial(ctx context.Context, a address, s session.Session, patience time.Duration) (*socket, error) {
	const firstPort = 6000
	network, target := "unix", "/tmp/.X11-unix/X"+strconv.Itoa(a.number)
	if a.host != "" {
		network, target = "tcp", net.JoinHostPort(a.host, strconv.Itoa(firstPort+a.number))
	}
	dialer := net.Dialer{Timeout: patience}
	conn, err := dialer.DialContext(ctx, network, target)
	if err != nil {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, fault.New(fault.Unavailable, "check DISPLAY, and that the X server is running",
			"cannot reach the X server at %q: %w", s.Getenv("DISPLAY"), err)
	}
	var remote net.IP
	if peer, ok := conn.RemoteAddr().(*net.TCPAddr); ok && !peer.IP.IsLoopback() {
		remote = peer.IP
	}
	return &socket{Conn: conn, greeting: greeting(findCookie(readAuthority(s), a.number, remote))}, nil
}

const cookieScheme = "MIT-MAGIC-COOKIE-1"

// greeting is the connection set-up request: little-endian, protocol 11.0.
func greeting(cookie []byte) []byte {
	scheme := cookieScheme
	if cookie == nil {
		scheme = ""
	}
	request := make([]byte, 12+xgb.Pad(len(scheme))+xgb.Pad(len(cookie)))
	request[0], request[2] = 'l', 11
	xgb.Put16(request[6:], uint16(len(scheme)))
	xgb.Put16(request[8:], uint16(len(cookie)))
	copy(request[12:], scheme)
	copy(request[12+xgb.Pad(len(scheme)):], cookie)
	return request
}

// readAuthority returns nothing if there is no file: many servers ask for no cookie.
func readAuthority(s session.Session) []byte {
	var inHome string
	if home := s.Getenv("HOME"); home != "" {
		inHome = filepath.Join(home, ".Xauthority")
	}
	entries, _ := os.ReadFile(cmp.Or(s.Getenv("XAUTHORITY"), inHome))
	return entries
}

// findCookie searches an Xauthority file. remote is nil for a server on this machine.
func findCookie(entries []byte, display int, remote net.IP) []byte {
	const familyIPv4, familyIPv6, familyLocal, familyAny = 0, 6, 256, 65535
	hostname, _ := os.Hostname()
	for len(entries) >= 2 {
		family := binary.BigEndian.Uint16(entries)
		entries = entries[2:]
		var fields [4][]byte
		for i := range fields {
			if len(entries) < 2 {
				return nil
			}
			end := 2 + int(binary.BigEndian.Uint16(entries))
			if len(entries) < end {
				return nil
			}
			fields[i], entries = entries[2:end], entries[end:]
		}
		host, number, scheme, cookie := fields[0], string(fields[1]), string(fields[2]), fields[3]
		sameHost := family == familyAny ||
			family == familyLocal && remote == nil && string(host) == hostname ||
			(family == familyIPv4 || family == familyIPv6) && remote != nil && remote.Equal(host)
		if sameHost && scheme == cookieScheme && (number == "" || number == strconv.Itoa(display)) {
			return cookie
		}
	}
	return nil
}
