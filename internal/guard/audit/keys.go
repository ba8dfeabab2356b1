package audit

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"saccade/internal/fault"
	"saccade/internal/guard"
)

// The shortest and the longest key, in bytes.
const minKey, maxKey = 16, 4096

// ReadKey returns the key in a file, or none for an empty path.
func ReadKey(path string) ([]byte, error) {
	if path == "" {
		return nil, nil
	}
	text, err := guard.ReadPrivate(path, maxKey)
	if text = strings.TrimSpace(text); err == nil && len(text) < minKey {
		err = fault.New(fault.InvalidArgument, "fill it from: openssl rand -hex 32", "the key in %s is shorter than %d bytes", path, minKey)
	}
	return []byte(text), err
}

// A Digester stands in for arguments. Without its key they cannot be guessed from it.
type Digester struct{ key seal }

// digestKeyPath is outside the log's folder, so that the log can be handed on without it.
func digestKeyPath(stateDir string) string { return filepath.Join(stateDir, "audit-digest.key") }

// ReadDigester returns that of a state folder.
func ReadDigester(stateDir string) (Digester, error) {
	key, err := ReadKey(digestKeyPath(stateDir))
	return Digester{key}, err
}

// OpenDigester is ReadDigester, but makes the key if there is none.
func OpenDigester(stateDir string) (Digester, error) {
	if d, err := ReadDigester(stateDir); !errors.Is(err, fs.ErrNotExist) {
		return d, err
	}
	if err := os.MkdirAll(string(In(stateDir)), 0o700); err != nil {
		return Digester{}, err
	}
	unlock, err := In(stateDir).lock()
	if err != nil {
		return Digester{}, err
	}
	defer unlock()
	if _, err = os.Stat(digestKeyPath(stateDir)); err != nil {
		if err := atomic.WriteFile(digestKeyPath(stateDir), strings.NewReader(rand.Text()+rand.Text()+"\n")); err != nil {
			return Digester{}, err
		}
	}
	return ReadDigester(stateDir)
}

// Digest is the same for any spacing and order of the arguments. It differs by
// id, or a password that is pressed key by key would show its pattern.
func (d Digester) Digest(id string, arguments []byte) string {
	var fields map[string]any
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	decoder.UseNumber()
	if decoder.Decode(&fields) == nil {
		delete(fields, "approval")
		if arguments = nil; len(fields) > 0 {
			arguments, _ = json.Marshal(fields) // it came from JSON
		}
	}
	return d.key.sum(append([]byte(id+"\n"), arguments...))[:32]
}
