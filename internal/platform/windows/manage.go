//go:build windows

package windows

import (
	"context"
	"image"
	"os"

	win "golang.org/x/sys/windows"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/observe"
)

var (
	showWindowAsync     = user32.NewProc("ShowWindowAsync")
	setForegroundWindow = user32.NewProc("SetForegroundWindow")
	lastActivePopup     = user32.NewProc("GetLastActivePopup")
	setWindowPos        = user32.NewProc("SetWindowPos")
)

// The flags of SetWindowPos.
const (
	keepOrder  = 0x0004
	noActivate = 0x0010
	showWindow = 0x0040
	noWait     = 0x4000
)

// Change implements act.WindowManager. It waits for no application.
func (*Windows) Change(_ context.Context, w observe.Window, c act.WindowChange) error {
	h := handleOf(w)
	if !win.IsWindow(win.HWND(h)) {
		return fault.New(fault.Stale, "list the windows again", "the window has closed")
	}
	if err := h.reachable(); err != nil {
		return err
	}
	switch c.Action {
	case act.FocusWindow:
		return h.focus()
	case act.Minimize:
		h.show(win.SW_MINIMIZE)
	case act.Maximize:
		h.show(win.SW_MAXIMIZE)
	case act.Restore:
		h.show(win.SW_SHOWNORMAL)
	case act.Close:
		const systemCommand, closeCommand = 0x0112, 0xF060
		return h.post(systemCommand, closeCommand, 0)
	case act.Kill:
		return kill(uint32(w.PID))
	case act.Move, act.Resize, act.Center:
		return h.place(c)
	default:
		return fault.New(fault.Unavailable, "use focus, minimize, maximize, restore, move, resize, center, close or kill", "Windows has no window action %s", c.Action)
	}
	return nil
}

func (h handle) show(how uintptr) { call(showWindowAsync, uintptr(h), how) }

func (h handle) focus() error {
	style := h.info().style
	if style&styleMinimized != 0 {
		h.show(win.SW_RESTORE)
	}
	if style&styleDisabled != 0 {
		h = handle(call(lastActivePopup, uintptr(h))) // the modal dialog
	}
	// Only the process that sent the last input may choose the foreground window. This input does nothing.
	if err := inject(mouseInput{}); err != nil {
		return err
	}
	call(setForegroundWindow, uintptr(h)) // the caller looks whether it worked
	return nil
}

func kill(pid uint32) error {
	const hint = "close the window instead"
	if int(pid) == os.Getpid() || pid == handle(win.GetShellWindow()).pid() || programName(pid) == "applicationframehost" {
		return fault.New(fault.Unavailable, hint, "the window has no process of its own")
	}
	process, err := win.OpenProcess(win.PROCESS_TERMINATE, false, pid)
	if err == nil {
		defer release(process)
		err = win.TerminateProcess(process, 1)
	}
	if err != nil {
		return fault.New(fault.Unavailable, hint, "cannot kill process %d: %w", pid, err)
	}
	return nil
}

// place moves or resizes the window's content, and its frame with it.
func (h handle) place(c act.WindowChange) error {
	all, err := currentScreens()
	if err != nil {
		return err
	}
	info := h.info()
	if info.style&(styleMinimized|styleMaximized) != 0 {
		return fault.New(fault.Unavailable, "restore it first", "the window is minimised or maximised")
	}
	content, frame := h.boxes(info)
	box, monitor := rectangle(info.window), all.showing(frame)
	switch c.Action {
	case act.Move:
		if other, ok := all.at(c.To); ok {
			monitor = other
		}
		box = box.Add(monitor.corner(c.To).Sub(content.Min))
	case act.Resize:
		box.Max = box.Max.Add(image.Pt(scaled(c.Width, monitor.Scale), scaled(c.Height, monitor.Scale)).Sub(content.Size()))
	default:
		box = box.Add(monitor.toCenter(frame))
	}
	if err := h.position(0, box, keepOrder|noActivate|noWait); err != nil {
		return fault.New(fault.Unavailable, "list the windows again", "cannot place the window: %w", err)
	}
	return nil
}

func (h handle) position(behind uintptr, box image.Rectangle, flags uintptr) error {
	return succeeds(setWindowPos, uintptr(h), behind, uintptr(box.Min.X), uintptr(box.Min.Y), uintptr(box.Dx()), uintptr(box.Dy()), flags)
}
