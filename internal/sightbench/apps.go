package sightbench

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// An App is a real application and the way to its scenes.
type App struct {
	Name string
	// HeldOut applications are never used to choose a rule or a threshold.
	HeldOut bool
	// argv runs in a home folder that holds a copy of seed; "~/" stands for it.
	argv, darkFlags []string
	// restarts means that its tree goes wrong when the scale changes, so that
	// each scale needs a run of its own.
	restarts bool
	// scenes each go on from the one before.
	scenes []scene
	// style is set for one of Forms, in place of all that starts and drives an application.
	style *style
	// server is set for one of WebApps, in place of argv.
	server *server
	// dialog is set for one of Toolkits, in place of argv and scenes.
	dialog *dialog
	// guide is set for one of Drawn, in place of argv and scenes. It names one of drawnFiles.
	guide string
}

// A scene is reached by its steps: each presses keys, or with a leading "@"
// clicks the element of that name, or with a leading "?" waits for it, or with
// a leading ">" types text. "#x,y" clicks a point, for what the tree has no name for.
type scene []string

//go:embed all:seed
var seed embed.FS

// byTheme matches {light|dark} in a file of seed.
var byTheme = regexp.MustCompile(`\{(\w+)\|(\w+)\}`)

// themed makes each choice of byTheme in text.
func themed(text string, dark bool) string {
	if dark {
		return byTheme.ReplaceAllString(text, "$2")
	}
	return byTheme.ReplaceAllString(text, "$1")
}

// furnish copies a folder of files into home.
func furnish(home string, files embed.FS, folder string, dark bool) error {
	return fs.WalkDir(files, folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		to := filepath.Join(home, strings.TrimPrefix(path, folder))
		if entry.IsDir() {
			return os.MkdirAll(to, 0o700)
		}
		data, err := files.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(to, []byte(themed(string(data), dark)), 0o600)
	})
}

var office = []string{"soffice", "--norestore", "--nologo", "-env:UserInstallation=file://~/.office"}

// prepared returns a command line that runs the shell's commands of setup and then becomes argv.
func prepared(setup []string, argv ...string) []string {
	return append([]string{"sh", "-c", strings.Join(setup, " && ") + ` && exec "$@"`, "sh"}, argv...)
}

// configure is the setup for an application that does not look in XDG_CONFIG_DIRS for its folder of seed/.config.
func configure(folder string) string { return `cp -r ~/.config/` + folder + ` "$XDG_CONFIG_HOME"` }

// tile is the setup that makes a window fill the desktop although a greeting has the focus.
func tile(title string) string {
	return `swaymsg 'for_window [title="` + title + `"] floating disable'`
}

// dismiss is the setup that closes a greeting which no setting turns off.
func dismiss(title string) string { return `swaymsg 'for_window [title="` + title + `"] kill'` }

// gnucashOff is the setup that turns off a setting of GnuCash, given as its schema and key.
func gnucashOff(setting string) string {
	return "gsettings set org.gnucash.GnuCash." + setting + " false"
}

const (
	// lightTheme is the setup for an application that would be dark in both looks.
	lightTheme = `export GTK_THEME="${GTK_THEME:-Adwaita}"`
	// webEngine is the setup that lets Qt WebEngine start as root.
	webEngine = "export QTWEBENGINE_DISABLE_SANDBOX=1"
	// repository is the setup that makes ~/Documents a Git repository, with the same commit every time.
	repository = "export GIT_AUTHOR_DATE=2024-03-01T09:00Z GIT_COMMITTER_DATE=2024-03-01T09:00Z && cd ~/Documents && git init -b main && " +
		"git config user.name Ada && git config user.email ada@example.org && git add . && git commit -m 'Add the budget'"
)

// Apps lists the applications.
var Apps = slices.Concat(tuningApps, heldOutApps)
