package assemble

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/adrg/xdg"

	"saccade/internal/fault"
	"saccade/internal/settings"
	"saccade/locate"
	"saccade/models"
	"saccade/models/icons"
	"saccade/models/owl"
	"saccade/models/sight"
	"saccade/models/vlm"
	"saccade/templates"
)

// Models is what reads pixels. It is loaded once a process for each choice of
// settings, and shared by all desktops.
type Models struct {
	Templates *templates.Store

	sight    *sight.Sight
	sightErr error
	icons    *icons.Namer
	owl      *owl.Finder
	vlm      *vlm.Client
	vlmErr   error
}

var shared struct {
	sync.Mutex
	bySettings map[string]*Models
}

// Store returns the model store that the settings name.
// On Windows, one beside the program travels with it.
func Store(s settings.Settings) models.Store {
	if self, err := os.Executable(); err == nil && s.Models.Dir == "" && runtime.GOOS == "windows" {
		beside := filepath.Join(filepath.Dir(self), "models")
		if _, err := os.Stat(beside); err == nil {
			return models.Store{Dir: beside}
		}
	}
	return models.Store{Dir: s.Models.Dir}
}

func modelsFor(s settings.Settings) (*Models, error) {
	key := fmt.Sprintf("%#v %#v %#v %#v", s.OCR, s.Models, s.Templates, s.VLM)
	shared.Lock()
	defer shared.Unlock()
	if m := shared.bySettings[key]; m != nil {
		return m, nil
	}
	m, err := newModels(s)
	if err != nil {
		return nil, err
	}
	if shared.bySettings == nil {
		shared.bySettings = map[string]*Models{}
	}
	shared.bySettings[key] = m
	return m, nil
}

// newModels fails on a bad setting. A model that is missing is only noted.
func newModels(s settings.Settings) (*Models, error) {
	runtime := models.Runtime{Library: s.Models.Library, Provider: s.Models.Provider}
	m := &Models{Templates: templates.NewStore(cmp.Or(s.Templates.Dir, filepath.Join(xdg.DataHome, "saccade", "templates")))}

	if s.OCR.Engine == "none" {
		m.sightErr = fault.New(fault.Unavailable, "change the setting ocr.engine", "reading pixels is switched off")
	} else {
		var err error
		if m.icons, err = icons.New(icons.Options{Runtime: runtime}); err != nil {
			return nil, err
		}
		m.sight, m.sightErr = sight.New(sight.Options{
			Engine: s.OCR.Engine, Languages: s.OCR.Languages, Workers: s.OCR.Workers, Store: Store(s), Runtime: runtime, Icons: m.icons,
		})
	}
	m.vlm, m.vlmErr = vlm.New(VisionModel(s))
	for _, err := range []error{m.sightErr, m.vlmErr} {
		if fault.Is(err, fault.InvalidArgument) {
			return nil, err
		}
	}
	if s.Models.OpenVocabulary {
		var err error
		if m.owl, err = owl.New(owl.Options{Store: Store(s), Runtime: runtime}); err != nil {
			return nil, err
		}
	}
	if m.sightErr == nil {
		// The first look would load it anyway, and report a failure.
		go func() { _ = m.sight.Warm() }()
	}
	return m, nil
}

// VLM returns the vision-language model, or why there is none.
func (m *Models) VLM() (*vlm.Client, error) { return m.vlm, m.vlmErr }

// Capabilities loads the text reader, and reports on each model.
func (m *Models) Capabilities() []Capability {
	ocr := capability("ocr", "", m.sightErr)
	naming := capability("icons", "", m.sightErr)
	if m.sightErr == nil {
		err := m.sight.Warm()
		ocr = capability("ocr", m.sight.Describe(), err)
		if naming = capability("icons", "themes and classifier", m.icons.Load()); naming.Problem != "" {
			naming.Backend = "themes only"
		}
	}
	model := capability("vlm", "", m.vlmErr)
	if m.vlmErr == nil {
		model.Backend = m.vlm.String()
	}
	return []Capability{ocr, naming, model}
}

// WithoutDesktop returns the capabilities that are left when opening a desktop failed with cause.
func WithoutDesktop(s settings.Settings, cause error) []Capability {
	list := []Capability{capability("desktop", "", cause)}
	if m, err := modelsFor(s); err == nil {
		list = append(list, m.Capabilities()...)
	}
	return list
}

// equip gives d the models and counters that the settings choose.
func (d *Desktop) equip(s settings.Settings) (err error) {
	if d.Models, err = modelsFor(s); err != nil {
		return err
	}
	m := d.Models
	d.Sources.IDs = newFileCounter(s.State.Path())
	if m.sightErr == nil {
		d.Sources.Sight = m.sight
	} else {
		d.lack("ocr", m.sightErr)
	}
	d.Ladder = locate.Ladder{Templates: m.Templates}
	if m.owl != nil {
		d.Ladder.Describers = []locate.Finder{m.owl}
	}
	if m.vlmErr == nil {
		d.Ladder.Model = m.vlm
	}
	return nil
}

// VisionModel returns the vision model that the settings name.
func VisionModel(s settings.Settings) vlm.Config {
	return vlm.Config{
		Preset: s.VLM.Preset, BaseURL: s.VLM.BaseURL, Model: s.VLM.Model, APIKeyEnv: s.VLM.APIKeyEnv,
		Coordinates: s.VLM.Coordinates, Timeout: time.Duration(s.VLM.TimeoutMS) * time.Millisecond,
	}
}
