package promise

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"testing"
)

// Root returns the top of the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Pages returns the text of the manual's pages, by their paths from Root.
func Pages(t *testing.T) map[string]string {
	t.Helper()
	pages := map[string]string{}
	for _, pattern := range []string{"README.md", "docs/*.md", "packaging/skill/*.md"} {
		paths, _ := filepath.Glob(filepath.Join(Root(), pattern)) // the patterns are well formed
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			path, _ = filepath.Rel(Root(), path)
			pages[filepath.ToSlash(path)] = string(content)
		}
	}
	return pages
}

// Examples returns a page's blocks of code in that language.
func Examples(page, language string) (blocks []string) {
	for _, found := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```$").FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, found[1])
	}
	return blocks
}
