// Package xkb reads a keymap as compositors send it, to find the keys that
// produce a keysym.
package xkb

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"saccade/act"
	"saccade/internal/platform/keysym"
)

// A Stroke is a key, by its evdev code, with the modifiers that it needs.
type Stroke struct {
	Code         uint32
	Shift, AltGr bool
	// NumLock means that the key has this meaning only while Num Lock is on.
	NumLock bool
}

// A Layout is one group of a keymap: the plainest stroke for each keysym.
type Layout map[uint32]Stroke

// Find returns the stroke for sym, or for another keysym of the same character.
func (l Layout) Find(sym uint32) (Stroke, bool) {
	s, ok := l[canonical(sym)]
	return s, ok
}

func canonical(sym uint32) uint32 {
	if r, ok := keysym.Rune(sym); ok {
		return keysym.Unicode(r)
	}
	return sym
}

const (
	xkbOffset = 8   // between an XKB code and an evdev one
	maxCode   = 247 // X11 applications see no key beyond it
	maxGroups = 4
	altGr     = 0xfe03
)

var (
	codePattern    = regexp.MustCompile(`<([^>]+)>\s*=\s*(\d+)\s*;`)
	typePattern    = regexp.MustCompile(`(?s)\btype\s+"([^"]+)"\s*\{(.*?)\};`)
	mapPattern     = regexp.MustCompile(`map\[([^\]]+)\]\s*=\s*(?:Level)?(\d+)`)
	keyPattern     = regexp.MustCompile(`(?s)\bkey\s+<([^>]+)>\s*\{(.*?)\};`)
	keyTypePattern = regexp.MustCompile(`\btype(?:\[(?:Group)?(\d)\])?\s*=\s*"([^"]+)"`)
	symbolsPattern = regexp.MustCompile(`(?:^\s*|symbols\[(?:Group)?(\d)\]\s*=\s*)\[([^\]]*)\]`)
	severalPattern = regexp.MustCompile(`\{[^}]*\}`)
)

// levels holds, from level 1, the modifiers that choose each level of a key.
type levels map[int]Stroke

var (
	usualLevels  = levels{1: {}, 2: {Shift: true}, 3: {AltGr: true}, 4: {Shift: true, AltGr: true}}
	keypadLevels = levels{1: {}, 2: {NumLock: true}}
)

// A meaning is a keysym with one way to produce it.
type meaning struct {
	sym uint32
	Stroke
}

// Parse returns the layouts of a keymap in XKB's text form, none if it is not one.
func Parse(keymap string) []Layout {
	codes := map[string]uint32{}
	for _, m := range codePattern.FindAllStringSubmatch(keymap, -1) {
		if code, _ := strconv.Atoi(m[2]); xkbOffset < code && code <= maxCode+xkbOffset {
			codes[m[1]] = uint32(code - xkbOffset)
		}
	}
	types := map[string]levels{}
	for _, m := range typePattern.FindAllStringSubmatch(keymap, -1) {
		types[m[1]] = parseLevels(m[2])
	}
	var keys [][][]meaning // by key, then group
	groups := 0
	for _, m := range keyPattern.FindAllStringSubmatch(keymap, -1) {
		if key := parseKey(m[2], codes[m[1]], types); codes[m[1]] != 0 && len(key) > 0 {
			keys, groups = append(keys, key), max(groups, len(key))
		}
	}
	layouts := make([]Layout, groups)
	for group := range layouts {
		var all []meaning
		for _, key := range keys {
			all = append(all, key[group%len(key)]...)
		}
		layouts[group] = plainest(all)
	}
	return layouts
}

func parseLevels(definition string) levels {
	found := levels{1: {}}
	for _, m := range mapPattern.FindAllStringSubmatch(definition, -1) {
		level, _ := strconv.Atoi(m[2])
		s, usable := Stroke{}, true
		for modifier := range strings.SplitSeq(m[1], "+") {
			switch strings.TrimSpace(modifier) {
			case "Shift":
				s.Shift = true
			case "LevelThree":
				s.AltGr = true
			case "NumLock":
				s.NumLock = true
			default:
				usable = false
			}
		}
		if old, known := found[level]; usable && (!known || s.cost() < old.cost()) {
			found[level] = s
		}
	}
	return found
}

func parseKey(definition string, code uint32, types map[string]levels) (groups [][]meaning) {
	typeOf := map[string]string{} // by group number; "" stands for all
	for _, m := range keyTypePattern.FindAllStringSubmatch(definition, -1) {
		typeOf[m[1]] = m[2]
	}
	for _, m := range symbolsPattern.FindAllStringSubmatch(definition, maxGroups) {
		names := strings.Split(severalPattern.ReplaceAllString(m[2], "NoSymbol"), ",")
		chosenBy, named := types[cmp.Or(typeOf[m[1]], typeOf[""])]
		if !named {
			chosenBy = usualLevels
			if sym := parseSymbol(names[0]); 0xff80 <= sym && sym <= 0xffbd {
				chosenBy = keypadLevels
			}
		}
		var meanings []meaning
		for i, name := range names {
			if s, reachable := chosenBy[i+1]; reachable {
				s.Code = code
				meanings = append(meanings, meaning{parseSymbol(name), s})
			}
		}
		groups = append(groups, meanings)
	}
	return groups
}

// parseSymbol returns 0 for a name that it does not know.
func parseSymbol(name string) uint32 {
	name = strings.TrimSpace(name)
	if sym, ok := keysym.FromKey(act.Key(name)); ok {
		return sym
	}
	if digits, ok := strings.CutPrefix(name, "U"); ok {
		if r, err := strconv.ParseUint(digits, 16, 21); err == nil {
			return keysym.Unicode(rune(r))
		}
	}
	sym, _ := strconv.ParseUint(name, 0, 32)
	return uint32(sym)
}

func (s Stroke) cost() (n int) {
	for i, needed := range []bool{s.Shift, s.AltGr, s.NumLock} {
		if needed {
			n |= 1 << i
		}
	}
	return n
}

func plainest(all []meaning) Layout {
	slices.SortStableFunc(all, func(a, b meaning) int { return cmp.Or(a.cost()-b.cost(), cmp.Compare(a.Code, b.Code)) })
	layout := Layout{}
	for _, m := range all {
		_, printable := keysym.Rune(m.sym)
		_, hasAltGr := layout[altGr]
		if _, known := layout.Find(m.sym); !known && m.sym != 0 && (hasAltGr || !m.AltGr) && (!printable || inTypingBlock(m.Code)) {
			layout[canonical(m.sym)] = m.Stroke
		}
	}
	return layout
}

// inTypingBlock leaves out the keys that Chromium takes for their physical meaning.
func inTypingBlock(code uint32) bool {
	const capsLock, lessThan, ro, yen = 58, 86, 89, 124
	return code <= capsLock || code == lessThan || code == ro || code == yen
}
