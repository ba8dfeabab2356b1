package promise

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"saccade/internal/settings"
)

func TestLinksLeadSomewhere(t *testing.T) {
	pages := Pages(t)
	for path, page := range pages {
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`).FindAllStringSubmatch(page, -1) {
			if _, err := os.Stat(filepath.Join(Root(), filepath.Dir(path), link[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
		if strings.HasPrefix(path, "docs/") && !strings.Contains(pages["README.md"], "("+path+")") {
			t.Errorf("the README does not list %s", path)
		}
	}
}

func TestMakeTargetsExist(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(Root(), "packaging", "*.mk")) // well formed
	var targets []string
	for _, file := range append(files, filepath.Join(Root(), "Makefile")) {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, rule := range regexp.MustCompile(`(?m)^([a-z0-9 -]+):`).FindAllSubmatch(content, -1) {
			targets = append(targets, strings.Fields(string(rule[1]))...)
		}
	}
	for path, page := range Pages(t) {
		for _, command := range regexp.MustCompile("(?m)(?:^|`)make ([a-z0-9-]+)").FindAllStringSubmatch(page, -1) {
			if !slices.Contains(targets, command[1]) {
				t.Errorf("%s: there is no target %s", path, command[1])
			}
		}
	}
}

func TestExampleSettingsLoad(t *testing.T) {
	file, loaded := filepath.Join(t.TempDir(), "config.yaml"), 0
	for path, page := range Pages(t) {
		for _, example := range Examples(page, "yaml") {
			if strings.Contains(example, "\nsteps:") {
				continue // a macro
			}
			if err := os.WriteFile(file, []byte(example), 0o600); err != nil {
				t.Fatal(err)
			}
			if _, err := settings.Load(file, nil, nil); err != nil {
				t.Errorf("%s: %v", path, err)
			}
			loaded++
		}
	}
	if loaded == 0 {
		t.Error("no example was found")
	}
}

func TestPromisedSettings(t *testing.T) {
	var lines []string
	for _, key := range (settings.Settings{}).Keys() {
		lines = append(lines, key.Name)
		for _, value := range key.Allowed {
			lines = append(lines, key.Name+" may be "+value)
		}
	}
	Keep(t, "testdata/settings.txt", lines)
}
