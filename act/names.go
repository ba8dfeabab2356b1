package act

import (
	"strconv"
	"strings"
)

var nameSeparators = strings.NewReplacer("_", "", "-", "", " ", "")

// foldName makes "Page_Down", "page down" and "PageDown" one name.
func foldName(name string) string { return nameSeparators.Replace(strings.ToLower(name)) }

var buttonNames = map[string]Button{
	"": Left, "left": Left, "primary": Left,
	"right": Right, "secondary": Right,
	"middle": Middle, "wheel": Middle,
	"back": Back, "x1": Back,
	"forward": Forward, "x2": Forward,
}

// The spellings of each key besides its own name, folded. The first spelling of
// a modifier is the one that is shown.
var (
	modifierSpellings = map[Key]string{
		Ctrl:               "ctrl control ctl strg cmd command cmdorctrl commandorcontrol controlormeta ctrlleft controlleft leftctrl lctrl",
		Shift:              "shift shiftleft leftshift lshift",
		Alt:                "alt option opt altleft leftalt lalt",
		Super:              "super win windows meta logo metaleft winleft lwin",
		"Control_R":        "rctrl ctrlright controlright",
		"Shift_R":          "rshift shiftright",
		"Alt_R":            "ralt altright",
		"Super_R":          "rwin metaright winright",
		"ISO_Level3_Shift": "altgr altgraph",
	}
	keySpellings = map[Key]string{
		"Return": "enter ret", "Escape": "esc", "Tab": "", "space": "spacebar",
		"BackSpace": "bksp", "Delete": "del", "Insert": "ins", "Home": "", "End": "",
		"Page_Up": "pgup prior", "Page_Down": "pgdn pgdown next",
		"Left": "arrowleft leftarrow", "Right": "arrowright rightarrow",
		"Up": "arrowup uparrow", "Down": "arrowdown downarrow",
		"Caps_Lock": "caps", "Num_Lock": "", "Scroll_Lock": "",
		"Print": "printscreen prtsc prtscr", "Pause": "", "Menu": "contextmenu apps",

		"KP_Enter": "numpadenter", "KP_Add": "numpadadd", "KP_Subtract": "numpadsubtract",
		"KP_Multiply": "numpadmultiply", "KP_Divide": "numpaddivide", "KP_Decimal": "numpaddecimal",

		"+": "plus", "-": "minus dash hyphen", "=": "equal equals", ",": "comma", ".": "period dot",
		"/": "slash", `\`: "backslash", ";": "semicolon", "'": "apostrophe quote", "`": "grave backquote backtick",
		"[": "bracketleft", "]": "bracketright",

		"XF86AudioPlay": "play playpause mediaplay mediaplaypause audioplay", "XF86AudioPause": "mediapause audiopause",
		"XF86AudioStop":         "mediastop audiostop",
		"XF86AudioNext":         "nexttrack medianext mediatracknext audionext",
		"XF86AudioPrev":         "prevtrack previoustrack mediaprev mediaprevious mediatrackprevious audioprev",
		"XF86AudioMute":         "mute volumemute audiomute audiovolumemute",
		"XF86AudioRaiseVolume":  "volumeup audiovolumeup",
		"XF86AudioLowerVolume":  "volumedown audiovolumedown",
		"XF86MonBrightnessUp":   "brightnessup",
		"XF86MonBrightnessDown": "brightnessdown",
		"XF86Back":              "browserback", "XF86Forward": "browserforward", "XF86Reload": "browserrefresh",
	}
)

// keyNames maps a folded spelling to its key.
var keyNames = indexSpellings()

func indexSpellings() map[string]Key {
	names := map[string]Key{}
	for _, table := range []map[Key]string{modifierSpellings, keySpellings} {
		for k, spellings := range table {
			if len(k) > 1 {
				names[foldName(string(k))] = k
			}
			for name := range strings.FieldsSeq(spellings) {
				names[name] = k
			}
		}
	}
	const functionKeys = 35
	for n := 1; n <= functionKeys; n++ {
		names["f"+strconv.Itoa(n)] = Key("F" + strconv.Itoa(n))
	}
	for _, digit := range strings.Split("0123456789", "") {
		names["kp"+digit] = Key("KP_" + digit)
		names["numpad"+digit] = Key("KP_" + digit)
	}
	return names
}

func (k Key) isModifier() bool { return modifierSpellings[k] != "" }

func (k Key) spelling() string {
	if name, _, ok := strings.Cut(modifierSpellings[k], " "); ok {
		return name
	}
	return string(k)
}
