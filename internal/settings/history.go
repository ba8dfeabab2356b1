package settings

import (
	"cmp"
	"path/filepath"
)

// History says what is remembered of the actions that ran.
type History struct {
	Off        bool   `koanf:"off" doc:"Record nothing."`
	KeepText   bool   `koanf:"keep_text" doc:"Keep typed and clipboard text in the history. Passwords and secrets are never kept."`
	Key        string `koanf:"key" doc:"32 bytes in hex or base64, best given as SACCADE_HISTORY__KEY (generated, and kept beside the history)."`
	Days       int    `koanf:"days" max:"36500" doc:"How long an entry is kept (30)."`
	MaxEntries int    `koanf:"max_entries" max:"10000000" doc:"The most entries kept for local clients, and again for each API key (10000)."`
}

// Macros says where macros are kept.
type Macros struct {
	Dir string `koanf:"dir" doc:"A folder of manifests ($XDG_CONFIG_HOME/saccade/macros)."`
}

// Path returns the folder of the macros.
func (m Macros) Path() string {
	return cmp.Or(m.Dir, filepath.Join(filepath.Dir(DefaultFile()), "macros"))
}
