//go:build linux

package wayland

import "saccade/act"

// The modifier masks, which XKB fixes.
const (
	shiftMask = 1 << iota
	lockMask
	controlMask
	mod1Mask
	mod2Mask
	mod3Mask
	mod4Mask
	mod5Mask
)

var maskNames = map[uint32]string{
	shiftMask: "Shift", lockMask: "Lock", controlMask: "Control",
	mod1Mask: "Mod1", mod2Mask: "Mod2", mod3Mask: "Mod3", mod4Mask: "Mod4", mod5Mask: "Mod5",
}

// Codes in this file are evdev's.
const (
	tabCode       = 15
	leftCtrlCode  = 29
	leftShiftCode = 42
	capsLockCode  = 58
	numLockCode   = 69
)

// modifierMasks holds the modifier that each key sets.
var modifierMasks = map[uint32]uint32{
	leftShiftCode: shiftMask, 54: shiftMask, leftCtrlCode: controlMask, 97: controlMask,
	56: mod1Mask, 100: mod1Mask, 197: mod1Mask, 125: mod4Mask, 126: mod4Mask, 199: mod4Mask, 84: mod5Mask,
}

// lockMasks holds the modifier that each key toggles.
var lockMasks = map[uint32]uint32{capsLockCode: lockMask, numLockCode: mod2Mask}

// printableRows is the US layout: runs of keys with consecutive codes.
var printableRows = []struct {
	firstCode      uint32
	plain, shifted string
}{
	{2, "1234567890-=", "!@#$%^&*()_+"},
	{16, "qwertyuiop[]", "QWERTYUIOP{}"},
	{30, "asdfghjkl;'`", `ASDFGHJKL:"~`},
	{43, `\zxcvbnm,./`, "|ZXCVBNM<>?"},
}

// namedKeys holds the keys that mean the same in every group.
var namedKeys = map[act.Key]uint32{
	"Escape": 1, "BackSpace": 14, "Tab": tabCode, "Return": 28, "space": 57,
	"Home": 102, "Up": 103, "Prior": 104, "Left": 105, "Right": 106, "End": 107, "Down": 108, "Next": 109,
	"Insert": 110, "Delete": 111, "Print": 99, "Pause": 119, "Menu": 127, "Scroll_Lock": 70,
	"Cancel": 128, "Redo": 129, "Undo": 131, "Find": 136, "Help": 138,

	act.Shift: leftShiftCode, "Shift_R": 54, act.Ctrl: leftCtrlCode, "Control_R": 97, act.Alt: 56, "Alt_R": 100,
	act.Super: 125, "Super_R": 126, "Meta_L": 197, "Hyper_L": 199, "ISO_Level3_Shift": 84,
	"Caps_Lock": capsLockCode, "Num_Lock": numLockCode,

	"F1": 59, "F2": 60, "F3": 61, "F4": 62, "F5": 63, "F6": 64, "F7": 65, "F8": 66, "F9": 67, "F10": 68,
	"F11": 87, "F12": 88, "F13": 183, "F14": 184, "F15": 185, "F16": 186, "F17": 187, "F18": 188,
	"F19": 189, "F20": 190, "F21": 191, "F22": 192, "F23": 193, "F24": 194,

	"KP_0": 82, "KP_1": 79, "KP_2": 80, "KP_3": 81, "KP_4": 75, "KP_5": 76, "KP_6": 77, "KP_7": 71,
	"KP_8": 72, "KP_9": 73, "KP_Decimal": 83, "KP_Add": 78, "KP_Subtract": 74, "KP_Multiply": 55,
	"KP_Divide": 98, "KP_Enter": 96, "KP_Equal": 117, "KP_Separator": 121,

	"Henkan": 92, "Hiragana_Katakana": 93, "Muhenkan": 94, "Hangul": 122, "Hangul_Hanja": 123, "Zenkaku_Hankaku": 85,

	"XF86AudioMute": 113, "XF86AudioLowerVolume": 114, "XF86AudioRaiseVolume": 115,
	"XF86AudioNext": 163, "XF86AudioPlay": 164, "XF86AudioPrev": 165, "XF86AudioStop": 166, "XF86AudioPause": 201,
	"XF86AudioRecord": 167, "XF86AudioRewind": 168, "XF86AudioForward": 208, "XF86Eject": 161,
	"XF86MonBrightnessDown": 224, "XF86MonBrightnessUp": 225, "XF86PowerOff": 116, "XF86Sleep": 142,
	"XF86Copy": 133, "XF86Open": 134, "XF86Paste": 135, "XF86Cut": 137, "XF86Calculator": 140,
	"XF86WWW": 150, "XF86Mail": 155, "XF86Favorites": 156, "XF86Back": 158, "XF86Forward": 159,
	"XF86HomePage": 172, "XF86Reload": 173, "XF86Search": 217,
}
