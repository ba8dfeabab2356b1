package act

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"saccade/internal/fault"
	"saccade/observe"
)

// maxKeys is the most bytes that ParseKeys accepts.
const maxKeys = 4096

const keysHint = `write keys like "ctrl+s", "Enter" or "Tab Tab space"; use type for text`

// A Chord is keys held together: pressed in order, released in reverse.
type Chord []Key

// String returns c as ParseKeys reads it, such as "ctrl+shift+t".
func (c Chord) String() string {
	names := make([]string, len(c))
	for i, k := range c {
		names[i] = k.spelling()
	}
	return strings.Join(names, "+")
}

// ParseButton reads the name of a pointer button. The empty string is Left.
func ParseButton(name string) (Button, error) {
	if b, ok := buttonNames[foldName(name)]; ok {
		return b, nil
	}
	return "", fault.New(fault.InvalidArgument, "use left, right, middle, back or forward",
		"%s is not a pointer button", observe.Quote(name))
}

// ParseModifiers reads names such as "ctrl", "Shift" or "ctrl+alt", and drops repeats.
func ParseModifiers(names []string) ([]Key, error) {
	var keys []Key
	for _, name := range names {
		for part := range strings.SplitSeq(name, "+") {
			k := keyNames[foldName(part)]
			if !k.isModifier() {
				return nil, fault.New(fault.InvalidArgument, "use ctrl, shift, alt or super",
					"%s is not a modifier key", observe.Quote(name))
			}
			if !slices.Contains(keys, k) {
				keys = append(keys, k)
			}
		}
	}
	return keys, nil
}

// ParseKeys reads chords separated by spaces, such as "ctrl+a Delete".
//
// Keys are joined by "+", and after a modifier also by "-" or with spaces
// around the sign. Names ignore case. A capital letter alone is that letter
// with Shift, but within a chord its case means nothing: "ctrl+S" is "ctrl+s".
// "cmd" is Ctrl, which does here what Command does on a Mac. A name that is not
// known is passed on as an X keysym name, for the Keyboard to judge.
func ParseKeys(keys string) ([]Chord, error) {
	if len(keys) > maxKeys {
		return nil, fault.New(fault.InvalidArgument, "press them in several calls",
			"the keys are %d bytes long, and the limit is %d", len(keys), maxKeys)
	}
	if err := CheckText(keys); err != nil {
		return nil, err
	}
	rest := strings.TrimSpace(keys)
	if rest == "" {
		return nil, fault.New(fault.InvalidArgument, keysHint, "no key is named")
	}
	var chords []Chord
	for rest != "" {
		chord, after, problem := cutChord(rest)
		if problem != "" {
			return nil, fault.New(fault.InvalidArgument, keysHint, "cannot read the keys: %s", problem)
		}
		chords = append(chords, chord)
		rest = trimLeft(after)
	}
	return chords, nil
}

// cutChord reads the chord that s starts with, or says what is wrong with it.
func cutChord(s string) (chord Chord, rest, problem string) {
	for {
		var name string
		name, s = cutName(s)
		k := keyNamed(name)
		if slices.Contains(chord, k) {
			return nil, "", "a chord names one key twice"
		}
		chord = append(chord, k)

		spaced := trimLeft(s)
		switch {
		case k.isModifier() && (strings.HasPrefix(spaced, "+") || strings.HasPrefix(spaced, "-")):
			s = trimLeft(spaced[1:])
		case strings.HasPrefix(s, "+"):
			s = trimLeft(s[1:])
		case s != "" && s == spaced:
			return nil, "", "a key is followed by neither a space nor a plus sign"
		case len(chord) == 1 && utf8.RuneCountInString(name) == 1 && string(k) != name:
			return Chord{Shift, k}, s, ""
		default:
			return chord, s, ""
		}
		if s == "" {
			return nil, "", "the last chord lacks its key"
		}
	}
}

// cutName takes one character, one word, or two words that name a key together.
func cutName(s string) (name, rest string) {
	end := wordLength(s)
	if end == 0 {
		_, size := utf8.DecodeRuneInString(s)
		return s[:size], s[size:]
	}
	if end < len(s) && (s[end] == ' ' || s[end] == '-') {
		second := wordLength(s[end+1:])
		// One letter is a key of its own: "F 5" is not F5.
		if both := end + 1 + second; end > 1 && second > 1 && keyNames[foldName(s[:both])] != "" {
			end = both
		}
	}
	return s[:end], s[end:]
}

func wordLength(s string) int {
	return len(s) - len(strings.TrimLeftFunc(s, func(r rune) bool {
		return r == '_' || r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r))
	}))
}

func trimLeft(s string) string { return strings.TrimLeftFunc(s, unicode.IsSpace) }

func keyNamed(name string) Key {
	if utf8.RuneCountInString(name) == 1 {
		return Key(strings.ToLower(name))
	}
	if k, ok := keyNames[foldName(name)]; ok {
		return k
	}
	return Key(name)
}
