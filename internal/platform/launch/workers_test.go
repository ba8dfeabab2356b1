//go:build linux

package launch

import (
	"os"
	"os/exec"
	"testing"

	"golang.org/x/sys/unix"
)

// The main thread sleeps throughout, as a browser's does while a frame is made.
const busyThread = `
import os, threading, time
def work():
    os.write(1, b"a")
    end = time.monotonic() + 0.2
    while time.monotonic() < end:
        pass
    os.write(1, b"z")
threading.Timer(0.05, work).start()
os.read(0, 1)
`

func TestDrainWaitsForEveryThread(t *testing.T) {
	app := exec.Command("/usr/bin/python3", "-c", busyThread)
	in, _ := app.StdinPipe()
	out, _ := app.StdoutPipe()
	if err := app.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = in.Close(); _ = app.Wait() }()
	if _, err := out.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	if err := new(Workers).Drain(t.Context(), app.Process.Pid); err != nil {
		t.Fatal(err)
	}
	if unread, err := unix.IoctlGetInt(int(out.(*os.File).Fd()), unix.TIOCINQ); err != nil || unread != 1 {
		t.Errorf("the thread had not finished: %d bytes, %v", unread, err)
	}
}
