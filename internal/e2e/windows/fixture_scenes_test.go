//go:build windows

package windows_test

import (
	"fmt"
	"strconv"

	"saccade/internal/desktest"
)

const (
	commandMessage = 0x0111
	editChanged    = 0x0300
)

func (f *fixture) buildProbe(title string) {
	const visiblePopup, multiline = 0x90000000, 0x0044
	f.window = user("CreateWindowExW", 0, text(register("Probe", f.probe)), text(title), visiblePopup, 130, 110, 600, 500, 0, 0, 0, 0)
	f.add("EDIT", "Text", "", multiline|borderStyle, 0, 400, 600, 100)
}

// buttonMessages holds the button of each message that presses one. The next message releases it.
var buttonMessages = map[uintptr]int{0x201: 1, 0x207: 2, 0x204: 3, 0x20B: 7}

func (f *fixture) probe(window, message, wParam, lParam uintptr) (uintptr, bool) {
	const setFocus, motion, wheel, sideWheel, notch = 0x0007, 0x0200, 0x020A, 0x020E, 120
	e := desktest.Event{Name: "Probe", X: float64(int16(lParam)), Y: float64(int16(lParam >> 16))}
	high := int16(wParam >> 16)
	switch {
	case message == paintMessage:
		paint(window, func(dc uintptr) {
			for i := range int32(3) {
				fill(dc, 40+120*i, 40, 80, 0xff<<(8*i))
			}
		})
	case message == setFocus:
		user("SetFocus", f.controls["Text"])
	case message == commandMessage && high == editChanged:
		f.tellText("Text")
	case message == motion:
		e.Event = "motion"
	case message == wheel:
		e.Event, e.DY = "wheel", -float64(high)/notch
	case message == sideWheel:
		e.Event, e.DX = "wheel", float64(high)/notch
	case buttonMessages[message] != 0:
		e.Event, e.Button = "press", buttonMessages[message]+int(high)
	case buttonMessages[message-1] != 0:
		e.Event, e.Button = "release", buttonMessages[message-1]+int(high)
	default:
		return 0, false
	}
	if e.Event != "" {
		e.Mods = modifiers()
		f.tell(e)
	}
	return 0, true
}

// buildForm has a control for each way to a tree: "Increment" has a UI
// Automation provider, "Older" speaks MSAA, and the rest have standard classes.
// Only a template can find the picture "Logo".
func (f *fixture) buildForm(title string) {
	const visibleWindow, submenu, checkBox, password, disabled, scrolls = 0x10CF0000, 0x10, 3, 0x20, 0x08000000, 0x80
	bar, file := user("CreateMenu"), user("CreatePopupMenu")
	user("AppendMenuW", file, 0, 1, text("New"))
	user("AppendMenuW", file, 0, 2, text("Print"))
	user("AppendMenuW", bar, submenu, file, text("File"))
	f.window = user("CreateWindowExW", 0, text(register("Form", f.form)), text(title), visibleWindow, 40, 30, 700, 520, 0, bar, 0, 0)
	f.add(register("Automated", f.drawnButton("Increment", provideAutomation)), "Increment", "", borderStyle, 20, 20, 120, 32)
	f.add(register("Accessible", f.drawnButton("Older", provideAccessible)), "Older", "", borderStyle, 160, 20, 120, 32)
	f.add(register("Logo", f.logo), "Logo", "", 0, 300, 20, 48, 48)
	f.add("STATIC", "Count", "Count: 0", 0, 20, 70, 120, 24)
	f.add("BUTTON", "Inert", "Inert", 0, 20, 110, 120, 32)
	f.add("BUTTON", "Locked", "Locked", disabled, 160, 110, 120, 32)
	f.add("BUTTON", "Open dialog", "&Open dialog", 0, 20, 160, 120, 32)
	f.add("BUTTON", "Subscribe", "Subscribe", checkBox, 160, 160, 120, 32)
	for i, name := range []string{"Email", "Password"} {
		f.add("STATIC", name+" label", name, 0, 20, uintptr(220+40*i), 90, 24)
		f.add("EDIT", name, "", borderStyle|scrolls|uintptr(i*password), 120, uintptr(220+40*i), 220, 24)
	}
	f.add("LISTBOX", "Items", "", borderStyle, 400, 20, 270, 300)
}

func (f *fixture) form(window, message, wParam, lParam uintptr) (uintptr, bool) {
	const resized, labelColours, getCheck, okCancel = 0x0005, 0x0138, 0x00F0, 1
	switch name, notice := f.nameOf(lParam), uint16(wParam>>16); {
	case message == resized && uint16(lParam) > 420:
		user("MoveWindow", f.controls["Items"], 400, 20, uintptr(uint16(lParam))-420, 300, 1)
	case message == labelColours:
		return whiteBrush(), true
	case message != commandMessage:
		return 0, false
	case lParam == 0:
		f.tell(desktest.Event{Event: "menu", Name: map[uint16]string{1: "New", 2: "Print"}[uint16(wParam)]})
	case notice == editChanged:
		f.tellText(name)
	case notice == 0 && name == "Subscribe":
		f.tell(desktest.Event{Event: "toggle", Name: name, Value: strconv.FormatBool(user("SendMessageW", lParam, getCheck, 0, 0) != 0)})
	case notice == 0:
		if f.clicked(name); name == "Open dialog" {
			f.clicked(map[int32]string{1: "OK", 2: "Cancel"}[int32(user("MessageBoxW", window, text("Are you sure?"), text("Confirm"), okCancel))])
		}
	}
	return 0, true
}

func (f *fixture) clicked(name string) {
	if name == "Increment" {
		f.count++
		user("SetWindowTextW", f.controls["Count"], text(fmt.Sprint("Count: ", f.count)))
	}
	f.tell(desktest.Event{Event: "click", Name: name})
}

const leftRelease = 0x0202

// drawnButton is a button that only provide tells of: it has no caption and no known class.
func (f *fixture) drawnButton(name string, provide func(f *fixture, name string, window, wParam, lParam uintptr) uintptr) procedure {
	return func(window, message, wParam, lParam uintptr) (uintptr, bool) {
		const getObject, centred = 0x003D, 0x25
		switch message {
		case paintMessage:
			paint(window, func(dc uintptr) {
				system("gdi32.dll", "SelectObject", dc, f.font)
				user("DrawTextW", dc, text(name), ^uintptr(0), address(&[4]int32{0, 0, 118, 30}), centred)
			})
		case leftRelease:
			f.clicked(name)
		case getObject:
			return provide(f, name, window, wParam, lParam), true
		default:
			return 0, false
		}
		return 0, true
	}
}

func (f *fixture) logo(window, message, _, _ uintptr) (uintptr, bool) {
	switch message {
	case paintMessage:
		paint(window, func(dc uintptr) {
			fill(dc, 4, 4, 28, 0xc06020)
			fill(dc, 20, 20, 24, 0x20a0e0)
			fill(dc, 10, 10, 8, 0xffffff)
		})
	case leftRelease:
		f.clicked("Logo")
	default:
		return 0, false
	}
	return 0, true
}
