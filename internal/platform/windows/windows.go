//go:build windows

package windows

import (
	"cmp"
	"context"
	"image"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"unsafe"

	win "golang.org/x/sys/windows"

	"saccade/observe"
)

var (
	getMenu         = user32.NewProc("GetMenu")
	getTitleBarInfo = user32.NewProc("GetTitleBarInfo")
	hungBehindGhost = user32.NewProc("HungWindowFromGhostWindow")
)

const (
	menuClass = "#32768"
	// storeFrameClass is the frame that one shared process draws around each Store application.
	storeFrameClass = "ApplicationFrameWindow"
)

// scenery holds the classes of top-level windows that are no windows to a user.
var scenery = []string{"Progman", "WorkerW", "SysShadow", "MSO_BORDEREFFECT_WINDOW_CLASS"}

var kindOfClass = map[string]observe.WindowKind{
	menuClass: observe.KindPopup, "ComboLBox": observe.KindPopup, "#32770": observe.KindDialog,
	"tooltips_class32": observe.KindTooltip, "Shell_TrayWnd": observe.KindPanel, "Shell_SecondaryTrayWnd": observe.KindPanel,
}

// Windows implements observe.WindowSource, observe.Pinger and act.WindowManager.
type Windows struct {
	last atomic.Pointer[[]observe.Window]
}

// listed returns the latest list, which must not be changed.
func (ws *Windows) listed() []observe.Window { return *cmp.Or(ws.last.Load(), new([]observe.Window)) }

func (h handle) String() string {
	if h == 0 {
		return ""
	}
	return strconv.FormatUint(uint64(h), 16)
}

func handleOf(w observe.Window) handle {
	h, _ := strconv.ParseUint(w.Handle, 16, 64) // 0 names no window
	return handle(h)
}

// Windows implements observe.WindowSource. It waits for no application.
func (ws *Windows) Windows(context.Context) ([]observe.Window, error) {
	all, err := recentScreens()
	if err != nil {
		return nil, err
	}
	var list []observe.Window
	focused, apps := foreground(), map[int]string{}
	before := ws.listed()
	handles := handle(0).descendants()
	if focused != 0 && !slices.Contains(handles, focused) {
		// The Start menu and its search lie in a band above the others, which is not enumerated.
		handles = slices.Insert(handles, 0, focused)
	}
	for _, h := range handles {
		w, ok := h.describe(all)
		if !ok {
			continue
		}
		// A process id alone may have gone to another program.
		if i := slices.IndexFunc(before, func(old observe.Window) bool { return old.Handle == w.Handle && old.PID == w.PID && old.App != "" }); i >= 0 {
			apps[w.PID] = before[i].App
		} else if _, known := apps[w.PID]; !known {
			apps[w.PID] = programName(uint32(w.PID))
		}
		w.App, w.Focused = apps[w.PID], h == focused && !w.Hidden
		list = append(list, w)
	}
	// Many programs have an invisible window own their real ones.
	for i, w := range list {
		if w.OwnerHandle != "" && !slices.ContainsFunc(list, func(owner observe.Window) bool { return owner.Handle == w.OwnerHandle }) {
			list[i].OwnerHandle, list[i].OwnerKnown, list[i].Modal = "", false, false
		}
	}
	ws.last.Store(new(slices.Clone(list)))
	return list, nil
}

