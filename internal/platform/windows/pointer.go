//go:build windows

package windows

import (
	"context"
	"image"
	"unsafe"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/observe"
)

var (
	sendInput    = user32.NewProc("SendInput")
	getCursorPos = user32.NewProc("GetCursorPos")
	setCursorPos = user32.NewProc("SetCursorPos")
)

// mouseInput is an INPUT that holds a MOUSEINPUT.
type mouseInput struct {
	_           [2]uint32 // its kind is 0
	x, y, data  int32
	flags, _, _ uint32
	_           uintptr
}

// keyInput is an INPUT that holds a KEYBDINPUT.
type keyInput struct {
	kind, _     uint32
	key, scan   uint16
	flags, _, _ uint32
	_           [2]uintptr
}

// inject sends events with no one else's between them.
func inject[E mouseInput | keyInput](events ...E) error {
	if len(events) == 0 {
		return nil
	}
	sent, _, err := sendInput.Call(uintptr(len(events)), uintptr(unsafe.Pointer(&events[0])), unsafe.Sizeof(events[0]))
	if int(uint32(sent)) == len(events) {
		return nil
	}
	if hidden := OwnDesktopShown(); hidden != nil {
		return hidden
	}
	return fault.New(fault.Unavailable, "run saccade doctor", "Windows refused the input: %w", err)
}

// A Pointer implements act.Pointer and observe.CursorSource.
type Pointer struct{}

func cursor() (image.Point, bool) {
	var at struct{ x, y int32 }
	err := succeeds(getCursorPos, uintptr(unsafe.Pointer(&at)))
	return image.Pt(int(at.x), int(at.y)), err == nil
}

func underCursor() handle {
	at, _ := cursor()
	return handle(call(windowFromPoint, packed(at)))
}

// Cursor implements observe.CursorSource.
func (Pointer) Cursor(context.Context) (observe.Point, bool, error) {
	all, err := recentScreens()
	at, known := cursor()
	if err != nil || !known {
		return observe.Point{}, false, err
	}
	return all.point(at), true, nil
}

// MoveTo implements act.Pointer.
func (Pointer) MoveTo(_ context.Context, p observe.Point) error {
	all, err := currentScreens()
	if err != nil {
		return err
	}
	to, ok := all.device(p)
	if !ok {
		return fault.New(fault.InvalidArgument, "choose a point on a monitor; status lists them", "no monitor shows %v", p)
	}
	var whole image.Rectangle
	for _, s := range all {
		whole = whole.Union(s.device)
	}
	// An event alone does not move Wine's real pointer, and this call alone is no input to some programs.
	call(setCursorPos, uintptr(to.X), uintptr(to.Y))
	// Absolute positions are in 65536ths of the virtual screen. This aims at the pixel's middle.
	share := func(offset, length int) int32 { return int32((2*offset + 1) << 15 / length) }
	const move, virtualDesk, absolute = 0x0001, 0x4000, 0x8000
	if err := inject(mouseInput{x: share(to.X-whole.Min.X, whole.Dx()), y: share(to.Y-whole.Min.Y, whole.Dy()), flags: move | virtualDesk | absolute}); err != nil {
		return err
	}
	// How Windows rounds those is not documented.
	if at, _ := cursor(); at != to {
		call(setCursorPos, uintptr(to.X), uintptr(to.Y))
	}
	return nil
}

// presses holds each button's event. Its release is the next flag.
var presses = map[act.Button]mouseInput{
	act.Left: {flags: 0x02}, act.Right: {flags: 0x08}, act.Middle: {flags: 0x20}, act.Back: {flags: 0x80, data: 1}, act.Forward: {flags: 0x80, data: 2},
}

// Button implements act.Pointer.
func (Pointer) Button(_ context.Context, b act.Button, down bool) error {
	// Events name the physical buttons, which a left-handed user has swapped.
	const buttonsSwapped = 23
	if other, ok := map[act.Button]act.Button{act.Left: act.Right, act.Right: act.Left}[b]; ok && uint32(call(getSystemMetrics, buttonsSwapped)) != 0 {
		b = other
	}
	event, ok := presses[b]
	if !ok {
		return fault.New(fault.InvalidArgument, "use left, right, middle, back or forward", "unknown button %q", b)
	}
	if !down {
		event.flags <<= 1
	} else if err := underCursor().reachable(); err != nil {
		return err
	}
	return inject(event)
}

// Scroll implements act.Pointer.
func (Pointer) Scroll(_ context.Context, dx, dy int) error {
	if err := underCursor().reachable(); err != nil {
		return err
	}
	const wheel, sideWheel = 0x0800, 0x1000
	var events []mouseInput
	if dy != 0 {
		events = append(events, mouseInput{flags: wheel, data: int32(-dy)})
	}
	if dx != 0 {
		events = append(events, mouseInput{flags: sideWheel, data: int32(dx)})
	}
	return inject(events...)
}
