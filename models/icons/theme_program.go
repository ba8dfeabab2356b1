package icons

import (
	"cmp"
	"debug/elf"
	"image"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const (
	maxProgramPictures = 1_000
	// maxDataEntries bounds the walk through a program's data folder.
	maxDataEntries = 5_000
	// maxSectionBytes keeps a browser's or a game's binary out of memory.
	maxSectionBytes = 32 << 20
	// maxSharers is how many programs may link a library that still counts as their own.
	maxSharers = 2
	// toolbarSize is the pixels at which a program's SVG files are drawn.
	toolbarSize = 24
)

// A programTheme holds the pictures that a program brings for itself: files in
// its data folder, and resources compiled into it. The program is never run.
type programTheme struct {
	// binaries holds the program, then its own libraries.
	binaries []string
	data     string
}

// A resource is a file of a program. read returns nil if it is unreadable or too large.
type resource struct {
	name string
	read func() []byte
}

// toolkitLibrary matches those that hold the stock icons which programs show where no theme has them. GTK 3 also has GTK 2's.
var toolkitLibrary = regexp.MustCompile(`^lib(gtk-[34]|adwaita-1|Qt[56]Widgets)\.so`)

// programThemes lists the programs that the desktop entries in dir start, and their toolkits.
func programThemes(dir string) (themes []theme) {
	var programs []string
	for _, name := range namesIn(dir) {
		if filepath.Ext(name) != ".desktop" {
			continue
		}
		if program := programOf(filepath.Join(dir, name)); program != "" && !slices.Contains(programs, program) {
			programs = append(programs, program)
		}
	}
	needs, sharers := make([][]string, len(programs)), map[string]int{}
	for i, program := range programs {
		needs[i] = librariesOf(program)
		for _, library := range needs[i] {
			sharers[library]++
		}
	}
	folders := map[string][]string{}
	var toolkits []string
	for i, program := range programs {
		t := programTheme{binaries: []string{program}, data: filepath.Join(filepath.Dir(dir), filepath.Base(program))}
		prefix := filepath.Dir(filepath.Dir(program))
		if folders[prefix] == nil {
			multiarch, _ := filepath.Glob(filepath.Join(prefix, "lib", "*-linux-gnu*"))
			folders[prefix] = append(multiarch, filepath.Join(prefix, "lib64"), filepath.Join(prefix, "lib"))
		}
		for _, library := range needs[i] {
			isToolkit := toolkitLibrary.MatchString(library)
			if sharers[library] > maxSharers && !isToolkit {
				continue
			}
			for _, folder := range append([]string{filepath.Join(folders[prefix][0], filepath.Base(program))}, folders[prefix]...) {
				path := filepath.Join(folder, library)
				if !isRegular(path) {
					continue
				}
				if !isToolkit {
					t.binaries = append(t.binaries, path)
				} else if !slices.Contains(toolkits, path) {
					toolkits = append(toolkits, path)
				}
				break
			}
		}
		themes = append(themes, t)
	}
	for _, path := range toolkits {
		themes = append(themes, programTheme{binaries: []string{path}})
	}
	return themes
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// programOf returns the path of what a desktop entry starts, or nothing.
func programOf(entry string) string {
	_, command, _ := strings.Cut(string(readSmall(os.DirFS(filepath.Dir(entry)), filepath.Base(entry))), "\nExec=")
	for word := range strings.FieldsSeq(command) {
		if path, err := exec.LookPath(strings.Trim(word, `"`)); err == nil && isRegular(path) {
			return path
		}
		break
	}
	return ""
}

func librariesOf(program string) []string {
	file, err := elf.Open(program)
	if err != nil {
		return nil
	}
	defer file.Close()
	libraries, _ := file.ImportedLibraries()
	return libraries
}

func (t programTheme) stamp() (place string, watched []string) {
	return t.binaries[0] + " " + t.data, append([]string{t.data}, t.binaries...)
}

func (t programTheme) pictures() (pictures []picture) {
	var resources []resource
	if t.data != "" {
		resources = filesIn(t.data)
	}
	for _, path := range t.binaries {
		resources = append(resources, compiledInto(path)...)
	}
	var words [][]string
	resources = slices.DeleteFunc(resources, func(r resource) bool {
		name, usable := iconName(r.name)
		if usable {
			words = append(words, wordsOf(name))
		}
		return !usable
	})
	for i, name := range withoutCommonStart(words) {
		if r := resources[i]; name != "" && len(pictures) < maxProgramPictures {
			pictures = append(pictures, picture{names: []string{programPrefix + name}, render: func() []image.Image {
				return render(r.name, r.read(), toolbarSize)
			}})
		}
	}
	return pictures
}

// filesIn lists the files under dir, but for those of a theme in dir/icons, which is indexed as one.
func filesIn(dir string) (resources []resource) {
	files, entries := os.DirFS(dir), 0
	themed := len(desktopThemes(filepath.Join(dir, "icons"))) > 0
	_ = fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		switch entries++; {
		case err != nil || entries > maxDataEntries:
			return cmp.Or(err, fs.SkipAll)
		case themed && path == "icons" && entry.IsDir():
			return fs.SkipDir
		}
		resources = append(resources, resource{entry.Name(), func() []byte { return readSmall(files, path) }})
		return nil
	})
	return resources
}

// compiledInto lists the GLib and Qt resources of an ELF file.
func compiledInto(path string) (resources []resource) {
	file, err := elf.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	libraries, _ := file.ImportedLibraries()
	usesQt := slices.ContainsFunc(libraries, func(name string) bool { return strings.HasPrefix(name, "libQt") })
	for _, section := range file.Sections {
		list := glibResources
		if usesQt && section.Name == ".rodata" {
			list = qtResources
		} else if !strings.HasPrefix(section.Name, ".gresource") {
			continue
		}
		if section.Size <= maxSectionBytes {
			if data, err := section.Data(); err == nil {
				resources = append(resources, list(data)...)
			}
		}
	}
	return resources
}
