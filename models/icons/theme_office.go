package icons

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// officePrefix marks a name as a LibreOffice command, in lower case: "lo:bold".
const officePrefix = "lo:"

// officePicture matches the small and large pictures of a command.
var officePicture = regexp.MustCompile(`^cmd/[sl]c_(.+)\.png$`)

// An officeTheme is one of LibreOffice's zipped icon styles. Its pictures are
// named after commands, whose labels are in the installation's registry.
type officeTheme struct {
	archive  string
	registry []string
}

// officeThemes lists the styles of the LibreOffice installed in dir.
func officeThemes(dir string) (themes []theme) {
	var registry []string
	for _, module := range []string{"main", "writer", "calc", "impress", "draw"} {
		registry = append(registry, filepath.Join(dir, "share", "registry", module+".xcd"))
	}
	config := filepath.Join(dir, "share", "config")
	for _, name := range namesIn(config) {
		if strings.HasPrefix(name, "images_") && !strings.HasSuffix(name, "_svg.zip") && name != "images_helpimg.zip" {
			themes = append(themes, officeTheme{filepath.Join(config, name), registry})
		}
	}
	return themes
}

func (t officeTheme) stamp() (place string, watched []string) {
	return t.archive, append([]string{t.archive}, t.registry...)
}

func (t officeTheme) pictures() (pictures []picture) {
	data, err := os.ReadFile(t.archive)
	if err != nil {
		return nil
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil
	}
	// Each line of links.txt is a picture's other name, then its real one.
	linked := map[string][]string{}
	links, _ := fs.ReadFile(archive, "links.txt")
	for line := range strings.Lines(string(links)) {
		if pair := strings.Fields(line); len(pair) == 2 {
			linked[pair[1]] = append(linked[pair[1]], pair[0])
		}
	}
	labels := map[string][]string{}
	for _, path := range t.registry {
		readCommandLabels(path, labels)
	}
	for _, file := range archive.File {
		p := picture{render: func() []image.Image { return renderFile(archive, file.Name, 0) }}
		for _, name := range append([]string{file.Name}, linked[file.Name]...) {
			if command := officePicture.FindStringSubmatch(name); command != nil {
				p.names = append(p.names, officePrefix+command[1])
				p.labels = append(p.labels, labels[command[1]]...)
			}
		}
		if len(p.labels) > 0 && len(pictures) < maxPictures {
			pictures = append(pictures, p)
		}
	}
	return pictures
}

// readCommandLabels adds the English labels in a registry file to labels,
// under each command's name in lower case.
func readCommandLabels(path string, labels map[string][]string) {
	file, err := os.Open(path)
	if err != nil {
		return
	}
	defer file.Close()
	decoder := xml.NewDecoder(file)
	tidy := strings.NewReplacer("~", "", "...", "", "%PRODUCTNAME", "LibreOffice")
	for {
		token, err := decoder.Token()
		if err != nil {
			return
		}
		start, ok := token.(xml.StartElement)
		if !ok || len(start.Attr) == 0 {
			continue
		}
		command, ok := strings.CutPrefix(strings.ToLower(start.Attr[0].Value), ".uno:")
		var node struct {
			Properties []struct {
				Name  string `xml:"name,attr"`
				Value string `xml:"value"`
			} `xml:"prop"`
		}
		if !ok || decoder.DecodeElement(&node, &start) != nil {
			continue
		}
		// A tooltip stands alone ("Insert Table"); a label may lean on its menu ("Table").
		for _, kind := range []string{"TooltipLabel", "Label"} {
			for _, property := range node.Properties {
				if label := tidy.Replace(property.Value); property.Name == kind && label != "" && !slices.Contains(labels[command], label) {
					labels[command] = append(labels[command], label)
				}
			}
		}
	}
}
