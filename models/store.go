package models

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"

	"saccade/internal/fault"
)

// A Store is a folder that holds one folder for each model. The zero value is
// the user's own store. It is safe for concurrent use, also across processes.
type Store struct {
	// Dir is the store's folder, by default saccade/models in the user's data
	// folder. It may be read-only and filled by hand.
	Dir string
	// Hub is the address to pull from, by default https://huggingface.co.
	Hub string

	catalog []Model // nil for the built-in one
}

// An Entry is a model and its state in a Store.
type Entry struct {
	Model
	// Dir is where its files are, or would be.
	Dir       string
	Installed bool
}

// List returns every model that can be pulled, sorted by name.
func (s Store) List() []Entry {
	known := s.catalog
	if known == nil {
		known = catalog
	}
	root := cmp.Or(s.Dir, filepath.Join(xdg.DataHome, "saccade", "models"))
	entries := make([]Entry, len(known))
	for i, m := range known {
		entries[i] = Entry{Model: m, Dir: filepath.Join(root, m.Name)}
		entries[i].Installed = entries[i].incomplete() == ""
	}
	return entries
}

// Path returns the folder that holds the named model's files. It checks their
// sizes only: Pull gives a file its name after checking its digest.
func (s Store) Path(name string) (string, error) {
	entry, err := s.find(name)
	if err != nil {
		return "", err
	}
	if !entry.Installed {
		return "", fault.New(fault.Unavailable, "run: saccade models pull "+name,
			"model %s is not installed: %q is missing or has the wrong size", name, entry.incomplete())
	}
	return entry.Dir, nil
}

func (s Store) find(name string) (Entry, error) {
	var names []string
	for _, entry := range s.List() {
		if entry.Name == name {
			return entry, nil
		}
		names = append(names, entry.Name)
	}
	return Entry{}, fault.New(fault.InvalidArgument, "choose one of: "+strings.Join(names, ", "), "no model is called %q", name)
}

// incomplete returns the path of the first file that is absent or of the wrong size.
func (e Entry) incomplete() string {
	for _, f := range e.Files {
		path := filepath.Join(e.Dir, f.Name)
		if info, err := os.Stat(path); err != nil || info.Size() != f.Size {
			return path
		}
	}
	return ""
}
