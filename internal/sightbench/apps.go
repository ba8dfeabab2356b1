package sightbench

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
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
}

// A scene is reached by its steps: each presses keys, or with a leading "@"
// clicks the element of that name, or with a leading ">" types text.
type scene []string

//go:embed all:seed
var seed embed.FS

// byTheme matches {light|dark} in a file of seed.
var byTheme = regexp.MustCompile(`\{(\w+)\|(\w+)\}`)

// furnish copies seed into home.
func furnish(home string, dark bool) error {
	choice := "$1"
	if dark {
		choice = "$2"
	}
	return fs.WalkDir(seed, "seed", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		to := filepath.Join(home, strings.TrimPrefix(path, "seed"))
		if entry.IsDir() {
			return os.MkdirAll(to, 0o700)
		}
		data, err := seed.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(to, byTheme.ReplaceAll(data, []byte(choice)), 0o600)
	})
}

var office = []string{"soffice", "--norestore", "--nologo", "-env:UserInstallation=file://~/.office"}

// Apps lists the applications. The split was fixed before any tuning.
var Apps = []App{
	{Name: "gtk3-widget-factory", argv: []string{"gtk3-widget-factory"}, scenes: []scene{{}, {"@Page 2"}, {"@Page 3"}}},
	{Name: "gtk4-widget-factory", argv: []string{"gtk4-widget-factory"}, scenes: []scene{{}}},
	{Name: "mousepad", argv: []string{"mousepad", "~/notes.txt"}, scenes: []scene{{"ctrl+r"}, {"Escape", "ctrl+shift+s"}}},
	{Name: "thunar", argv: []string{"thunar", "~/"}, scenes: []scene{{}, {"alt+e", "e"}}},
	{Name: "featherpad", argv: []string{"featherpad", "~/notes.txt"}, scenes: []scene{{"ctrl+r"}, {"ctrl+shift+p"}, {"@Text"}}},
	{Name: "writer", argv: append(office, "--writer"), scenes: []scene{{"alt+shift+p", "@Page"}, {"@Organizer"}, {"Escape"}}},
	{
		Name: "chromium", darkFlags: []string{"--force-dark-mode"},
		argv: []string{
			"chromium", "--no-sandbox", "--test-type", "--ozone-platform=wayland", "--force-renderer-accessibility", "--no-first-run",
			"--disable-gpu", "--disable-background-networking", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
			"--password-store=basic", "~/shop.html",
		},
		scenes: []scene{{}, {"ctrl+l", ">chrome://settings/appearance\n"}},
	},

	{
		Name: "firefox", HeldOut: true, restarts: true, argv: []string{"firefox-esr", "--offline", "--profile", "~/firefox", "~/clinic.html"},
		scenes: []scene{{}, {"ctrl+l", ">about:preferences\n"}},
	},
	{Name: "calc", HeldOut: true, argv: append(office, "--calc"), scenes: []scene{{}, {"ctrl+1"}, {"@Alignment"}}},
	{Name: "geany", HeldOut: true, argv: []string{"geany", "~/notes.txt"}, scenes: []scene{{}, {"ctrl+h"}, {"Escape", "ctrl+alt+p"}, {"@Tools"}}},
	{Name: "gnumeric", HeldOut: true, argv: []string{"gnumeric", "--no-splash"}, scenes: []scene{{}, {"ctrl+h"}, {"Escape", "ctrl+1"}}},
	{Name: "gnome-text-editor", HeldOut: true, argv: []string{"gnome-text-editor", "~/notes.txt"}, scenes: []scene{{"ctrl+h"}, {"ctrl+comma"}}},
	{Name: "keepassxc", HeldOut: true, argv: []string{"keepassxc", "--config", "~/.keepassxc.ini"}, scenes: []scene{{}, {"alt+t", "Up", "Return"}}},
	{Name: "pcmanfm-qt", HeldOut: true, argv: []string{"pcmanfm-qt", "~/"}, scenes: []scene{{}}},
	{Name: "qpdfview", HeldOut: true, argv: []string{"qpdfview"}, scenes: []scene{{}}},
}
