// Package settings declares every setting, and loads them from the settings
// file, the environment and flags.
package settings

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrg/xdg"

	"saccade/internal/fault"
	"saccade/observe"
)

// Settings holds every setting. In each field the zero value is the default.
// The tags give the key, the values allowed and the line in the manual.
type Settings struct {
	Desktop    Desktop           `koanf:"desktop"`
	Backends   Backends          `koanf:"backends"`
	Verify     Verify            `koanf:"verify"`
	OCR        OCR               `koanf:"ocr"`
	Models     Models            `koanf:"models"`
	Templates  Templates         `koanf:"templates"`
	VLM        VLM               `koanf:"vlm"`
	Screenshot Screenshot        `koanf:"screenshot"`
	Server     Server            `koanf:"server"`
	Policy     Policy            `koanf:"policy"`
	Approval   Approval          `koanf:"approval"`
	Secrets    map[string]Secret `koanf:"secrets"`
	HTTP       HTTP              `koanf:"http"`
	Roles      map[string]Role   `koanf:"roles"`
	Sentry     Sentry            `koanf:"sentry"`
	History    History           `koanf:"history"`
	Macros     Macros            `koanf:"macros"`
	Audit      Audit             `koanf:"audit"`
	Trace      Trace             `koanf:"trace"`
	System     System            `koanf:"system"`
	State      State             `koanf:"state"`
	Log        Log               `koanf:"log"`

	// File is the settings file that was read, if it was not the default one.
	File string `koanf:"-"`
}

// Desktop chooses the desktop.
type Desktop struct {
	Kind           string  `koanf:"kind" enum:"private,host" doc:"A headless desktop of saccade's own (default), or the user's session."`
	AllowHostInput bool    `koanf:"allow_host_input" doc:"Without it the host desktop is read-only."`
	Display        string  `koanf:"display" enum:"auto,sway,x11" doc:"What runs a private desktop. The default is sway, or Xvfb where sway is missing."`
	Width          int     `koanf:"width" max:"16384" doc:"Of a private desktop, in device pixels (1280)."`
	Height         int     `koanf:"height" max:"16384" doc:"Of a private desktop, in device pixels (800)."`
	Scale          float64 `koanf:"scale" max:"4" doc:"Of a private desktop, in device pixels per logical pixel (1)."`
	Home           string  `koanf:"home" doc:"The home folder on a private desktop (the user's own)."`
	Name           string  `koanf:"name" doc:"Of the private desktop to use, which may be a kept one; see desktops.md."`
	Limit          int     `koanf:"limit" max:"256" doc:"The most private desktops that one client may have, and the most kept ones (16; for an API key, 4)."`
	AllowSwitch    bool    `koanf:"allow_switch" doc:"Let the desktop tool switch between the host and private desktops."`
	AllowView      bool    `koanf:"allow_view" doc:"Let the desktop tool open a viewer on the host."`
	StopWithViewer bool    `koanf:"stop_with_viewer" doc:"Stop a private desktop when the person closes its viewer."`
	Browser        string  `koanf:"browser" doc:"The program that shows a viewer: Firefox, or one of Chromium's family (the first installed)."`
}

// Backends gives the order in which each capability's back ends are probed.
type Backends struct {
	Capture   []string `koanf:"capture" enum:"gnome,kwin,wayland,ext,x11,portal,screenshot,grim,win32" doc:"Back ends for pixels, in the order tried (all)."`
	Input     []string `koanf:"input" enum:"gnome,kwin,wayland,x11,portal,uinput,win32,none" doc:"Back ends for the pointer and keyboard (all)."`
	Windows   []string `koanf:"windows" enum:"gnome,kwin,sway,hyprland,wayfire,toplevel,ext,x11,win32,none" doc:"Back ends for windows (all)."`
	Tree      []string `koanf:"tree" enum:"atspi,uia,msaa,none" doc:"Back ends for accessibility trees (all)."`
	Clipboard []string `koanf:"clipboard" enum:"gnome,wayland,ext,x11,portal,win32,none" doc:"Back ends for the clipboard (all)."`
	Overlay   []string `koanf:"overlay" enum:"gnome,wayland,x11,win32,none" doc:"Back ends for highlights (all)."`
}

// Verify says how actions are verified.
type Verify struct {
	Mode    string `koanf:"mode" enum:"off,basic,strict" doc:"off waits only for expectations; strict makes no_change an error (basic)."`
	QuietMS int    `koanf:"quiet_ms" max:"60000" doc:"How long an application must be responsive and unchanged for no_change (300)."`
}

