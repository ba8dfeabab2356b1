//go:build windows

package windows

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"
	"unicode/utf16"

	win "golang.org/x/sys/windows"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/keysym"
)

var (
	vkKeyScan     = user32.NewProc("VkKeyScanExW")
	mapVirtualKey = user32.NewProc("MapVirtualKeyExW")
)

// A virtualKey is one of Windows' key codes, perhaps with the flag extended.
type virtualKey uint16

// extended marks a key whose scan code has the prefix E0, such as an arrow outside the number pad.
const extended virtualKey = 0x100

var virtualKeys = func() map[act.Key]virtualKey {
	keys := map[act.Key]virtualKey{
		act.Shift: win.VK_LSHIFT, act.Ctrl: win.VK_LCONTROL, act.Alt: win.VK_LMENU, "Shift_R": win.VK_RSHIFT,
		"Return": win.VK_RETURN, "Escape": win.VK_ESCAPE, "Tab": win.VK_TAB, "space": win.VK_SPACE, "BackSpace": win.VK_BACK,
		"Caps_Lock": win.VK_CAPITAL, "Scroll_Lock": win.VK_SCROLL, "Pause": win.VK_PAUSE,
		"KP_Add": win.VK_ADD, "KP_Subtract": win.VK_SUBTRACT, "KP_Multiply": win.VK_MULTIPLY, "KP_Decimal": win.VK_DECIMAL,
	}
	for name, key := range map[act.Key]virtualKey{
		"Control_R": win.VK_RCONTROL, "Alt_R": win.VK_RMENU, "ISO_Level3_Shift": win.VK_RMENU, act.Super: win.VK_LWIN, "Super_R": win.VK_RWIN,
		"Insert": win.VK_INSERT, "Delete": win.VK_DELETE, "Home": win.VK_HOME, "End": win.VK_END, "Page_Up": win.VK_PRIOR, "Page_Down": win.VK_NEXT,
		"Left": win.VK_LEFT, "Right": win.VK_RIGHT, "Up": win.VK_UP, "Down": win.VK_DOWN,
		"Num_Lock": win.VK_NUMLOCK, "Print": win.VK_SNAPSHOT, "Menu": win.VK_APPS, "KP_Enter": win.VK_RETURN, "KP_Divide": win.VK_DIVIDE,
		"XF86AudioPlay": win.VK_MEDIA_PLAY_PAUSE, "XF86AudioPause": win.VK_MEDIA_PLAY_PAUSE, "XF86AudioStop": win.VK_MEDIA_STOP,
		"XF86AudioNext": win.VK_MEDIA_NEXT_TRACK, "XF86AudioPrev": win.VK_MEDIA_PREV_TRACK, "XF86AudioMute": win.VK_VOLUME_MUTE,
		"XF86AudioRaiseVolume": win.VK_VOLUME_UP, "XF86AudioLowerVolume": win.VK_VOLUME_DOWN,
		"XF86Back": win.VK_BROWSER_BACK, "XF86Forward": win.VK_BROWSER_FORWARD, "XF86Reload": win.VK_BROWSER_REFRESH,
	} {
		keys[name] = key | extended
	}
	for n := range 24 {
		keys[act.Key("F"+strconv.Itoa(n+1))] = win.VK_F1 + virtualKey(n)
	}
	for n := range 10 {
		keys[act.Key("KP_"+strconv.Itoa(n))] = win.VK_NUMPAD0 + virtualKey(n)
	}
	return keys
}()

// The flags of a key event.
const (
	keyExtended = 1 << iota
	keyUp
	keyUnicode
)

const keyboardKind = 1

// press carries the scan code too, which browsers and games go by.
func (k virtualKey) press(layout uintptr) keyInput {
	event := keyInput{kind: keyboardKind, key: uint16(k &^ extended)}
	event.scan = uint16(call(mapVirtualKey, uintptr(event.key), 0, layout))
	if k&extended != 0 {
		event.flags = keyExtended
	}
	return event
}

// releases returns the events that undo presses.
func releases(presses ...keyInput) []keyInput {
	ups := slices.Clone(presses)
	slices.Reverse(ups)
	for i := range ups {
		ups[i].flags |= keyUp
	}
	return ups
}

