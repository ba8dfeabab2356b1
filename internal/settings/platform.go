package settings

import (
	"cmp"
	"runtime"
	"strings"

	"github.com/kballard/go-shellquote"
)

// DefaultKind is the desktop that is used unless one is chosen. Windows has no private one.
func DefaultKind() string {
	if runtime.GOOS == "windows" {
		return "host"
	}
	return "private"
}

// OnHost reports whether the desktop is the user's session.
func (d Desktop) OnHost() bool { return cmp.Or(d.Kind, DefaultKind()) == "host" }

// splitCommand splits a command into words. On Windows a backslash is part of a path, and escapes nothing.
func splitCommand(text string) ([]string, error) {
	if runtime.GOOS != "windows" {
		return shellquote.Split(text)
	}
	words, err := shellquote.Split(strings.ReplaceAll(text, `\`, "\x00"))
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, "\x00", `\`)
	}
	return words, err
}
