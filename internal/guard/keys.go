package guard

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"saccade/internal/fault"
	"saccade/internal/settings"
)

const (
	// KeyVariable holds a key.
	KeyVariable = "SACCADE_HTTP__API_KEY"
	// maxKeyFile is the largest file of keys, in bytes.
	maxKeyFile = 1 << 20
)

var (
	keyForm    = regexp.MustCompile(`^[!-~]{16,512}$`)
	keyName    = regexp.MustCompile(`^[A-Za-z0-9][\w.@-]{0,63}$`)
	notInAName = regexp.MustCompile(`^[^A-Za-z0-9]+|[^\w.@-]+`)
)

// A Key admits an HTTP client. It does not hold the text that the client sends.
type Key struct {
	Name    string    `json:"name"`
	Role    string    `json:"role"`
	SHA256  string    `json:"sha256"`
	Expires time.Time `json:"expires,omitzero"`
	// Source is the file that has it, or KeyVariable.
	Source string `json:"-"`
}

// Expired reports whether the key's time is up.
func (k Key) Expired() bool { return !k.Expires.IsZero() && !time.Now().Before(k.Expires) }

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// ParseDate reads a day, which begins at midnight UTC, or a time in RFC 3339.
func ParseDate(text string) (time.Time, error) {
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return day, nil
	}
	at, err := time.Parse(time.RFC3339, text)
	return at.UTC(), err
}

// A keySource reads the keys in one place, with their text where that is kept.
type keySource func() (keys []Key, texts []string, err error)

// writtenKeys returns the places where the operator has written keys.
func writtenKeys(s settings.Settings) (sources []keySource, err error) {
	if s.HTTP.APIKey != "" {
		sources = append(sources, func() ([]Key, []string, error) {
			source := KeyVariable
			if os.Getenv(KeyVariable) == "" {
				source = cmp.Or(s.File, settings.DefaultFile())
				if _, err := ReadPrivate(source, maxKeyFile); err != nil {
					return nil, nil, err
				}
			}
			return parseKeys(s.HTTP.APIKey, source, "key")
		})
	}
	var paths []string
	if s.HTTP.APIKeyDir != "" {
		if paths, err = filesIn(s.HTTP.APIKeyDir); err != nil {
			err = fault.New(fault.InvalidArgument, "correct http.api_key_dir", "%w", err)
		}
	}
	if s.HTTP.APIKeyFile != "" {
		paths = append(paths, s.HTTP.APIKeyFile)
	}
	for _, path := range paths {
		sources = append(sources, func() ([]Key, []string, error) {
			text, err := ReadPrivate(path, maxKeyFile)
			if err != nil {
				return nil, nil, err
			}
			return parseKeys(text, path, filepath.Base(path))
		})
	}
	return sources, err
}

// filesIn follows links, as a Kubernetes secret is made of them. It leaves out
// hidden files and an editor's backups, which could keep a removed key alive.
func filesIn(dir string) (paths []string, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasSuffix(name, "~") {
			continue
		}
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && info.Mode().IsRegular() {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths, err
}

// parseKeys reads lines of the form KEY [name=NAME] [role=ROLE] [expires=DATE].
// It skips a bad one, and its error quotes none of it.
func parseKeys(text, source, stem string) (keys []Key, texts []string, err error) {
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	for i, line := range lines {
		fields := strings.Fields(line)
		if len(fields) == 0 || strings.HasPrefix(fields[0], "#") {
			continue
		}
		key := Key{Role: DefaultRole, SHA256: digest(fields[0]), Source: source}
		key.Name = fmt.Sprintf("%.50s-%.6s", cmp.Or(notInAName.ReplaceAllString(stem, ""), "key"), key.SHA256)
		if problem := key.fill(fields); problem != "" {
			err = errors.Join(err, fault.New(fault.InvalidArgument, "write KEY, then any of name=NAME role=ROLE expires=2030-01-31", "%s, line %d: %s", source, i+1, problem))
			continue
		}
		keys, texts = append(keys, key), append(texts, fields[0])
	}
	return keys, texts, err
}

func (k *Key) fill(fields []string) (problem string) {
	if !keyForm.MatchString(fields[0]) {
		return "a key is 16 to 512 printable ASCII characters without blanks"
	}
	for i, field := range fields[1:] {
		var err error
		switch name, value, _ := strings.Cut(field, "="); {
		case strings.HasPrefix(field, "#"):
			return ""
		case name == "name" && keyName.MatchString(value):
			k.Name = value
		case name == "role" && value != "":
			k.Role = value
		case name == "expires":
			if k.Expires, err = ParseDate(value); err != nil || k.Expires.IsZero() {
				return "expires must be a date"
			}
		default:
			return fmt.Sprintf("word %d is not a name, role or expiry", i+2)
		}
	}
	return ""
}

// keyTexts returns the keys that the operator has written, as far as they can be read.
func keyTexts(s settings.Settings) (all []string) {
	sources, _ := writtenKeys(s) // whoever serves them reports what is wrong
	for _, read := range sources {
		_, texts, _ := read()
		all = append(all, texts...)
	}
	return all
}
