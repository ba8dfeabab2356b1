//go:build windows

package windows

import (
	"context"
	"errors"
	"image"
	"runtime"
	"time"
	"unsafe"

	win "golang.org/x/sys/windows"
)

var (
	user32   = win.NewLazySystemDLL("user32.dll")
	gdi32    = win.NewLazySystemDLL("gdi32.dll")
	kernel32 = win.NewLazySystemDLL("kernel32.dll")

	enumChildWindows   = user32.NewProc("EnumChildWindows")
	getAncestor        = user32.NewProc("GetAncestor")
	getWindow          = user32.NewProc("GetWindow")
	getWindowInfo      = user32.NewProc("GetWindowInfo")
	getWindowLong      = user32.NewProc("GetWindowLongW")
	getSystemMetrics   = user32.NewProc("GetSystemMetrics")
	internalWindowText = user32.NewProc("InternalGetWindowText")
	postMessage        = user32.NewProc("PostMessageW")
	sendMessageTimeout = user32.NewProc("SendMessageTimeoutW")
	windowFromPoint    = user32.NewProc("WindowFromPoint")
)

// Window styles.
const (
	styleCaption   = 0x00C00000
	styleSizable   = 0x00040000
	styleMaximized = 0x01000000
	styleDisabled  = 0x08000000
	styleVisible   = 0x10000000
	styleMinimized = 0x20000000
	stylePopup     = 0x80000000

	extraTopmost     = 0x00000008
	extraTransparent = 0x00000020
	extraToolWindow  = 0x00000080
	extraLayered     = 0x00080000
	extraNoActivate  = 0x08000000
)

// call returns the result of a function whose failure needs no reason.
//
//go:uintptrescapes
func call(p *win.LazyProc, args ...uintptr) uintptr {
	result, _, _ := p.Call(args...)
	return result
}

// succeeds calls a function that returns a BOOL, which fills only half of the register.
//
//go:uintptrescapes
func succeeds(p *win.LazyProc, args ...uintptr) error {
	if result, _, err := p.Call(args...); uint32(result) == 0 {
		return err
	}
	return nil
}

// wide returns text for the system, which ends at its first NUL.
func wide(text string) *uint16 {
	p, err := win.UTF16PtrFromString(text)
	if err != nil {
		return new(uint16)
	}
	return p
}

// pointerTo turns the address of memory that the system owns into a pointer.
func pointerTo[T any](address uintptr) *T { return *(**T)(unsafe.Pointer(&address)) }

func rectangle(r win.Rect) image.Rectangle {
	return image.Rectangle{image.Pt(int(r.Left), int(r.Top)), image.Pt(int(r.Right), int(r.Bottom))}
}

// packed returns a POINT as it is passed by value.
func packed(p image.Point) uintptr { return uintptr(uint32(p.X)) | uintptr(uint32(p.Y))<<32 }

// onThread runs work on a thread of its own, and leaves it behind if ctx ends
// first. Calls into another program cannot be cancelled.
func onThread[T any](ctx context.Context, work func() (T, error)) (result T, err error) {
	type outcome struct {
		result T
		err    error
	}
	done := make(chan outcome, 1)
	go func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		result, err := work()
		done <- outcome{result, err}
	}()
	select {
	case o := <-done:
		return o.result, o.err
	case <-ctx.Done():
		return result, ctx.Err()
	}
}

// A handle names a window, top-level or not.
type handle uintptr

// windowInfo is a WINDOWINFO.
type windowInfo struct {
	size                      uint32
	window, client            win.Rect
	style, extra, status      uint32
	borderWidth, borderHeight uint32
	_                         [2]uint16
}

// info is all zeros for a window that has gone.
func (h handle) info() windowInfo {
	info := windowInfo{size: uint32(unsafe.Sizeof(windowInfo{}))}
	call(getWindowInfo, uintptr(h), uintptr(unsafe.Pointer(&info)))
	return info
}

// shown is for top-level windows, whose own style says it all.
func (h handle) shown() bool {
	const styleIndex = ^uintptr(15) // GWL_STYLE, -16
	return call(getWindowLong, uintptr(h), styleIndex)&styleVisible != 0
}

func (h handle) class() string {
	var name [256]uint16
	n, _ := win.GetClassName(win.HWND(h), &name[0], int32(len(name)))
	return win.UTF16ToString(name[:n])
}

// title never waits for the window's application.
func (h handle) title() string {
	var text [1024]uint16
	call(internalWindowText, uintptr(h), uintptr(unsafe.Pointer(&text)), uintptr(len(text)))
	return win.UTF16ToString(text[:])
}

func (h handle) runner() (thread, pid uint32) {
	thread, _ = win.GetWindowThreadProcessId(win.HWND(h), &pid)
	return thread, pid
}

func (h handle) pid() uint32 {
	_, pid := h.runner()
	return pid
}

// inputState returns the focus, menu and caret of the window's thread.
func (h handle) inputState() win.GUIThreadInfo {
	state := win.GUIThreadInfo{Size: uint32(unsafe.Sizeof(win.GUIThreadInfo{}))}
	if thread, _ := h.runner(); thread != 0 {
		_ = win.GetGUIThreadInfo(thread, &state) // it then has none of them
	}
	return state
}

func (h handle) parent() handle { return handle(call(getAncestor, uintptr(h), 1)) }
func (h handle) root() handle   { return handle(call(getAncestor, uintptr(h), 2)) }
func (h handle) owner() handle  { return handle(call(getWindow, uintptr(h), 4)) }

func foreground() handle { return handle(win.GetForegroundWindow()) }

// collect appends to the list behind an enumeration's last argument.
var collect = win.NewCallback(func(h handle, list *[]handle) uintptr {
	*list = append(*list, h)
	return 1
})

// descendants lists the windows inside h. Those of 0 are the top-level ones, topmost first.
func (h handle) descendants() (all []handle) {
	if h == 0 {
		_ = win.EnumWindows(collect, unsafe.Pointer(&all)) // it fails when there are none
	} else {
		call(enumChildWindows, uintptr(h), collect, uintptr(unsafe.Pointer(&all)))
	}
	return all
}

// errHung means that a window's application did not answer in time.
var errHung = errors.New("the application is slow or not responding")

// send waits up to limit for the answer to a message. A window that has gone answers 0.
//
//go:uintptrescapes
func (h handle) send(limit time.Duration, message, wParam, lParam uintptr) (answer uintptr, err error) {
	err = succeeds(sendMessageTimeout, uintptr(h), message, wParam, lParam, 0, uintptr(max(limit.Milliseconds(), 1)), uintptr(unsafe.Pointer(&answer)))
	switch {
	case err == nil || errors.Is(err, win.ERROR_ACCESS_DENIED):
		return answer, err
	case !win.IsWindow(win.HWND(h)):
		return 0, nil
	}
	return 0, errHung
}

func (h handle) post(message, wParam, lParam uintptr) error {
	return succeeds(postMessage, uintptr(h), message, wParam, lParam)
}

// await returns once the window's application has come back to its message loop twice.
// Sent messages overtake input, so one answer would not show that any was handled.
func (h handle) await(ctx context.Context) error {
	const slice = 100 * time.Millisecond
	h = h.content()
	for answers := 0; answers < 2; {
		switch _, err := h.send(slice, 0, 0, 0); {
		case err == nil:
			answers++
		case !errors.Is(err, errHung):
			return errors.ErrUnsupported
		case ctx.Err() != nil:
			return ctx.Err()
		}
	}
	return nil
}