// OCR says how text is read from pixels.
type OCR struct {
	Engine    string   `koanf:"engine" doc:"auto, none, or an engine of sight.md (auto)."`
	Languages []string `koanf:"languages" doc:"Tesseract's codes, such as eng and deu (eng)."`
	Workers   int      `koanf:"workers" max:"64" doc:"Lines read at once (one a core, up to four)."`
	BudgetMS  int      `koanf:"budget_ms" max:"600000" doc:"How long one look may spend on reading pixels (4000)."`
}

// Models says where neural networks are kept and how they run.
type Models struct {
	Dir            string `koanf:"dir" doc:"The model store ($XDG_DATA_HOME/saccade/models)."`
	Library        string `koanf:"library" doc:"ONNX Runtime's shared library (searched for)."`
	Provider       string `koanf:"provider" enum:"cpu,cuda,openvino,rocm" doc:"What runs the networks (cpu)."`
	OpenVocabulary bool   `koanf:"open_vocabulary" doc:"Search for descriptions with OWL-ViT, which must have been pulled."`
}

// Templates says where templates are kept.
type Templates struct {
	Dir string `koanf:"dir" doc:"A folder of PNG files ($XDG_DATA_HOME/saccade/templates)."`
}

// VLM configures the vision-language model, which is off until a model is named.
type VLM struct {
	Preset      string `koanf:"preset" enum:"openai,openrouter,gemini,ollama,llamacpp" doc:"Fills in the address and the key's variable."`
	BaseURL     string `koanf:"base_url" doc:"Any OpenAI-compatible endpoint."`
	Model       string `koanf:"model" doc:"The model's name at the endpoint."`
	APIKeyEnv   string `koanf:"api_key_env" doc:"The name of the environment variable that holds the key."`
	Coordinates string `koanf:"coordinates" doc:"How the model writes boxes; see vision-model.md (by its family)."`
	TimeoutMS   int    `koanf:"timeout_ms" max:"600000" doc:"For one request; see vision-model.md."`
}

// Screenshot bounds the pictures that are returned.
type Screenshot struct {
	MaxSide   int `koanf:"max_side" max:"16384" doc:"The longest side of a picture, in pixels (1568)."`
	MaxPixels int `koanf:"max_pixels" max:"268435456" doc:"The area of a picture (1150000)."`
	MaxBytes  int `koanf:"max_bytes" max:"268435456" doc:"The size of a picture in base64 (1000000)."`
}

// Server says which tools are offered, and how they answer.
type Server struct {
	Results    string   `koanf:"results" enum:"text,json" doc:"Compact text for models (default), or structuredContent for programs."`
	Categories []string `koanf:"categories" doc:"The categories of tools to offer, or all (see, input, apps)."`
	AllowTools []string `koanf:"allow_tools" doc:"Offer only these tools."`
	DenyTools  []string `koanf:"deny_tools" doc:"Never offer these tools."`
	ReadOnly   bool     `koanf:"readonly" doc:"Offer and run only what changes nothing."`
}

// State says where saccade keeps what it remembers.
type State struct {
	Dir string `koanf:"dir" doc:"Holds the stop, audit, history and other state ($XDG_STATE_HOME/saccade)."`
}

// Path returns the state folder.
func (s State) Path() string { return cmp.Or(s.Dir, filepath.Join(xdg.StateHome, "saccade")) }

// Log says what goes to standard error.
type Log struct {
	Level string `koanf:"level" enum:"debug,info,warn,error" doc:"The least level that is logged (warn)."`
}

// Validate returns an error that names the first setting with a bad value.
func (s Settings) Validate() error {
	for _, key := range s.Keys() {
		for _, value := range key.strings() {
			if value != "" && len(key.Allowed) > 0 && !slices.Contains(key.Allowed, value) {
				return fault.New(fault.InvalidArgument, "use one of: "+strings.Join(key.Allowed, ", "),
					"setting %s cannot be %s", key.Name, observe.Quote(value))
			}
		}
		if number := key.number(); !(0 <= number && number <= key.most) {
			return fault.New(fault.InvalidArgument, "correct it, or leave it out",
				"setting %s must be from 0 to %.0f, not %v", key.Name, key.most, number)
		}
	}
	return nil
}
