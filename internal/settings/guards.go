package settings

import (
	"path/filepath"
	"slices"
)

// Phrases is a list whose items may hold spaces. Written as text, commas part them.
type Phrases []string

// A Command is a program and its arguments. Written as text, it is split as a shell would.
type Command []string

// Policy bounds what an agent may do.
type Policy struct {
	Mode              string    `koanf:"mode" enum:"permissive,standard,strict" doc:"What needs a list or approval; see security.md (standard)."`
	AllowApps         Phrases   `koanf:"allow_apps" doc:"Only these applications may be launched, seen and worked (all; in strict mode none)."`
	DenyApps          Phrases   `koanf:"deny_apps" doc:"These applications may not."`
	AllowWindows      Phrases   `koanf:"allow_windows" doc:"Only windows with these titles, and their dialogs, may be seen and worked (all)."`
	DenyWindows       Phrases   `koanf:"deny_windows" doc:"Windows with these titles may not."`
	Commands          []Command `koanf:"commands" doc:"The commands that may run. * stands for part of one argument, and a last ** for any more."`
	AllowShell        bool      `koanf:"allow_shell" doc:"Let commands be shell strings."`
	Paths             Phrases   `koanf:"paths" doc:"The folders and files that a call may name (all; in strict mode none)."`
	CommandTimeoutMS  int       `koanf:"command_timeout_ms" max:"3600000" doc:"The longest that a command may run (30000)."`
	CommandsPerMinute int       `koanf:"commands_per_minute" max:"1000000" doc:"For each client (60)."`
	ActionsPerMinute  int       `koanf:"actions_per_minute" max:"1000000" doc:"For each client, counting every step of a batch (1200)."`
	KeepEnv           []string  `koanf:"keep_env" doc:"Variables that programs inherit although their names suggest a credential."`
	NoFailsafe        bool      `koanf:"no_failsafe" doc:"Do not stop when a person puts the pointer in the host screen's top left corner."`
}

// Approval says who approves destructive calls.
type Approval struct {
	By               string `koanf:"by" enum:"auto,person,token" doc:"A person if the client can ask one, else a token (auto); only a person; or always a token."`
	AllowDestructive bool   `koanf:"allow_destructive" doc:"Run destructive calls without approval. It lifts no stop and no list."`
	TimeoutMS        int    `koanf:"timeout_ms" max:"3600000" doc:"How long a question or a token stays good (120000)."`
}

// A Secret is text that an agent may type by its name, without seeing it.
type Secret struct {
	Env     string  `koanf:"env" doc:"The environment variable that holds it."`
	File    string  `koanf:"file" doc:"Or the file that does, readable by its owner only."`
	Apps    Phrases `koanf:"apps" doc:"The applications that it may be typed into. Required."`
	Windows Phrases `koanf:"windows" doc:"The titles that their window must have (any)."`
}

// OwnPaths lists the files and folders that hold settings, state or keys. No call may name them.
func (s Settings) OwnPaths() []string {
	paths := []string{filepath.Dir(DefaultFile()), DefaultFile(), State{}.Path(), s.State.Path(), s.Macros.Path(), s.File, s.Audit.KeyFile}
	paths = append(paths, s.HTTP.APIKeyFile, s.HTTP.APIKeyDir, s.HTTP.TLSKey)
	for _, secret := range s.Secrets {
		paths = append(paths, secret.File)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}
