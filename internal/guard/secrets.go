package guard

import (
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/settings"
	"saccade/observe"
)

// maxSecret is the longest secret, in bytes.
const maxSecret = 4096

// A Secret is text that may be typed into some windows, and shown to no one.
type Secret struct {
	name, value   string
	apps, windows names
}

// OpenSecret reads the secret of that name.
func OpenSecret(all map[string]settings.Secret, name string) (Secret, error) {
	s, ok := all[name]
	if !ok {
		hint := "ask the user to add it under secrets in the settings"
		if len(all) > 0 {
			hint = "use one of: " + strings.Join(slices.Sorted(maps.Keys(all)), ", ")
		}
		return Secret{}, fault.New(fault.NotFound, hint, "there is no secret %.80s", observe.Quote(name))
	}
	unusable := func(hint, problem string) (Secret, error) {
		return Secret{}, fault.New(fault.InvalidArgument, hint, "secret %s %s", observe.Quote(name), problem)
	}
	if len(s.Apps) == 0 || (s.Env == "") == (s.File == "") {
		return unusable("correct secrets."+name, "needs apps, and one of env and file")
	}
	value := os.Getenv(s.Env)
	if s.File != "" {
		var err error
		if value, err = ReadPrivate(s.File, maxSecret); err != nil {
			return Secret{}, err
		}
	}
	// A tab or a line break would move the focus, and the rest would land elsewhere.
	if value = strings.TrimRight(value, "\r\n"); value == "" || len(value) > maxSecret || strings.ContainsAny(value, "\t\r\n") || act.CheckText(value) != nil {
		return unusable("put it in "+s.Env+s.File, "must be one line of printable text, of up to 4096 bytes")
	}
	return Secret{name: name, value: value, apps: namesOf(s.Apps), windows: namesOf(s.Windows)}, nil
}

// ReadPrivate returns the text of a file of up to limit bytes that only its owner can read.
func ReadPrivate(path string, limit int64) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", fault.New(fault.InvalidArgument, "correct the path in the settings", "%w", err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err == nil {
		err = checkPrivate(file, info)
	}
	switch {
	case err != nil:
		return "", err
	case info.Size() > limit:
		return "", fault.New(fault.InvalidArgument, "name the right file", "%s is over %d bytes", path, limit)
	}
	text, err := io.ReadAll(transform.NewReader(io.LimitReader(file, limit), unicode.BOMOverride(transform.Nop)))
	return string(text), err
}

// Value returns the text to type.
func (s Secret) Value() string { return s.value }

// Check refuses all but a password field, known from a tree, in one of the secret's windows.
func (s Secret) Check(w observe.Window, field observe.Element) error {
	switch {
	case !s.apps.match(appNames(w)...):
		return denied("secrets."+s.name+".apps", "secret %s is not for the application %s", observe.Quote(s.name), observe.Quote(w.App))
	case !s.windows.empty() && !s.windows.match(w.Title):
		return denied("secrets."+s.name+".windows", "secret %s is not for the window %s", observe.Quote(s.name), observe.Quote(w.Title))
	case field.Key == "" || !field.States.Has(observe.Protected):
		return fault.New(fault.Denied, "name the password field as the target", "a secret goes only into what the accessibility tree calls a password field")
	}
	return nil
}
