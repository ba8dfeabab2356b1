package guard

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"saccade/internal/fault"
	"saccade/observe"
)

const (
	// keyPrefix begins every key that is made here, so that a redactor knows one by its form.
	keyPrefix        = "saccade_"
	storedKeyVersion = 1
)

// A KeyStore holds the digests of the keys that `saccade keys` made, one a
// file, so that making or revoking one needs no lock.
type KeyStore struct{ dir string }

// KeysIn returns the store in a state folder.
func KeysIn(stateDir string) KeyStore { return KeyStore{filepath.Join(stateDir, "keys")} }

type storedKey struct {
	Version int `json:"version"`
	Key
}

func (s KeyStore) path(name string) string { return filepath.Join(s.dir, name+".json") }

// Create returns the text of a new key, which is kept nowhere.
func (s KeyStore) Create(name, role string, expires time.Time) (string, error) {
	if !keyName.MatchString(name) {
		return "", fault.New(fault.InvalidArgument, "use up to 64 letters, digits and . _ @ -, beginning with a letter or digit", "a key cannot be called %.80s", observe.Quote(name))
	}
	text := keyPrefix + rand.Text() + rand.Text()
	err := s.add(storedKey{storedKeyVersion, Key{Name: name, Role: role, SHA256: digest(text), Expires: expires.UTC()}})
	switch {
	case errors.Is(err, fs.ErrExist):
		return "", fault.New(fault.InvalidArgument, "choose another name, or run: saccade keys revoke "+name, "there is already a key %s", observe.Quote(name))
	case err != nil:
		return "", fault.New(fault.Unavailable, "make the state folder writable", "cannot store the key: %w", err)
	}
	return text, nil
}

// add links a finished file into place, which fails if the name is taken.
func (s KeyStore) add(key storedKey) error {
	ReserveState(filepath.Dir(s.dir))
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(s.dir, ".new-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := errors.Join(json.NewEncoder(draft).Encode(key), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Link(draft.Name(), s.path(key.Name))
}

// Revoke removes a key, and reports whether the store had it.
func (s KeyStore) Revoke(name string) (bool, error) {
	if !keyName.MatchString(name) {
		return false, nil
	}
	err := os.Remove(s.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

func (s KeyStore) sources() (sources []keySource, err error) {
	paths, err := filesIn(s.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, path := range paths {
		if strings.HasSuffix(path, ".json") {
			sources = append(sources, func() ([]Key, []string, error) {
				keys, err := s.read(path)
				return keys, nil, err
			})
		}
	}
	return sources, err
}

func (s KeyStore) read(path string) ([]Key, error) {
	text, err := ReadPrivate(path, maxKeyFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil // revoked
	} else if err != nil {
		return nil, err
	}
	var stored storedKey
	// A copy under another name would outlive the key's revocation.
	if json.Unmarshal([]byte(text), &stored) != nil || stored.Version != storedKeyVersion || s.path(stored.Name) != path {
		return nil, fault.New(fault.InvalidArgument, "remove the file and create the key again", "%s is damaged, renamed or from a later saccade", path)
	}
	stored.Source = path
	return []Key{stored.Key}, nil
}
