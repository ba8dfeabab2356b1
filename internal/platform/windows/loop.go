//go:build windows

package windows

import (
	"runtime"
	"sync"
	"unsafe"

	win "golang.org/x/sys/windows"

	"saccade/internal/fault"
)

var (
	registerClass   = user32.NewProc("RegisterClassW")
	createWindow    = user32.NewProc("CreateWindowExW")
	defWindowProc   = user32.NewProc("DefWindowProcW")
	getMessage      = user32.NewProc("GetMessageW")
	dispatchMessage = user32.NewProc("DispatchMessageW")
	postQuitMessage = user32.NewProc("PostQuitMessage")
)

// A handler sees each message of its window before Windows' default does.
type handler func(message, wParam uintptr)

// handlers holds the handler of each of our windows.
var handlers sync.Map

var windowProcedure = win.NewCallback(func(h handle, message, wParam, lParam uintptr) uintptr {
	const destroyed = 0x0002
	if message = uintptr(uint32(message)); message == destroyed {
		call(postQuitMessage, 0)
	} else if hear, ok := handlers.Load(h); ok {
		hear.(handler)(message, wParam)
	}
	return call(defWindowProc, uintptr(h), message, wParam, lParam)
})

// windowClass is a WNDCLASSW.
type windowClass struct {
	_         uint32
	procedure uintptr
	_         [2]int32
	_         [4]uintptr
	_, name   *uint16
}

// An ownWindow is a hidden window of ours, with a thread that serves it.
type ownWindow struct {
	handle
	ended chan struct{}
}

func newOwnWindow(class string, extra uintptr, hear handler) (ownWindow, error) {
	w, made := ownWindow{ended: make(chan struct{})}, make(chan error)
	go func() {
		runtime.LockOSThread() // for good: the thread ends with its queue
		defer close(w.ended)
		// This fails from the second window on, which changes nothing.
		call(registerClass, uintptr(unsafe.Pointer(&windowClass{procedure: windowProcedure, name: wide(class)})))
		created, _, err := createWindow.Call(extra, uintptr(unsafe.Pointer(wide(class))), 0, stylePopup, 0, 0, 0, 0, 0, 0, 0, 0)
		if created == 0 {
			made <- fault.New(fault.Unavailable, "start saccade from the user's desktop", "cannot make a window: %w", err)
			return
		}
		w.handle = handle(created)
		handlers.Store(w.handle, hear)
		defer handlers.Delete(w.handle)
		made <- nil
		var message [6]uintptr // a MSG
		for int32(call(getMessage, uintptr(unsafe.Pointer(&message)), 0, 0, 0)) > 0 {
			call(dispatchMessage, uintptr(unsafe.Pointer(&message)))
		}
	}()
	err := <-made
	return w, err
}

// Close destroys the window.
func (w ownWindow) Close() error {
	const closeMessage = 0x0010
	err := w.post(closeMessage, 0, 0)
	if err == nil {
		<-w.ended
	}
	return err
}
