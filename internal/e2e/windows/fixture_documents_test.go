//go:build windows

package windows_test

import "saccade/internal/desktest"

// buildDocuments has a field above two inner windows that look alike. "Invoice" hides all of the controls of "Letter".
// Without mdi they are plain child windows with title bars.
func (f *fixture) buildDocuments(title string, mdi bool) {
	const visibleWindow, clipsChildren, captioned, mdiChild, firstID = 0x10CF0000, 0x02000000, 0x04C00000, 0x40, 1000
	var area uintptr
	frame := register("Documents", func(window, message, wParam, lParam uintptr) (uintptr, bool) {
		const resized = 0x0005 // by default the area then fills the frame
		if message == resized {
			return 0, true
		}
		return user("DefFrameProcW", window, area, message, wParam, lParam), true
	})
	f.window = user("CreateWindowExW", 0, text(frame), text(title), visibleWindow|clipsChildren, 40, 30, 700, 520, 0, 0, 0, 0)
	f.add("STATIC", "Filter label", "Filter", 0, 10, 8, 60, 24)
	f.add("EDIT", "Filter", "", borderStyle, 80, 8, 200, 24)
	class, outer, holder, extra := register("Document", f.document), f.window, f.window, uintptr(0)
	if mdi {
		area = user("CreateWindowExW", 0, text("MDICLIENT"), 0, childStyle|clipsChildren, 0, 40, 690, 440, outer, 1, 0, address(&[2]uintptr{1: firstID}))
		holder, extra = area, mdiChild
	}
	for i, d := range []struct{ title, own string }{{"Letter", "Discard draft"}, {"Invoice", "Mark as paid"}} {
		f.window = user("CreateWindowExW", extra, text(class), text(d.title), childStyle|captioned, 0, uintptr(40+30*i), 400, 260, holder, 0, 0, 0)
		f.controls[d.title] = f.window
		user("BringWindowToTop", f.window)
		top := uintptr(50 - 30*i)
		f.add("STATIC", "label#"+d.title, "Subject", 0, 20, top, 70, 24)
		f.add("EDIT", "Subject#"+d.title, "", borderStyle, 100, top, 220, 24)
		f.add("BUTTON", "Send#"+d.title, "Send", 0, 20, top+40, 140, 32)
		f.add("BUTTON", d.own+"#"+d.title, d.own, 0, 20, top+80, 140, 32)
	}
	f.window = outer
}

func (f *fixture) document(window, message, wParam, lParam uintptr) (uintptr, bool) {
	switch name, notice := f.nameOf(lParam), uint16(wParam>>16); {
	case message != commandMessage:
		return user("DefMDIChildProcW", window, message, wParam, lParam), true
	case notice == editChanged:
		f.tellText(name)
	case notice == 0:
		f.tell(desktest.Event{Event: "click", Name: name})
	}
	return 0, true
}
