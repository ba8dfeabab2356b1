//go:build windows

package windows

import (
	"context"
	"errors"
	"image"
	"runtime"
	"strings"
	"sync/atomic"
	"time"
	"unsafe"

	win "golang.org/x/sys/windows"

	"saccade/internal/fault"
	"saccade/observe"
)

var (
	enumDisplayMonitors = user32.NewProc("EnumDisplayMonitors")
	getMonitorInfo      = user32.NewProc("GetMonitorInfoW")
	getDpiForMonitor    = win.NewLazySystemDLL("shcore.dll").NewProc("GetDpiForMonitor")
	setProcessAwareness = user32.NewProc("SetProcessDpiAwarenessContext")
	getThreadAwareness  = user32.NewProc("GetThreadDpiAwarenessContext")
	awarenessOfContext  = user32.NewProc("GetAwarenessFromDpiAwarenessContext")

	getDC              = user32.NewProc("GetDC")
	releaseDC          = user32.NewProc("ReleaseDC")
	createCompatibleDC = gdi32.NewProc("CreateCompatibleDC")
	createDIBSection   = gdi32.NewProc("CreateDIBSection")
	selectObject       = gdi32.NewProc("SelectObject")
	deleteObject       = gdi32.NewProc("DeleteObject")
	deleteDC           = gdi32.NewProc("DeleteDC")
	bitBlt             = gdi32.NewProc("BitBlt")
	gdiFlush           = gdi32.NewProc("GdiFlush")
)

// useDevicePixels keeps Windows from scaling what it tells this process.
func useDevicePixels() error {
	const perMonitorV2, perMonitor = ^uintptr(3), 2
	if setProcessAwareness.Find() != nil {
		return fault.New(fault.Unavailable, "update Windows", "saccade needs Windows 10 version 1703 or newer")
	}
	// It can be set only once, and a program that embeds saccade may have done so.
	call(setProcessAwareness, perMonitorV2)
	if int32(call(awarenessOfContext, call(getThreadAwareness))) != perMonitor {
		return fault.New(fault.Unavailable, "declare PerMonitorV2 in the program's manifest, and clear any high-DPI override in its properties",
			"this process is not aware of each monitor's scale, so its clicks would miss")
	}
	return nil
}

