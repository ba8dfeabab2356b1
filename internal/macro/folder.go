package macro

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"saccade/internal/fault"
)

const (
	maxMacros = 200
	// maxManifest is in bytes.
	maxManifest = 1 << 20
)

// A Folder holds a manifest for each macro, named after it.
type Folder string

// For returns the folder of the macros that an API key has saved.
func (f Folder) For(key string) Folder {
	if !macroName.MatchString(key) {
		key = "0x" + hex.EncodeToString([]byte(key))
	}
	return Folder(filepath.Join(string(f), "keys", key))
}

// A File is a manifest that was read. It has a Macro or an Err.
type File struct {
	Name, Path string
	*Macro
	Err error
}

// files lists the manifests, without reading them.
func (f Folder) files() (files []File, err error) {
	entries, err := os.ReadDir(string(f))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fault.New(fault.Unavailable, "ask the user to correct macros.dir", "the macros cannot be listed: %w", err)
	}
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if ending := filepath.Ext(name); slices.Contains([]string{".yaml", ".yml", ".json"}, ending) && name[0] != '.' && !entry.IsDir() {
			name = strings.NewReplacer("-", "_", " ", "_").Replace(strings.TrimSuffix(name, ending))
			files = append(files, File{Name: name, Path: filepath.Join(string(f), entry.Name())})
		}
	}
	return files, nil
}

// Stamp returns text that changes when a manifest does.
func (f Folder) Stamp() string {
	files, err := f.files()
	stamp := fmt.Appendln(nil, f, err)
	for _, file := range files {
		if info, err := os.Stat(file.Path); err == nil {
			stamp = fmt.Appendln(stamp, file.Path, info.Size(), info.Mode(), info.ModTime().UnixNano())
		}
	}
	return string(stamp)
}

// Load reads every manifest. One that is broken spoils no other.
func (f Folder) Load() ([]File, error) {
	files, err := f.files()
	count := map[string]int{}
	for _, file := range files {
		count[file.Name]++
	}
	for i := range files {
		switch file := &files[i]; {
		case i >= maxMacros:
			file.Err = invalid("delete some", "there are over %d macros", maxMacros)
		case count[file.Name] > 1:
			file.Err = invalid("rename or remove one of them", "%d files give this name", count[file.Name])
		default:
			file.Macro, file.Err = read(*file)
		}
	}
	return files, err
}

func read(file File) (*Macro, error) {
	if err := CheckName(file.Name); err != nil {
		return nil, err
	}
	if info, err := os.Stat(file.Path); err == nil && (info.Size() > maxManifest || !info.Mode().IsRegular()) {
		return nil, invalid("split the macro", "it is not a plain file of up to 1 MiB")
	}
	data, err := os.ReadFile(file.Path)
	if err != nil {
		return nil, invalid("make it readable", "%w", err)
	}
	return Parse(data)
}

// Find returns the paths of the manifests that give a name.
func (f Folder) Find(name string) (paths []string, err error) {
	files, err := f.files()
	for _, file := range files {
		if file.Name == name {
			paths = append(paths, file.Path)
		}
	}
	return paths, err
}

// Save writes a manifest whole or not at all, and returns its path.
func (f Folder) Save(name string, m *Macro, replace bool) (string, error) {
	manifest := m.Manifest()
	if len(manifest) > maxManifest {
		return "", invalid("save fewer steps", "the manifest would be over 1 MiB")
	}
	failed := func(err error) (string, error) {
		return "", fault.New(fault.Unavailable, "ask the user to check macros.dir and the free space", "the macro was not saved: %w", err)
	}
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return failed(err)
	}
	lock := flock.New(filepath.Join(string(f), ".lock"))
	if err := lock.Lock(); err != nil {
		return failed(err)
	}
	defer lock.Close()

	files, err := f.files()
	path := filepath.Join(string(f), name+".yaml")
	switch i := slices.IndexFunc(files, func(file File) bool { return file.Name == name }); {
	case err != nil:
		return "", err
	case i >= 0 && !replace:
		return "", invalid("choose another name, or set replace", "there is a macro %s already", name)
	case i >= 0:
		path = files[i].Path
	case len(files) >= maxMacros:
		return "", invalid("delete some", "there are %d macros already", maxMacros)
	}
	if err := atomic.WriteFile(path, bytes.NewReader(manifest)); err != nil {
		return failed(err)
	}
	return path, nil
}
