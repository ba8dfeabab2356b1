//go:build linux && slow

package input_test

import (
	"net"
	"path/filepath"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

// fillInBooking fills in booking.html, and judges by what the page received.
func fillInBooking(t *testing.T, a *agent.Agent, page *desktest.App) {
	t.Helper()
	a.Await(`appears switch "Reminders"`)
	for _, field := range []struct{ name, text string }{{"Guest", "Marta"}, {"Harbour", "Bergen"}} {
		a.Want("type", args{"target": `textbox "` + field.name + `"`, "text": field.text}, "confirmed", "changed")
		page.WaitForValue(t, "value", field.name, field.text)
	}
	a.Want("click", args{"target": `switch "Breakfast"`}, "confirmed", "changed") // a remote knob may stall midway
	page.WaitForValue(t, "value", "Breakfast", "true")
	a.Await(`checked switch "Breakfast"`)
	a.Await(`value textbox "Guest" = "Marta"`)
}

func TestAWebFormIsFilledInThroughALossyRemoteDesktop(t *testing.T) {
	far, near := desktest.Start(t, desktest.X11, desktest.Size(800, 700)), desktest.Start(t, desktest.X11)
	page := openPage(t, far, "booking.html")
	socket := filepath.Join(far.Home(), "vnc")
	// Port 0, for IPv6 too, leaves the socket as the only way in.
	far.Run(t, "x11vnc", "-norc", "-unixsock", socket, "-rfbport", "0", "-rfbportv6", "0", "-no6", "-noipv6", "-nopw", "-safer", "-nocmds", "-forever", "-quiet", "-nocursor")
	desktest.Eventually(t, "the VNC server", func() bool {
		conn, err := net.Dial("unix", socket)
		return err == nil && conn.Close() == nil
	})
	near.Run(t, "vncviewer", "-AutoSelect=0", "-PreferredEncoding=Tight", "-QualityLevel=5", "-RemoteResize=0", socket)
	a := agent.On(t, near)
	fillInBooking(t, a, page)
}

func TestAWebFormIsFilledInAtTwiceItsSizeOnX11(t *testing.T) {
	d := desktest.Start(t, desktest.X11, desktest.Size(1920, 1400))
	page := openPage(t, d, "booking.html", "GDK_SCALE=2", "ACCESSIBILITY_ENABLED=0", "AT_SPI_BUS_ADDRESS=unix:path=/dev/null", "DBUS_SESSION_BUS_ADDRESS=unix:path=/dev/null")
	a := agent.On(t, d)
	fillInBooking(t, a, page)
}
