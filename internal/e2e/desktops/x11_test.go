//go:build linux

package desktops_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/contract"
)

func TestX11(t *testing.T) {
	t.Parallel()
	contract.Run(t, target(desktest.Start(t, desktest.X11),
		map[string]string{"capture": "x11", "input": "x11", "windows": "x11", "clipboard": "x11"},
		map[string]string{"xwayland": "every window is an X11 one", "float": "Openbox does not tile"}))
}
