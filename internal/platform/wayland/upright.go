//go:build linux

package wayland

import (
	"encoding/binary"
	"math/bits"

	"saccade/internal/fault"
	"saccade/internal/platform/wayland/wire"
	"saccade/observe"
)

// toBGRX converts one little-endian pixel of each known format. Nil means as it is.
var toBGRX = map[uint32]func(uint32) uint32{
	wire.ShmFormatXrgb8888:    nil,
	wire.ShmFormatArgb8888:    nil,
	wire.ShmFormatXbgr8888:    swapRedAndBlue,
	wire.ShmFormatAbgr8888:    swapRedAndBlue,
	wire.ShmFormatXrgb2101010: narrow,
	wire.ShmFormatArgb2101010: narrow,
	wire.ShmFormatXbgr2101010: narrowAndSwap,
	wire.ShmFormatAbgr2101010: narrowAndSwap,
}

func swapRedAndBlue(p uint32) uint32 { return bits.ReverseBytes32(p) >> 8 }
func narrow(p uint32) uint32         { return p>>6&0xff0000 | p>>4&0xff00 | p>>2&0xff }
func narrowAndSwap(p uint32) uint32  { return swapRedAndBlue(narrow(p)) }

func sideways(transform int) bool { return transform&wire.OutputTransform90 != 0 }

// upright returns b's picture as the user sees it. It shares b's memory if it
// can, and otherwise reuses *spare.
func upright(b *buffer, transform int, yInverted bool, spare **observe.Pixels) (*observe.Pixels, error) {
	convert, known := toBGRX[b.format]
	if !known || b.stride < 4*b.width {
		return nil, fault.New(fault.Unavailable, "set the output to 8 or 10 bits a colour",
			"the compositor offers the screen only in pixel format %#x", b.format)
	}
	if convert == nil && transform == wire.OutputTransformNormal && !yInverted {
		return &observe.Pixels{Pix: b.data, Stride: b.stride, Width: b.width, Height: b.height}, nil
	}
	width, height := b.width, b.height
	if sideways(transform) {
		width, height = height, width
	}
	if *spare == nil || (*spare).Width != width || (*spare).Height != height {
		*spare = observe.NewPixels(width, height)
	}
	offset := func(x, y int) int {
		if transform&wire.OutputTransformFlipped != 0 {
			x = width - 1 - x
		}
		switch transform &^ wire.OutputTransformFlipped {
		case wire.OutputTransform90:
			x, y = y, width-1-x
		case wire.OutputTransform180:
			x, y = width-1-x, height-1-y
		case wire.OutputTransform270:
			x, y = height-1-y, x
		}
		if yInverted {
			y = b.height - 1 - y
		}
		return y*b.stride + 4*x
	}
	// Narrow strips keep the source in the cache when its columns become rows.
	const strip = 128
	step := offset(1, 0) - offset(0, 0)
	for left := 0; left < width; left += strip {
		for y := range height {
			row, from := (*spare).Row(y, left, min(left+strip, width)), offset(left, y)
			for ; len(row) >= 4; row, from = row[4:], from+step {
				pixel := binary.LittleEndian.Uint32(b.data[from:])
				if convert != nil {
					pixel = convert(pixel)
				}
				binary.LittleEndian.PutUint32(row, pixel)
			}
		}
	}
	return *spare, nil
}
