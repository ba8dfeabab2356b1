//go:build linux

package wire

import (
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"saccade/internal/fault"
)

// connected returns both ends of a connection.
func connected(t *testing.T) (*Conn, net.Conn) {
	dir, err := os.MkdirTemp("", "wire")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(dir)
	listener, err := net.Listen("unix", filepath.Join(dir, "socket"))
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	conn, err := Dial(t.Context(), listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	server, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { server.Close() })
	return conn, server
}

func TestDoneIsClosedWhenARequestFails(t *testing.T) {
	conn, server := connected(t)
	// The reader notices nothing of this, so the request is the first to know.
	if err := server.(*net.UnixConn).CloseRead(); err != nil {
		t.Fatal(err)
	}
	if err := conn.Do(func() { conn.Display.Sync() }); !fault.Is(err, fault.Unavailable) {
		t.Fatalf("got %v", err)
	}
	select {
	case <-conn.Done():
	default:
		t.Error("Done is still open")
	}
}

func TestBadEventsEndTheConnectionWithAnError(t *testing.T) {
	for name, words := range map[string][]uint32{
		"shorter than a header": {1, 4 << 16},
		"missing argument":      {1, 8<<16 | 1},
		"string past the end":   {1, 20 << 16, 1, 0, 0xffffffff},
		"protocol error":        {1, 24 << 16, 1, 0, 2, 'x'},
	} {
		t.Run(name, func(t *testing.T) {
			conn, server := connected(t)
			for _, word := range words {
				if _, err := server.Write(order.AppendUint32(nil, word)); err != nil {
					t.Fatal(err)
				}
			}
			if _, err := conn.Wait(t.Context(), time.Minute, func() bool { return false }); !fault.Is(err, fault.Unavailable) {
				t.Errorf("got %v", err)
			}
		})
	}
}
