// Package roster lists the private desktops that run under a state folder, so
// that other processes can watch or use them.
package roster

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"saccade/internal/fault"
	"saccade/observe"
)

const version = 1

// The names that mean something.
const (
	// Host is the user's own desktop.
	Host = "host"
	// Main is a server's first private desktop, unless it is given a name.
	Main = "main"
	// Default is the kept desktop that the command line uses, unless it is given a name.
	Default = "default"
)

// An Entry describes a running private desktop.
type Entry struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
	// ID is the name with a suffix that tells it from other servers' namesakes.
	ID string `json:"id"`
	// PID is the process that owns the desktop.
	PID int `json:"pid"`
	// Display is "sway" or "x11".
	Display string `json:"display"`
	// Width and Height are in device pixels.
	Width  int     `json:"width"`
	Height int     `json:"height"`
	Scale  float64 `json:"scale"`
	// Sockets is the desktop's runtime folder, which only the user can enter.
	Sockets string `json:"sockets"`
	// Environment holds the variables that take another program to the desktop.
	Environment []string `json:"environment"`
	// Kept means that a daemon owns it.
	Kept bool `json:"kept"`
}

// TempDir returns the folder that holds the desktop's, whose path is short enough for sockets.
func (e Entry) TempDir() string { return filepath.Dir(filepath.Dir(e.Sockets)) }

// DaemonSocket is where the daemon of a kept desktop listens.
func (e Entry) DaemonSocket() string { return filepath.Join(e.Sockets, "daemon.sock") }

var goodName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,31}$`)

// CheckName refuses what cannot name a private desktop.
func CheckName(name string) error {
	if !goodName.MatchString(name) || name == Host {
		return fault.New(fault.InvalidArgument, "use up to 32 small letters, digits, - and _, other than host", "a private desktop cannot be called %.80s", observe.Quote(name))
	}
	return nil
}

// A Roster is the list of one state folder.
type Roster struct{ dir string }

// In returns the roster of a state folder.
func In(stateDir string) Roster { return Roster{filepath.Join(stateDir, "desktops")} }

// Enter lists e, in the file at path, until leave is closed or the process ends.
func (r Roster) Enter(e Entry) (path string, leave io.Closer, err error) {
	e.Version, e.PID, e.ID = version, os.Getpid(), e.Name+"."+strings.ToLower(rand.Text()[:6])
	path = filepath.Join(r.dir, e.ID+".json")
	content, _ := json.Marshal(e) // plain fields
	// The lock is the sign of life, so the file gets its name only once it is locked.
	alive := flock.New(path + ".new")
	if err = os.MkdirAll(r.dir, 0o700); err == nil {
		err = errors.Join(alive.Lock(), os.WriteFile(alive.Path(), content, 0o600), os.Rename(alive.Path(), path))
	}
	if err != nil {
		_ = alive.Close()
		return "", nil, unwritable(err)
	}
	return path, alive, nil
}

func unwritable(err error) error {
	return fault.New(fault.Unavailable, "make the folder writable, or set state.dir to another", "cannot list the desktop in the state folder: %w", err)
}

// NameLock returns the lock that a daemon holds on its desktop's name.
func (r Roster) NameLock(name string) (*flock.Flock, error) {
	if err := os.MkdirAll(r.dir, 0o700); err != nil {
		return nil, unwritable(err)
	}
	return flock.New(filepath.Join(r.dir, name+".lock")), nil
}

// LogPath names the log of the latest daemon of that name, which outlasts it.
func (r Roster) LogPath(name string) string { return filepath.Join(r.dir, name+".log") }

// NewLog empties that log, and opens it for a daemon that is about to start.
func (r Roster) NewLog(name string) (file *os.File, err error) {
	if err = os.MkdirAll(r.dir, 0o700); err == nil {
		file, err = os.OpenFile(r.LogPath(name), os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_APPEND, 0o600)
	}
	if err != nil {
		return nil, unwritable(err)
	}
	return file, nil
}

// List returns the running desktops by name, and clears away what a power cut left.
func (r Roster) List() []Entry {
	entries := []Entry{}
	files, _ := os.ReadDir(r.dir) // without the folder there are none
	for _, file := range files {
		path := filepath.Join(r.dir, file.Name())
		if filepath.Ext(path) != ".json" {
			continue
		}
		probe := flock.New(path, flock.SetFlag(os.O_RDONLY))
		if abandoned, _ := probe.TryRLock(); abandoned {
			_, _ = os.Remove(path), probe.Close()
			continue
		}
		var e Entry
		if content, err := os.ReadFile(path); err == nil && json.Unmarshal(content, &e) == nil && e.Version == version {
			_, err := os.Stat(e.DaemonSocket())
			e.Kept = err == nil
			entries = append(entries, e)
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID)) })
	return entries
}

// First returns the first desktop that fits.
func (r Roster) First(fits func(Entry) bool) (Entry, bool) {
	entries := r.List()
	if i := slices.IndexFunc(entries, fits); i >= 0 {
		return entries[i], true
	}
	return Entry{}, false
}

// Find returns the one desktop with that name or id, or for "" the only one.
func (r Roster) Find(name string) (Entry, error) {
	found := slices.DeleteFunc(r.List(), func(e Entry) bool { return name != "" && e.Name != name && e.ID != name })
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) == 0 && name == "":
		return Entry{}, fault.New(fault.NotFound, "run saccade desktop start, or wait for an agent's first call", "no private desktop is running")
	case len(found) == 0:
		return Entry{}, fault.New(fault.NotFound, "run saccade desktop list", "no desktop %.80s is running", observe.Quote(name))
	}
	ids := make([]string, len(found))
	for i, e := range found {
		ids[i] = fmt.Sprintf("%s (pid %d)", e.ID, e.PID)
	}
	return Entry{}, fault.New(fault.Ambiguous, "name one of: "+strings.Join(ids, ", "), "%d desktops fit", len(found))
}
