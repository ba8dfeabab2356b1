//go:build linux

package wayland_test

import (
	"testing"

	"saccade/internal/desktest/contract"
)

func TestContract(t *testing.T) {
	r := start(t)
	contract.Run(t, r.Desktop, contract.Backend{
		Capturer: r.capturer, Cursor: r.pointer, Windows: r.sway, Pointer: r.pointer, Keyboard: r.keyboard, Manager: r.sway,
		Clipboard: must(r.client.Clipboard())(t), Overlay: must(r.client.Overlay())(t),
	})
}
