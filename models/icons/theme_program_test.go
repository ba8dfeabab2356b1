//go:build cgo && linux

package icons

import (
	"image"
	"image/draw"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"saccade/observe"
)

func TestAProgramsOwnFilesNameItsIcons(t *testing.T) {
	root, cache := t.TempDir(), t.TempDir()
	program := filepath.Join(root, "bin", "painter")
	install(t, root, map[string]string{
		"bin/painter":                         "#!/bin/sh\n",
		"share/applications/painter.desktop":  "[Desktop Entry]\nExec=" + program + " %F\n",
		"share/applications/gone.desktop":     "[Desktop Entry]\nExec=" + program + "-gone\n",
		"share/applications/empty.desktop":    "",
		"share/painter/images/fileSaveAs.svg": svgOf(squiggle),
	})
	if err := os.Chmod(program, 0o700); err != nil {
		t.Fatal(err)
	}
	options := Options{ThemeDirs: []string{filepath.Join(root, "share", "applications")}, CacheDir: cache}
	first := newNamer(t, options)
	if err := first.Load(); err != nil {
		t.Fatal(err)
	}
	// The second has the cached index from its first icon on.
	for _, n := range []*Namer{first, newNamer(t, options)} {
		if got := namesOf(n, drawn(squiggle, 24), polarities[0]); slices.Index(got, "Save as") != 0 {
			t.Errorf("it was named %q", got)
		}
	}
}

func TestAnInstalledQtProgramsIconsAreFound(t *testing.T) {
	program, err := exec.LookPath("featherpad")
	if err != nil {
		t.Fatal("install featherpad: ", err)
	}
	if !slices.ContainsFunc(programTheme{binaries: []string{program}, data: t.TempDir()}.pictures(), func(p picture) bool {
		return p.names[0] == programPrefix+"document-save" && len(p.render()) > 0
	}) {
		t.Error("its icon for Save was not found")
	}
}

func TestAFileHasAConceptOnlyIfItsWholeNameSaysSo(t *testing.T) {
	for file, want := range map[string]string{
		"fileopen": "Open", "editCopy_24": "Copy", "zoom_in": "Zoom in", "document-save": "Save", "ic_undo_dark": "Undo", "image_insert": "Image",
		"prefs": "Settings", "editcopy2": "Copy", "delete-row": "", "rowDelete": "", "splash": "",
		"viewmag+": "Zoom in", "viewmag-": "Zoom out", "viewmag1": "Actual size",
	} {
		got := ""
		if concept, listed := conceptOfFile(withoutCommonStart([][]string{wordsOf(file)})[0]); listed {
			got = concepts().names[concept][0]
		}
		if got != want {
			t.Errorf("%s is %q, want %q", file, got, want)
		}
	}
}

func TestAnApplicationsIconsInHicolorAreNamedLessItsName(t *testing.T) {
	for file, content := range map[string]string{
		"painter-preferences.svg": svgOf(squiggle),
		"painter_options.svgz":    string(gzipOf(svgOf(squiggle))),
	} {
		root := t.TempDir()
		install(t, root, map[string]string{"hicolor/scalable/actions/" + file: content})
		n := newNamer(t, Options{ThemeDirs: []string{root}, CacheDir: t.TempDir()})
		if got := namesOf(n, drawn(squiggle, 24), polarities[0]); slices.Index(got, "Settings") != 0 {
			t.Errorf("%s was named %q", file, got)
		}
	}
}

func TestADashTakesNoNameFromAPictureOfALine(t *testing.T) {
	const dash = "M1 8H15"
	root := t.TempDir()
	install(t, root, map[string]string{"theme/16x16/actions/insert-reference.svg": svgOf(dash)})
	n := newNamer(t, Options{ThemeDirs: []string{root}, CacheDir: t.TempDir()})
	if got := namesOf(n, drawn(dash, 16), polarities[0]); slices.Index(got, "Minus") != 0 || slices.Contains(got, "Insert reference") {
		t.Errorf("it was named %q", got)
	}
}

func TestAnIconInHicolorIsNoSynonymOfItsLastWord(t *testing.T) {
	for _, name := range []string{"layer-new", "row-remove", "error-next"} {
		if concept, listed := conceptOf(privatePrefix + name); listed {
			t.Errorf("%s is %q", name, concepts().names[concept][0])
		}
	}
}

func TestOnlyASquareOfOneShadeIsABlock(t *testing.T) {
	box := image.Rect(10, 10, 30, 30)
	for hole, want := range map[image.Rectangle]bool{{}: true, box.Inset(2): false, box.Inset(8): false} {
		img := image.NewRGBA(image.Rect(0, 0, 40, 40))
		draw.Draw(img, img.Rect, image.Black, image.Point{}, draw.Src)
		draw.Draw(img, box, image.White, image.Point{}, draw.Src)
		draw.Draw(img, hole, image.Black, image.Point{}, draw.Src)
		if got := cutGlyph(observe.PixelsOf(img), box).isBlock(); got != want {
			t.Errorf("with the hole %v: got %v", hole, got)
		}
	}
}
