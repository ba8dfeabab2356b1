//go:build linux

package desktops_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/contract"
)

func TestSway(t *testing.T) {
	t.Parallel()
	contract.Run(t, target(desktest.Start(t, desktest.Sway),
		map[string]string{"capture": "wayland", "input": "wayland", "windows": "sway", "clipboard": "wayland"}, nil))
}
