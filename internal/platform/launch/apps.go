//go:build linux

package launch

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"saccade/act"
)

// maxEntry is the size in bytes past which a desktop entry is ignored.
const maxEntry = 1 << 20

// Apps lists the applications that a menu on this desktop would show, by the
// Desktop Entry Specification, less those that need a terminal.
func (l *Launcher) Apps(ctx context.Context) ([]act.App, error) {
	var apps []act.App
	seen := map[string]bool{}
	for _, dir := range l.dataDirs() {
		dir = filepath.Join(dir, "applications")
		err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
			id, isEntry := strings.CutSuffix(strings.ReplaceAll(name, "/", "-"), ".desktop")
			if err == nil && isEntry && !seen[id] {
				// The first file of an id decides, also when it hides the application.
				seen[id] = true
				if app, ok := l.readApp(id, filepath.Join(dir, name)); ok {
					apps = append(apps, app)
				}
			}
			return ctx.Err()
		})
		if err != nil {
			return nil, err
		}
	}
	slices.SortFunc(apps, func(a, b act.App) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.ID, b.ID))
	})
	return apps, nil
}

// dataDirs returns the XDG data folders, the most important first.
func (l *Launcher) dataDirs() []string {
	return slices.Concat(
		l.searchPath("XDG_DATA_HOME", filepath.Join(l.session.Getenv("HOME"), ".local/share")),
		l.searchPath("XDG_DATA_DIRS", "/usr/local/share:/usr/share"),
	)
}

func (l *Launcher) readApp(id, path string) (act.App, bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > maxEntry {
		return act.App{}, false
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return act.App{}, false
	}
	e := parseEntry(string(text))
	if !e.shownIn(strings.Split(l.session.Getenv("XDG_CURRENT_DESKTOP"), ":")) {
		return act.App{}, false
	}
	if program := e["TryExec"]; program != "" {
		if _, err := l.lookPath(program); err != nil {
			return act.App{}, false
		}
	}
	name := e.localised("Name", cmp.Or(l.session.Getenv("LC_ALL"), l.session.Getenv("LC_MESSAGES"), l.session.Getenv("LANG")))
	command := e.command(name, path)
	return act.App{ID: id, Name: name, Command: command}, name != "" && len(command) > 0
}
