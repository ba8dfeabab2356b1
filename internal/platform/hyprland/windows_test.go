//go:build linux

package hyprland

import (
	"io"
	"net"
	"path/filepath"
	"testing"

	"saccade/internal/platform/ipc"
)

// Phantomat needs a newer Hyprland than the guest has, so here the answers are canned.
func TestAnOpenCanvasLeavesWindowsWithoutBounds(t *testing.T) {
	const desktop = `[{"address": "0x1", "at": [9000, 40], "size": [300, 200], "workspace": {"id": 1}}] [{"activeWorkspace": {"id": 1}}] {} `
	for answer, placed := range map[string]bool{"unknown request": true, `{"screens": []}`: true, `{"screens": [{"monitor": "DP-1"}]}`: false} {
		socket := ipc.Socket{Path: filepath.Join(t.TempDir(), "s")}
		listener, err := net.Listen("unix", socket.Path)
		if err != nil {
			t.Fatal(err)
		}
		go func() {
			defer listener.Close()
			if conn, err := listener.Accept(); err == nil {
				_, _ = io.Copy(io.Discard, conn)
				_, _ = io.WriteString(conn, desktop+answer)
				conn.Close()
			}
		}()
		windows, err := (&Client{socket: socket}).Windows(t.Context())
		if err != nil || len(windows) != 1 || windows[0].Hidden || windows[0].Bounds.Empty() == placed {
			t.Errorf("with %s the windows are %v, %v", answer, windows, err)
		}
	}
}

func TestAWorkspaceNameStaysAName(t *testing.T) {
	for name, want := range map[string]string{
		"2": "2", "mail 東": "name:mail 東", "previous": "name:previous", "special:notes": "special:notes",
		"0": "", "-1": "", "+1": "", "": "", "a,address:0x2": "", `a"})`: "", "a;dispatch exit": "", "a\nb": "",
	} {
		if got, err := workspaceArgument(name); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gave %q, %v, want %q", name, got, err, want)
		}
	}
}