func (h handle) describe(all screens) (w observe.Window, listed bool) {
	if !h.shown() {
		return w, false
	}
	info, class := h.info(), h.class()
	const clickThrough = extraLayered | extraTransparent
	content, frame := h.boxes(info)
	if frame.Dx() <= 1 || frame.Dy() <= 1 || slices.Contains(scenery, class) || class == overlayClass ||
		info.extra&clickThrough == clickThrough && kindOfClass[class] != observe.KindTooltip {
		return w, false
	}
	// A window is cloaked on another virtual desktop, and so are the shell's idle panels.
	var cloaked uint32
	_ = win.DwmGetWindowAttribute(win.HWND(h), win.DWMWA_CLOAKED, unsafe.Pointer(&cloaked), uint32(unsafe.Sizeof(cloaked))) // then it is not
	w = observe.Window{Handle: h.String(), Title: h.title(), PID: int(h.contentOf(class).pid()), Hidden: cloaked != 0 || info.style&styleMinimized != 0}
	if cloaked != 0 && (w.Title == "" || class == storeFrameClass || class == "Windows.UI.Core.CoreWindow") {
		return w, false
	}
	if info.style&styleMinimized == 0 {
		if w.Bounds = all.logical(content); content != frame {
			w.Outer = all.logical(frame)
		}
	}
	owner := h.owner()
	w.Kind = kindOf(class, info, owner != 0 && owner.shown())
	if w.Kind == observe.KindPopup || w.Kind == observe.KindTooltip {
		state := h.inputState()
		owner = cmp.Or(owner, handle(state.MenuOwner).root(), handle(state.Active))
	} else {
		w.Modal = owner != 0 && owner.info().style&styleDisabled != 0
	}
	if w.OwnerKnown = true; owner != h {
		w.OwnerHandle = owner.String()
	}
	return w, true
}

func kindOf(class string, info windowInfo, owned bool) observe.WindowKind {
	bare := info.style&styleCaption != styleCaption && info.style&styleSizable == 0 && info.style&stylePopup != 0
	switch kind, known := kindOfClass[class]; {
	case known:
		return kind
	case bare && info.extra&(extraToolWindow|extraNoActivate) != 0 && owned:
		return observe.KindPopup
	case bare && info.extra&(extraToolWindow|extraNoActivate) != 0:
		return observe.KindPanel
	case owned:
		return observe.KindDialog
	}
	return observe.KindWindow
}

// boxes returns what the application draws, menu bar included, and that with the visible frame.
func (h handle) boxes(info windowInfo) (content, frame image.Rectangle) {
	// The window's own rectangle includes borders that cannot be seen.
	visible := info.window
	_ = win.DwmGetWindowAttribute(win.HWND(h), win.DWMWA_EXTENDED_FRAME_BOUNDS, unsafe.Pointer(&visible), uint32(unsafe.Sizeof(visible))) // then it has none
	frame = rectangle(visible)
	if info.style&styleCaption != styleCaption {
		return frame, frame
	}
	content = rectangle(info.client)
	// A scroll bar of the window itself lies outside its client area.
	content.Max.X = max(content.Max.X, int(info.window.Right)-int(info.borderWidth))
	if call(getMenu, uintptr(h)) != 0 {
		bar := struct {
			size uint32
			box  win.Rect
			_    [6]uint32
		}{}
		bar.size = uint32(unsafe.Sizeof(bar))
		if succeeds(getTitleBarInfo, uintptr(h), uintptr(unsafe.Pointer(&bar))) == nil && bar.box.Bottom > info.window.Top {
			content.Min.Y = min(content.Min.Y, int(bar.box.Bottom))
		}
	}
	return content.Intersect(frame), frame
}

// content returns the window that the application itself serves, where h is only the system's frame or picture of it.
func (h handle) content() handle { return h.contentOf(h.class()) }

func (h handle) contentOf(class string) handle {
	switch {
	case class == storeFrameClass:
		for _, inner := range h.descendants() {
			if inner.pid() != h.pid() {
				return inner
			}
		}
	case class == "Ghost" && hungBehindGhost.Find() == nil:
		// Windows puts a picture in the place of a window that hangs.
		return cmp.Or(handle(call(hungBehindGhost, uintptr(h))), h)
	}
	return h
}

// programName returns a name such as "notepad", or nothing.
func programName(pid uint32) string {
	process, err := win.OpenProcess(win.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err != nil {
		return ""
	}
	defer release(process)
	var path [1024]uint16
	size := uint32(len(path))
	if win.QueryFullProcessImageName(process, 0, &path[0], &size) != nil {
		return ""
	}
	return strings.TrimSuffix(strings.ToLower(filepath.Base(win.UTF16ToString(path[:size]))), ".exe")
}

// Ping implements observe.Pinger.
func (*Windows) Ping(ctx context.Context, w observe.Window) error { return handleOf(w).await(ctx) }
