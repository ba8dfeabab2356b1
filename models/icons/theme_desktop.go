package icons

import (
	"bytes"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	maxPictures  = 10_000 // of one theme
	maxFileBytes = 256 << 10
)

// folderSizes gives the pixels at which the icons of a size folder are drawn on buttons.
var folderSizes = map[string]int{
	"symbolic": 16, "scalable": 16, "16": 16, "16x16": 16, "22": 22, "22x22": 22, "24": 24, "24x24": 24,
	"32": 32, "32x32": 32, "48": 48, "48x48": 48, // for large toolbars, and for 16 and 24 at twice the scale
}

// privatePrefix marks the names in hicolor, the theme that applications add their own icons to.
const privatePrefix = "app:"

// A desktopTheme is a freedesktop.org icon theme.
type desktopTheme struct {
	dir     string
	folders []themeFolder
}

type themeFolder struct {
	dir  string
	size int
}

// desktopThemes lists the themes in dir. It leaves out variants such as
// breeze-dark, which recolour the drawings of the theme they are named after.
func desktopThemes(dir string) (themes []theme) {
	var seen []string
	for _, name := range namesIn(dir) {
		if slices.ContainsFunc(seen, func(base string) bool { return strings.HasPrefix(name, base+"-") }) {
			continue
		}
		t := desktopTheme{dir: filepath.Join(dir, name)}
		for _, outer := range namesIn(t.dir) {
			// Themes nest size and context in either order.
			if size, sized := folderSizes[outer]; sized {
				for _, context := range namesIn(filepath.Join(t.dir, outer)) {
					t.add(filepath.Join(outer, context), context, size)
				}
			} else if onButtons(outer, 16) {
				for _, inner := range namesIn(filepath.Join(t.dir, outer)) {
					t.add(filepath.Join(outer, inner), outer, folderSizes[inner])
				}
			}
		}
		if len(t.folders) > 0 {
			themes, seen = append(themes, t), append(seen, name)
		}
	}
	return themes
}

// onButtons reports whether a context's icons of that size are common on buttons.
func onButtons(context string, size int) bool {
	switch context {
	case "actions", "ui", "legacy":
		return size > 0
	case "status", "places", "devices", "emblems", "categories":
		return size == 16
	}
	return false
}

func (t *desktopTheme) add(folder, context string, size int) {
	if onButtons(context, size) {
		t.folders = append(t.folders, themeFolder{filepath.Join(t.dir, folder), size})
	}
}

// namesIn returns dir's entries in order, or none if it cannot be read.
func namesIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func (t desktopTheme) stamp() (place string, watched []string) {
	for _, folder := range t.folders {
		watched = append(watched, folder.dir)
	}
	return t.dir, watched
}

func (t desktopTheme) pictures() (pictures []picture) {
	for _, folder := range t.folders {
		byFile := map[string]int{} // links give one file many names
		for _, file := range namesIn(folder.dir) {
			name, usable := iconName(file)
			path, err := filepath.EvalSymlinks(filepath.Join(folder.dir, file))
			if !usable || err != nil {
				continue
			}
			if filepath.Base(t.dir) == "hicolor" {
				name = privatePrefix + name
			}
			if i, known := byFile[path]; known {
				pictures[i].names = append(pictures[i].names, name)
			} else if len(pictures) < maxPictures {
				byFile[path] = len(pictures)
				pictures = append(pictures, picture{names: []string{name}, render: func() []image.Image {
					return renderFile(os.DirFS(filepath.Dir(path)), filepath.Base(path), folder.size)
				}})
			}
		}
	}
	return pictures
}

// iconName strips a file name to the icon's name. Mirrored icons are unusable:
// go-previous-rtl points right.
func iconName(file string) (name string, usable bool) {
	extension := filepath.Ext(file)
	name = strings.TrimSuffix(strings.TrimSuffix(file, extension), ".symbolic")
	name = strings.NewReplacer("-symbolic", "", "-ltr", "").Replace(name)
	return name, slices.Contains([]string{".png", ".svg", ".svgz"}, extension) && !strings.Contains(name, "-rtl")
}

func renderFile(files fs.FS, name string, size int) []image.Image {
	return render(name, readSmall(files, name), size)
}

// readSmall returns nil for anything but a readable file of at most maxFileBytes.
func readSmall(files fs.FS, name string) []byte {
	if info, err := fs.Stat(files, name); err != nil || !info.Mode().IsRegular() || info.Size() > maxFileBytes {
		return nil
	}
	data, _ := fs.ReadFile(files, name)
	return data
}

// render decodes a PNG, or draws an SVG at size and at one and a half times it.
func render(name string, data []byte, size int) []image.Image {
	if strings.HasSuffix(name, ".svgz") {
		return render(strings.TrimSuffix(name, "z"), gzipped.unpack(data), size)
	}
	if strings.HasSuffix(name, ".svg") {
		return renderSVG(data, size, size*3/2)
	}
	if config, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || max(config.Width, config.Height) > maxBoxSide {
		return nil
	}
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	return []image.Image{img}
}
