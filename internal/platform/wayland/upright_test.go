//go:build linux

package wayland

import (
	"encoding/binary"
	"image/color"
	"testing"

	"saccade/internal/platform/wayland/wire"
	"saccade/observe"
)

// Headless sway offers one format and never inverts, so the others are checked here.
func TestFormatsAndInversion(t *testing.T) {
	want := color.RGBA{R: 0x11, G: 0x22, B: 0x33, A: 0xff}
	for format, pixel := range map[uint32]uint32{
		wire.ShmFormatArgb8888:    0xff112233,
		wire.ShmFormatXbgr8888:    0x00332211,
		wire.ShmFormatXrgb2101010: 0x11<<22 | 0x22<<12 | 0x33<<2,
		wire.ShmFormatXbgr2101010: 0x33<<22 | 0x22<<12 | 0x11<<2,
	} {
		b := &buffer{bufferShape: bufferShape{format, 3, 2, 16}, data: make([]byte, 32)}
		binary.LittleEndian.PutUint32(b.data[4:], pixel)
		for row, inverted := range []bool{false, true} {
			got, err := upright(b, wire.OutputTransformNormal, inverted, new(*observe.Pixels))
			if err != nil || got.At(1, row) != want {
				t.Errorf("format %#x, inverted %v: got %v, %v", format, inverted, got, err)
			}
		}
	}
}