// strokes returns the events that enter a character, whatever the layout and the lock keys.
func strokes(r rune, layout uintptr) (events []keyInput) {
	if name, ok := map[rune]act.Key{'\n': "Return", '\t': "Tab"}[r]; ok {
		press := virtualKeys[name].press(layout)
		return append(append(events, press), releases(press)...)
	}
	for _, unit := range utf16.AppendRune(nil, r) {
		press := keyInput{kind: keyboardKind, scan: unit, flags: keyUnicode}
		events = append(append(events, press), releases(press)...)
	}
	return events
}

// layout returns the keyboard layout of the window's thread.
func (h handle) layout() uintptr {
	thread, _ := h.runner()
	return uintptr(win.GetKeyboardLayout(thread))
}

// A Keyboard implements act.Keyboard.
type Keyboard struct {
	// OnPaste, if set, is told of each Ctrl+V that was sent.
	OnPaste func()
	// held remembers what was pressed for each key, as the layout may change before its release.
	held map[act.Key][]keyInput
}

// Key implements act.Keyboard.
func (k *Keyboard) Key(_ context.Context, key act.Key, down bool) error {
	if !down {
		presses := k.held[key]
		delete(k.held, key)
		return inject(releases(presses...)...)
	}
	window := foreground()
	presses, err := k.pressesFor(key, window.layout())
	if err == nil {
		err = window.reachable()
	}
	if err == nil {
		err = inject(presses...)
	}
	if err != nil {
		return err
	}
	if k.held == nil {
		k.held = map[act.Key][]keyInput{}
	}
	if k.held[key] = presses; key == "v" && k.held[act.Ctrl] != nil && k.OnPaste != nil {
		k.OnPaste()
	}
	return nil
}

func (k *Keyboard) pressesFor(key act.Key, layout uintptr) (presses []keyInput, err error) {
	if code, ok := virtualKeys[key]; ok {
		return []keyInput{code.press(layout)}, nil
	}
	sym, _ := keysym.FromKey(key)
	r, printable := keysym.Rune(sym)
	switch {
	case !printable || utf16.RuneLen(r) != 1:
		return nil, fault.New(fault.InvalidArgument, "use another key, or type for text", "Windows has no key %q", key)
	case 'a' <= r && r <= 'z':
		// Shortcuts go by these codes, also under a layout without Latin letters.
		return []keyInput{virtualKey(r - 'a' + 'A').press(layout)}, nil
	}
	found := int16(call(vkKeyScan, uintptr(r), layout))
	if found < 0 {
		if len(k.held) > 0 {
			return nil, fault.New(fault.InvalidArgument, "use a key of the user's keyboard layout", "the keyboard layout has no key %q to use in a shortcut", key)
		}
		return strokes(r, layout)[:1], nil
	}
	for bit, modifier := range []act.Key{act.Shift, act.Ctrl, act.Alt} {
		if found>>(8+bit)&1 != 0 && k.held[modifier] == nil {
			presses = append(presses, virtualKeys[modifier].press(layout))
		}
	}
	return append(presses, virtualKey(found&0xff).press(layout)), nil
}

const (
	// keyPause follows each character. Some text controls look a character up only when they get round to its event.
	keyPause = 2 * time.Millisecond
	// burst is how many characters are sent before the application must answer. A full queue drops input.
	burst = 32
)

// Type implements act.Keyboard.
func (k *Keyboard) Type(ctx context.Context, text string, before func() error) (sent int, err error) {
	var checked handle
	for _, r := range text {
		window := foreground()
		if window != checked {
			if err := window.reachable(); err != nil {
				return sent, err
			}
			checked = window
		}
		if sent%burst == burst-1 {
			if err := window.await(ctx); err != nil && !errors.Is(err, errors.ErrUnsupported) {
				return sent, err
			}
		}
		if err := before(); err != nil {
			return sent, err
		}
		if err := inject(strokes(r, window.layout())...); err != nil {
			return sent, err
		}
		sent++
		time.Sleep(keyPause)
	}
	return sent, nil
}
