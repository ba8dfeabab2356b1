// Package sightbench measures how well things are located from pixels alone.
// It photographs real applications, takes the truth from their accessibility
// trees, and then searches the pictures without the trees. docs/sight.md has
// the rules.
package sightbench

import (
	"context"
	"encoding/json"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"saccade/internal/imaging"
	"saccade/observe"
)

// A Shot is one picture of an application, with what its tree said.
type Shot struct {
	App   string
	Scene int
	Dark  bool
	// Form means that it shows one of Forms, and that the truth is from the DOM.
	Form    bool `json:",omitempty"`
	Monitor observe.Monitor
	// Windows lists the topmost first.
	Windows []observe.Window
	Truth   []Fact

	path   string // without an extension
	viewer Viewer
	// web means that it shows one of WebApps.
	web bool
	// dialog means that it shows one of Toolkits.
	dialog bool
	// drawn means that it shows one of Drawn.
	drawn bool
	// chosen holds its targets, if they come from another view of it.
	chosen []target
}

// A Fact is one element of the tree.
type Fact struct {
	Role          observe.Role
	Name, Value   string
	Aliases       []string
	States        observe.States
	Bounds, Label observe.Rect
	Window        string
	// Decoy marks what might be taken for a field of a form.
	Decoy bool `json:",omitempty"`
	// Undrawn means that the picture has one flat colour where the tree puts it and its label,
	// or that it is behind a dialog of a web page.
	Undrawn bool `json:",omitempty"`
}

// Name returns the name of the shot's files, such as "geany-1-dark-1.5".
func (s *Shot) Name() string { return filepath.Base(s.path) }

func writePNG(path string, img image.Image) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return errors.Join(encoder.Encode(file, img), file.Close())
}

func (s *Shot) save(px *observe.Pixels) error {
	if err := writePNG(s.path+".png", px.RGBA(px.Bounds())); err != nil {
		return err
	}
	return s.saveTruth()
}

func (s *Shot) saveTruth() error {
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return os.WriteFile(s.path+".json", data, 0o644)
}

// Shots returns the shots of app that lie in dir.
func Shots(dir string, app App) ([]*Shot, error) {
	paths, err := filepath.Glob(filepath.Join(dir, app.Name, "*.json"))
	if err != nil {
		return nil, err
	}
	var shots []*Shot
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		shot := &Shot{path: strings.TrimSuffix(path, ".json"), web: app.server != nil, dialog: app.dialog != nil, drawn: app.guide != ""}
		if err := json.Unmarshal(data, shot); err != nil {
			return nil, err
		}
		for i, fact := range shot.Truth {
			if !fact.Role.Item() { // GTK 4 leaves the mark of the mnemonic in
				shot.Truth[i].Name = strings.Replace(fact.Name, "_", "", 1)
			}
		}
		shots = append(shots, shot)
	}
	return shots, nil
}

// A still plays a shot back as a desktop that has no tree.
type still struct {
	frame   observe.Frame
	windows []observe.Window
}

func (s *Shot) still() (*still, error) {
	img, err := imaging.DecodeFile(s.path + ".png")
	if err == nil {
		img, err = s.viewer.show(img)
	}
	if err != nil {
		return nil, err
	}
	return &still{observe.Frame{Monitor: s.Monitor, Pixels: observe.PixelsOf(img)}, s.Windows}, nil
}

func (s *still) Capture(context.Context) ([]observe.Frame, error) {
	return []observe.Frame{s.frame}, nil
}

func (s *still) Windows(context.Context) ([]observe.Window, error) {
	windows := make([]observe.Window, len(s.windows))
	for i, w := range s.windows {
		w.Handle, w.OwnerHandle, w.ID, w.Owner = w.ID, w.Owner, "", ""
		windows[i] = w
	}
	return windows, nil
}
