//go:build windows

package windows

import (
	"context"
	"encoding/binary"
	"image"
	"runtime"
	"slices"
	"time"
	"unsafe"

	win "golang.org/x/sys/windows"

	"saccade/observe"
)

var (
	updateLayered = user32.NewProc("UpdateLayeredWindow")
	showWindowNow = user32.NewProc("ShowWindow")
	getPixel      = gdi32.NewProc("GetPixel")
	dwmFlush      = win.NewLazySystemDLL("dwmapi.dll").NewProc("DwmFlush")
)

const (
	overlayClass = "saccade outline"
	// outlineWidth is in logical pixels.
	outlineWidth = 3
	// outlineColor is written blue first.
	outlineColor = 0x952dff
	drawLimit    = time.Second
)

// An Overlay implements act.Overlay with one window, which is transparent but for the outlines.
type Overlay struct{ ownWindow }

// NewOverlay shows nothing yet.
func NewOverlay() (*Overlay, error) {
	w, err := newOwnWindow(overlayClass, extraLayered|extraTransparent|extraTopmost|extraToolWindow|extraNoActivate, func(_, _ uintptr) {})
	return &Overlay{w}, err
}

// Outline implements act.Overlay.
func (o *Overlay) Outline(ctx context.Context, boxes []observe.Rect) error {
	all, err := currentScreens()
	if err != nil {
		return err
	}
	var whole image.Rectangle
	var bars []image.Rectangle
	for _, in := range boxes {
		out := in.Grow(outlineWidth)
		for _, bar := range []observe.Rect{
			{Left: out.Left, Top: out.Top, Right: out.Right, Bottom: in.Top}, {Left: out.Left, Top: in.Bottom, Right: out.Right, Bottom: out.Bottom},
			{Left: out.Left, Top: in.Top, Right: in.Left, Bottom: in.Bottom}, {Left: in.Right, Top: in.Top, Right: out.Right, Bottom: in.Bottom},
		} {
			for _, s := range all {
				if part := bar.Intersect(s.Bounds); !part.Empty() {
					device := image.Rectangle{s.corner(part.Origin()), s.corner(observe.Point{X: part.Right, Y: part.Bottom})}
					bars, whole = append(bars, device), whole.Union(device)
				}
			}
		}
	}
	if len(bars) == 0 {
		call(showWindowNow, uintptr(o.handle), win.SW_HIDE)
		call(dwmFlush)
		return nil
	}
	middle := whole.Min.Add(whole.Max).Div(2)
	behind := colorAt(middle)
	if err := o.draw(whole, bars); err != nil {
		return err
	}
	const topmost = ^uintptr(0)
	err = o.position(topmost, whole, noActivate|showWindow)
	// Where nothing composites, the window is drawn a moment later, and what it covered until it had its shape later still.
	for begun := time.Now(); time.Since(begun) < drawLimit && ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
		call(dwmFlush)
		// The bar is read first, as the middle is also unchanged before the window shows.
		drawn, now := colorAt(bars[0].Min) == outlineColor, colorAt(middle)
		if drawn && (now == behind || now == outlineColor) {
			break
		}
		// Wine at times loses the shape that a window got while hidden. It then stays black inside until it is drawn again.
		if drawn && now == 0 && err == nil {
			err = o.draw(whole, bars)
		}
	}
	return err
}

// draw gives the window its place and its picture.
func (o *Overlay) draw(whole image.Rectangle, bars []image.Rectangle) error {
	picture, err := newSurface(whole.Size())
	if err != nil {
		return err
	}
	defer call(deleteObject, picture.bitmap)
	for _, bar := range bars {
		bar = bar.Sub(whole.Min)
		for y := bar.Min.Y; y < bar.Max.Y; y++ {
			for pixel := range slices.Chunk(picture.pixels.Row(y, bar.Min.X, bar.Max.X), 4) {
				binary.BigEndian.PutUint32(pixel, outlineColor<<8|0xff)
			}
		}
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	memory := call(createCompatibleDC, 0)
	defer call(deleteDC, memory)
	defer call(selectObject, memory, call(selectObject, memory, picture.bitmap))
	const byAlpha = 2
	at, size, from, blend := packed(whole.Min), packed(whole.Size()), packed(image.Point{}), [4]byte{2: 0xff, 3: 1}
	return succeeds(updateLayered, uintptr(o.handle), 0, uintptr(unsafe.Pointer(&at)), uintptr(unsafe.Pointer(&size)),
		memory, uintptr(unsafe.Pointer(&from)), 0, uintptr(unsafe.Pointer(&blend)), byAlpha)
}

func colorAt(p image.Point) uint32 {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	desktop := call(getDC, 0)
	defer call(releaseDC, 0, desktop)
	return uint32(call(getPixel, desktop, uintptr(p.X), uintptr(p.Y)))
}
