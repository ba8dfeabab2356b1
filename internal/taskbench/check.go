package taskbench

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A check looks at the world outside the GUI, and says what is wrong with it.
type check func(*run) error

func all(checks ...check) check {
	return func(r *run) (err error) {
		for _, c := range checks {
			err = errors.Join(err, c(r))
		}
		return err
	}
}

// fileIs checks a file in the task's folder, byte for byte.
func fileIs(name, want string) check { return fileMatches(name, `\A`+regexp.QuoteMeta(want)+`\z`) }

func fileMatches(name, pattern string) check {
	return func(r *run) error { return matchIn(os.DirFS(r.dir), name, pattern) }
}

// settingIs looks for a line, or a part of one, in a file of the desktop's settings.
func settingIs(name, want string) check {
	return func(r *run) error { return matchIn(os.DirFS(r.config), name, regexp.QuoteMeta(want)) }
}

// zipMatches checks one member of a zip file, such as an office document.
func zipMatches(name, member, pattern string) check {
	return func(r *run) error {
		archive, err := zip.OpenReader(r.path(name))
		if err != nil {
			return err
		}
		defer archive.Close()
		return matchIn(archive, member, pattern)
	}
}

func matchIn(files fs.FS, name, pattern string) error {
	content, err := fs.ReadFile(files, name)
	if err == nil && !regexp.MustCompile(pattern).Match(content) {
		err = fmt.Errorf("%s does not match %s; it ends %q", name, pattern, content[max(len(content)-600, 0):])
	}
	return err
}

func absent(name string) check {
	return func(r *run) error {
		if _, err := os.Lstat(r.path(name)); !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s is still there", name)
		}
		return nil
	}
}

func seed(dir string, files map[string]string) error {
	err := os.Mkdir(dir, 0o700)
	for name, content := range files {
		folder, file := filepath.Split(name)
		err = errors.Join(err, os.MkdirAll(filepath.Join(dir, folder), 0o700))
		if file != "" {
			err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
		}
	}
	return err
}

// strayChanges lists the files that differ from the task's first ones and should not.
func strayChanges(dir string, t Task) (stray []string, err error) {
	now := map[string]string{}
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".~lock.") { // LibreOffice's, while it runs
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		now[name] = string(content)
		return err
	})
	names := maps.Clone(now)
	maps.Copy(names, t.files)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		before, existed := t.files[name]
		after, exists := now[name]
		allowed := slices.ContainsFunc(t.changes, func(pattern string) bool { ok, _ := filepath.Match(pattern, name); return ok })
		if !allowed && !strings.HasSuffix(name, "/") && (existed != exists || before != after) {
			stray = append(stray, name+" was made, changed or removed")
		}
	}
	return stray, err
}
