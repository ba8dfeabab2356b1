package assemble

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"saccade/internal/fault"
	"saccade/internal/guard"
	"saccade/internal/platform/windows"
	"saccade/internal/settings"
)

// Open connects to the user's desktop, the only one that Windows has.
func Open(_ context.Context, s settings.Settings) (_ *Desktop, err error) {
	if !s.Desktop.OnHost() {
		return nil, fault.New(fault.Unavailable, "use --desktop host, which is read-only until --allow-host-input", "Windows has no private desktop")
	}
	d := &Desktop{Kind: "host", Display: "windows", ReadOnly: !s.Desktop.AllowHostInput}
	defer func() {
		if err != nil {
			err = errors.Join(err, d.Close())
		}
	}()
	guard.ReserveState(s.State.Path())
	if err := d.equip(s); err != nil {
		return nil, err
	}
	// Loading ONNX Runtime while another thread loads the desktop's libraries can deadlock Wine's loader.
	d.Models.Capabilities()
	launcher := windows.Launcher{Env: slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return guard.Withheld(s, name)
	})}
	d.Devices.Launcher, d.Devices.Commander = launcher, launcher
	d.Lock = lockAt(filepath.Join(s.State.Path(), "desktop.lock"))
	d.keepHandsOff(windows.Unlocked, windows.OwnDesktopShown)
	return d, d.probe(s.Backends)
}

// probe picks a back end for each capability. Only capture is needed, and status tells why another is missing.
func (d *Desktop) probe(order settings.Backends) error {
	if err := d.choose("capture", order.Capture, candidate{"win32", func() error {
		capturer, err := windows.NewCapturer()
		if err == nil {
			d.Sources.Capture, d.Sources.Cursor, d.closers = capturer, windows.Pointer{}, append(d.closers, capturer)
		}
		return err
	}}); err != nil {
		return err
	}
	source := &windows.Windows{}
	trees := func(name string) candidate {
		return candidate{name, func() error {
			t, err := windows.NewTrees(source, name == "uia")
			if err == nil {
				d.Sources.Tree, d.Devices.Invoker = t, t
			}
			return err
		}}
	}
	if err := d.choose("tree", order.Tree, trees("uia"), trees("msaa")); err != nil {
		d.lack("a11y", err)
	}
	if err := d.choose("windows", order.Windows, candidate{"win32", func() error {
		d.Sources.Windows, d.Devices.Manager, d.Pinger = source, source, source
		return nil
	}}); err != nil {
		d.lack("windows", err)
	}
	keyboard := &windows.Keyboard{}
	_ = d.choose("clipboard", order.Clipboard, candidate{"win32", func() error {
		clipboard, err := windows.NewClipboard()
		if err == nil {
			d.Devices.Clipboard, keyboard.OnPaste, d.closers = clipboard, clipboard.Pasted, append(d.closers, clipboard)
		}
		return err
	}})
	_ = d.choose("overlay", order.Overlay, candidate{"win32", func() error {
		overlay, err := windows.NewOverlay()
		if err == nil {
			d.Devices.Overlay, d.closers = overlay, append(d.closers, overlay)
		}
		return err
	}})
	if d.ReadOnly {
		d.probed = append(d.probed, Capability{Name: "input", Problem: "Windows has no private desktop, and the user's is read-only", Remedy: "pass --allow-host-input"})
	} else {
		_ = d.choose("input", order.Input, candidate{"win32", func() error {
			d.Devices.Pointer, d.Devices.Keyboard = windows.Pointer{}, keyboard
			return nil
		}})
	}
	d.explainBarriers()
	return nil
}

// explainBarriers has status and doctor tell of what only Windows puts in the way.
func (d *Desktop) explainBarriers() {
	explain := func(name, well string, problem func() error) {
		d.probed = append(d.probed, Capability{Name: name, Backend: well})
		d.remark(name, problem)
	}
	explain("elevation", "a window run as administrator takes input only if saccade is too", func() error {
		listed, _ := new(windows.Windows).Windows(context.Background()) // capture reports that failure
		return windows.Elevated(listed)
	})
	explain("secure desktop", "sign-in and User Account Control prompts cannot be seen or operated", windows.Unlocked)
	explain("runtime", "Visual C++", windows.VisualCRuntime)
}
