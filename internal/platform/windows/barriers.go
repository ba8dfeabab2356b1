//go:build windows

package windows

import (
	"os"
	"slices"
	"sync"
	"unsafe"

	win "golang.org/x/sys/windows"

	"saccade/internal/fault"
	"saccade/observe"
)

var (
	openInputDesktop = user32.NewProc("OpenInputDesktop")
	closeDesktop     = user32.NewProc("CloseDesktop")
	getThreadDesktop = user32.NewProc("GetThreadDesktop")
	getObjectInfo    = user32.NewProc("GetUserObjectInformationW")
	querySession     = win.NewLazySystemDLL("wtsapi32.dll").NewProc("WTSQuerySessionInformationW")
)

// inUserSession refuses session 0, which is the services' and has no screen.
func inUserSession() error {
	var session uint32
	if win.ProcessIdToSessionId(uint32(os.Getpid()), &session) == nil && session == 0 {
		return fault.New(fault.Unavailable, "start saccade from the signed-in user's desktop, not as a service or over SSH", "this process runs in session 0, which has no desktop")
	}
	return nil
}

func desktopName(desktop uintptr) string {
	const nameIndex = 2
	var name [128]uint16
	call(getObjectInfo, desktop, nameIndex, uintptr(unsafe.Pointer(&name)), unsafe.Sizeof(name), 0)
	return win.UTF16ToString(name[:])
}

// OwnDesktopShown is an error while another desktop has the screen and the input.
func OwnDesktopShown() error {
	const readObjects = 1
	if shown := call(openInputDesktop, 0, 0, readObjects); shown != 0 {
		defer call(closeDesktop, shown)
		if desktopName(shown) == desktopName(call(getThreadDesktop, uintptr(win.GetCurrentThreadId()))) {
			return nil
		}
	}
	return fault.New(fault.Unavailable, "ask the user to answer it or sign in",
		"Windows shows the secure desktop (a User Account Control prompt, the sign-in screen or Ctrl+Alt+Del), which no program can see or operate")
}

// Unlocked is OwnDesktopShown, and also an error while the session is locked:
// the lock screen's picture is on the user's own desktop.
func Unlocked() error {
	const currentSession, extendedInfo, locked = ^uint32(0), 25, 0
	// The start of a WTSINFOEXW.
	var info *struct{ level, _, session, state, flags uint32 }
	var size uint32
	if succeeds(querySession, 0, uintptr(currentSession), extendedInfo, uintptr(unsafe.Pointer(&info)), uintptr(unsafe.Pointer(&size))) == nil {
		defer win.WTSFreeMemory(uintptr(unsafe.Pointer(info)))
		if uintptr(size) >= unsafe.Sizeof(*info) && info.level == 1 && info.flags == locked {
			return fault.New(fault.Unavailable, "ask the user to unlock it", "the screen is locked")
		}
	}
	return OwnDesktopShown()
}

// integrity returns a process's integrity level, if it may be asked.
func integrity(pid uint32) (level uint32, err error) {
	process, err := win.OpenProcess(win.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err != nil {
		return 0, err
	}
	defer release(process)
	var token win.Token
	if err := win.OpenProcessToken(process, win.TOKEN_QUERY, &token); err != nil {
		return 0, err
	}
	defer token.Close()
	var label struct {
		win.Tokenmandatorylabel
		_ [68]byte // room for the longest SID
	}
	var size uint32
	if err := win.GetTokenInformation(token, win.TokenIntegrityLevel, (*byte)(unsafe.Pointer(&label)), uint32(unsafe.Sizeof(label)), &size); err != nil {
		return 0, err
	}
	return label.Label.Sid.SubAuthority(uint32(label.Label.Sid.SubAuthorityCount()) - 1), nil
}

func release(h win.Handle) { _ = win.CloseHandle(h) } // it fails only for a handle that is not open

var ownIntegrity = sync.OnceValue(func() uint32 {
	level, _ := integrity(uint32(os.Getpid())) // a process may always ask about itself
	return level
})

// outranks reports whether Windows would drop our input to a process, which it does silently.
func outranks(pid uint32) bool {
	const administrator = 0x3000
	level, err := integrity(pid)
	if err == win.ERROR_ACCESS_DENIED { //nolint:errorlint // it is a bare Errno
		return ownIntegrity() < administrator
	}
	return level > ownIntegrity()
}

const elevationHint = "ask the user to start it without administrator rights, or saccade with them"

// reachable refuses an elevated window.
func (h handle) reachable() error {
	if pid := h.content().pid(); pid != 0 && outranks(pid) {
		return fault.New(fault.Unavailable, elevationHint, "the window's application is elevated, so Windows keeps saccade's input from it")
	}
	return nil
}

// Elevated is an error if input cannot reach one of the windows. It names none, as some may be off limits.
func Elevated(windows []observe.Window) error {
	if !slices.ContainsFunc(windows, func(w observe.Window) bool {
		return !w.Hidden && w.Kind != observe.KindPanel && outranks(uint32(w.PID))
	}) {
		return nil
	}
	return fault.New(fault.Unavailable, elevationHint, "an elevated application is open, and Windows keeps saccade from its tree and its input")
}

// VisualCRuntime is an error if the libraries that ONNX Runtime needs cannot be loaded.
func VisualCRuntime() error {
	for _, name := range []string{"vcruntime140.dll", "vcruntime140_1.dll", "msvcp140.dll", "msvcp140_1.dll"} {
		library, err := win.LoadLibraryEx(name, 0, win.LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
		if err != nil {
			return fault.New(fault.Unavailable, "unpack the whole zip, or run: winget install Microsoft.VCRedist.2015+.x64",
				"the Visual C++ runtime is missing (%s), so ONNX Runtime cannot read text or icons", name)
		}
		_ = win.FreeLibrary(library) // it was only a test
	}
	return nil
}
