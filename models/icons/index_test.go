//go:build cgo

package icons

import (
	"archive/zip"
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// countedTheme counts how often its pictures are read.
type countedTheme struct {
	theme
	reads *int
}

func (t countedTheme) pictures() []picture {
	*t.reads++
	return t.theme.pictures()
}

func TestIndexIsCachedUntilTheThemeChangesOrItIsDamaged(t *testing.T) {
	root, cache, reads := t.TempDir(), t.TempDir(), 0
	expect := func(when string, wantReads int, wantNames ...string) {
		t.Helper()
		ix := loadIndex(countedTheme{desktopThemes(root)[0], &reads}, cache, 1)
		if reads != wantReads || !slices.Equal(ix.Names, wantNames) || len(ix.Owners) == 0 {
			t.Errorf("%s: %d reads gave %q", when, reads, ix.Names)
		}
	}
	install(t, root, map[string]string{"theme/16x16/actions/a.svg": svgOf(squiggle)})
	expect("first", 1, "a")
	expect("again", 1, "a")

	folder := filepath.Join(root, "theme/16x16/actions")
	if err := os.Symlink("a.svg", filepath.Join(folder, "b.svg")); err != nil {
		t.Fatal(err)
	}
	// File times are coarser than this test is quick.
	if err := os.Chtimes(folder, time.Time{}, time.Now().Add(time.Minute)); err != nil {
		t.Fatal(err)
	}
	expect("changed", 2, "a\nb")

	if err := os.Truncate(filepath.Join(cache, namesIn(cache)[0]), 100); err != nil {
		t.Fatal(err)
	}
	expect("damaged", 3, "a\nb")

	cache = filepath.Join(folder, "a.svg", "not a folder")
	expect("unwritable", 4, "a\nb")
}

func TestLibreOfficeIconsGetTheirCommandsLabels(t *testing.T) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	file, err := writer.Create("cmd/lc_wave.png")
	if err != nil {
		t.Fatal(err)
	}
	if err := png.Encode(file, drawn(squiggle, 24)); err != nil {
		t.Fatal(err)
	}
	writer.Close()
	root := t.TempDir()
	install(t, root, map[string]string{
		"share/config/images_plain.zip": archive.String(),
		"share/config/images_torn.zip":  "PK",
		"share/registry/writer.xcd": `<oor:data xmlns:oor="urn:oor"><node oor:name="Commands"><node oor:name=".uno:Wave">
			<prop oor:name="Label"><value xml:lang="en-US">~Wave...</value></prop>
			<prop oor:name="TooltipLabel"><value xml:lang="en-US">Insert Wave</value></prop></node></node></oor:data>`,
	})
	n := newNamer(t, Options{ThemeDirs: []string{root}})
	if got := namesOf(n, drawn(squiggle, 24), polarities[0]); !slices.Equal(got, []string{"Insert Wave", "Wave"}) {
		t.Errorf("got %q", got)
	}
}

func TestAnIconLostInTheBackgroundIsNotIndexedByWhatRemains(t *testing.T) {
	const darkWithRedBar = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">
		<path fill="#333" d="M3 11L8 1L13 11Z"/><path fill="red" d="M1 13H15V15H1Z"/></svg>`
	shapes := shapesOf([]image.Image{renderSVG([]byte(darkWithRedBar), 16)[0]})
	if len(shapes) != 1 {
		t.Errorf("got %d shapes, want only that on the light toolbar", len(shapes))
	}
}