var collectMonitor = win.NewCallback(func(monitor, _, _ uintptr, list *[]screen) uintptr {
	info := struct {
		size         uint32
		device, work win.Rect
		flags        uint32
		name         [32]uint16
	}{}
	info.size = uint32(unsafe.Sizeof(info))
	if succeeds(getMonitorInfo, monitor, uintptr(unsafe.Pointer(&info))) != nil {
		return 1 // it has just been unplugged
	}
	const normalDPI = 96
	dpi := [2]uint32{normalDPI, normalDPI}
	call(getDpiForMonitor, monitor, 0, uintptr(unsafe.Pointer(&dpi[0])), uintptr(unsafe.Pointer(&dpi[1])))
	*list = append(*list, screen{
		Monitor: observe.Monitor{Name: strings.TrimPrefix(win.UTF16ToString(info.name[:]), `\\.\`), Scale: float64(dpi[0]) / normalDPI},
		device:  rectangle(info.device), work: rectangle(info.work),
	})
	return 1
})

// currentScreens returns at least one monitor.
func currentScreens() (screens, error) {
	var all []screen
	call(enumDisplayMonitors, 0, 0, collectMonitor, uintptr(unsafe.Pointer(&all)))
	if len(all) == 0 {
		return nil, fault.New(fault.Unavailable, "connect or enable a monitor", "the desktop has no monitor")
	}
	latestScreens.Store(&timedScreens{arrange(all), time.Now()})
	return all, nil
}

type timedScreens struct {
	screens
	at time.Time
}

var latestScreens atomic.Pointer[timedScreens]

// recentScreens spares the rest of a look from listing the monitors that its capture just has. Input must not use it.
func recentScreens() (screens, error) {
	const oneLook = 250 * time.Millisecond
	if latest := latestScreens.Load(); latest != nil && time.Since(latest.at) < oneLook {
		return latest.screens, nil
	}
	return currentScreens()
}

// bitmapHeader is a BITMAPINFOHEADER.
type bitmapHeader struct {
	size          uint32
	width, height int32
	planes, depth uint16
	_             [6]uint32
}

// A surface is a bitmap whose memory both GDI and Go can reach.
type surface struct {
	bitmap uintptr
	pixels *observe.Pixels
}

func newSurface(size image.Point) (surface, error) {
	// A negative height puts the top row first.
	header := bitmapHeader{size: uint32(unsafe.Sizeof(bitmapHeader{})), width: int32(size.X), height: -int32(size.Y), planes: 1, depth: 32}
	var memory *byte
	bitmap, _, err := createDIBSection.Call(0, uintptr(unsafe.Pointer(&header)), 0, uintptr(unsafe.Pointer(&memory)), 0, 0)
	if bitmap == 0 {
		return surface{}, fault.New(fault.Unavailable, "free some memory", "cannot make a bitmap of %v: %w", size, err)
	}
	return surface{bitmap, &observe.Pixels{Pix: unsafe.Slice(memory, 4*size.X*size.Y), Stride: 4 * size.X, Width: size.X, Height: size.Y}}, nil
}

// A Capturer implements observe.Capturer with GDI.
type Capturer struct{ surfaces []surface }

// NewCapturer makes the whole process count in device pixels, as all of this package needs.
func NewCapturer() (*Capturer, error) {
	if err := inUserSession(); err != nil {
		return nil, err
	}
	return &Capturer{}, useDevicePixels()
}

// Capture implements observe.Capturer.
func (c *Capturer) Capture(context.Context) ([]observe.Frame, error) {
	all, err := currentScreens()
	if err != nil {
		return nil, err
	}
	// A device context belongs to its thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	desktop := call(getDC, 0)
	defer call(releaseDC, 0, desktop)
	memory := call(createCompatibleDC, desktop)
	defer call(deleteDC, memory)

	frames := make([]observe.Frame, len(all))
	for i, s := range all {
		into, err := c.surfaceFor(i, s.device.Size())
		if err != nil {
			return nil, err
		}
		// The desktop is always composited, so layered windows show without CAPTUREBLT, which makes the pointer flicker.
		const sourceCopy = 0x00CC0020
		previous := call(selectObject, memory, into.bitmap)
		err = succeeds(bitBlt, memory, 0, 0, uintptr(s.device.Dx()), uintptr(s.device.Dy()), desktop, uintptr(s.device.Min.X), uintptr(s.device.Min.Y), sourceCopy)
		call(gdiFlush)
		call(selectObject, memory, previous)
		if err != nil {
			if hidden := OwnDesktopShown(); hidden != nil {
				return nil, hidden
			}
			return nil, fault.New(fault.Unavailable, "if this is a Remote Desktop session, connect to it and do not minimise it", "cannot capture the screen: %w", err)
		}
		frames[i] = observe.Frame{Monitor: s.Monitor, Pixels: into.pixels}
	}
	return frames, nil
}

func (c *Capturer) surfaceFor(monitor int, size image.Point) (surface, error) {
	if monitor == len(c.surfaces) {
		c.surfaces = append(c.surfaces, surface{})
	}
	if old := c.surfaces[monitor]; old.pixels == nil || old.pixels.Bounds().Size() != size {
		made, err := newSurface(size)
		if err != nil {
			return made, err
		}
		call(deleteObject, old.bitmap)
		c.surfaces[monitor] = made
	}
	return c.surfaces[monitor], nil
}

// Close frees the pixels of the last capture.
func (c *Capturer) Close() (err error) {
	for _, s := range c.surfaces {
		if s.bitmap != 0 {
			err = errors.Join(err, succeeds(deleteObject, s.bitmap))
		}
	}
	c.surfaces = nil
	return err
}
