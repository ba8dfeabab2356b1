// Package templates keeps a folder of small pictures and finds them on screen.
//
// A [Store] is the template rung of a locate.Ladder. A file's name, less its
// extension, is the template's name, so a picture dropped into the folder is
// usable at once.
package templates

import (
	"bytes"
	"errors"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/natefinch/atomic"
	"golang.org/x/text/unicode/norm"

	"saccade/internal/fault"
	"saccade/internal/imaging"
	"saccade/observe"
)

// A Store is a folder of templates. It is safe for concurrent use, and sees
// changes that others make to the folder.
type Store struct {
	dir string

	mu     sync.Mutex
	recent []search // the latest last
}

// Info describes one template.
type Info struct {
	Name string `json:"name"`
	Path string `json:"path"`
	// Width and Height are in the picture's own pixels.
	Width  int `json:"width"`
	Height int `json:"height"`
	// Scale is that of the monitor it was cut from, or 1 if that is unknown.
	Scale float64 `json:"scale"`
	// Problem says why the file cannot be used, if so.
	Problem string `json:"problem,omitempty"`
}

// NewStore returns the store in dir, which the first Save creates.
func NewStore(dir string) *Store { return &Store{dir: dir} }

// List describes the templates in the order of their files' names.
func (s *Store) List() ([]Info, error) {
	files, err := s.files()
	list := []Info{}
	for _, file := range files {
		t, problem := s.load(file)
		if problem != nil {
			t.Problem = fault.From(problem).Message
		}
		list = append(list, t.Info)
	}
	return list, err
}

// Has reports whether there is a template of that name, in any case.
func (s *Store) Has(name string) bool {
	_, err := s.file(name)
	return err == nil
}

var (
	safeName = regexp.MustCompile(`^[\p{L}\p{N}]([\p{L}\p{M}\p{N} _.+-]{0,58}[\p{L}\p{M}\p{N}_+-])?$`)
	// Windows takes these for devices, whatever the extension.
	deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com[0-9]|lpt[0-9])(\.|$)`)
)

// Save stores a picture cut from a monitor of the given scale. An existing
// template of that name is kept unless replace is set. A flat picture is refused.
func (s *Store) Save(name string, picture image.Image, scale float64, replace bool) (Info, error) {
	if !safeName.MatchString(name) || deviceName.MatchString(name) {
		return Info{}, fault.New(fault.InvalidArgument, "use up to 60 letters, digits, spaces and _.+-, starting with a letter or digit",
			"%s cannot be a template's name", observe.Quote(name))
	}
	if !plausibleScale(scale) {
		return Info{}, fault.New(fault.InvalidArgument, "give the monitor's scale", "a scale of %v is not from %v to %v", scale, minScale, maxScale)
	}
	if _, err := imaging.NewPattern(picture); err != nil {
		return Info{}, err
	}
	data, err := encode(picture, scale)
	if err != nil {
		return Info{}, s.failed(err)
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	file := name + ".png"
	old, err := s.file(name)
	switch {
	case err != nil && !fault.Is(err, fault.NotFound):
		return Info{}, err
	case old != "" && !replace:
		return Info{}, fault.New(fault.InvalidArgument, "delete it first, or choose another name", "there is already a template %s", observe.Quote(nameOf(old)))
	case strings.EqualFold(filepath.Ext(old), ".png"):
		file = old
	}
	path := filepath.Join(s.dir, file)
	if err = os.MkdirAll(s.dir, 0o700); err == nil {
		err = atomic.WriteFile(path, bytes.NewReader(data))
	}
	if err == nil && old != "" && old != file {
		err = os.Remove(filepath.Join(s.dir, old))
	}
	if err != nil {
		return Info{}, s.failed(err)
	}
	s.recent = nil
	size := picture.Bounds().Size()
	return Info{Name: nameOf(file), Path: path, Width: size.X, Height: size.Y, Scale: scale}, nil
}

// Delete removes a template's file.
func (s *Store) Delete(name string) error {
	file, err := s.file(name)
	if err != nil {
		return err
	}
	if err := os.Remove(filepath.Join(s.dir, file)); err != nil {
		return s.failed(err)
	}
	return nil
}

var extensions = []string{".png", ".jpg", ".jpeg", ".webp"}

func (s *Store) files() ([]string, error) {
	entries, err := os.ReadDir(s.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, s.failed(err)
	}
	var files []string
	for _, entry := range entries {
		file := entry.Name()
		if !entry.IsDir() && !strings.HasPrefix(file, ".") && slices.Contains(extensions, strings.ToLower(filepath.Ext(file))) {
			files = append(files, file)
		}
	}
	return files, nil
}

// file picks from the folder's listing, so a name never becomes a path.
func (s *Store) file(name string) (string, error) {
	files, err := s.files()
	if err != nil {
		return "", err
	}
	for _, same := range []func(string) bool{
		func(file string) bool { return file == name || file == name+".png" },
		func(file string) bool { return nameOf(file) == name },
		func(file string) bool { return strings.EqualFold(norm.NFC.String(nameOf(file)), norm.NFC.String(name)) },
	} {
		if i := slices.IndexFunc(files, same); i >= 0 {
			return files[i], nil
		}
	}
	return "", fault.New(fault.NotFound, "list the templates", "there is no template %s", observe.Quote(name))
}

func nameOf(file string) string { return strings.TrimSuffix(file, filepath.Ext(file)) }

func (s *Store) failed(err error) error {
	return fault.New(fault.Unavailable, "check the folder "+observe.Quote(s.dir), "cannot use the template folder: %w", err)
}
