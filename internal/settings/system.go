package settings

// System configures the os_ tools.
type System struct {
	Sudo    bool     `koanf:"sudo" doc:"Try sudo -n for a change that polkit refuses."`
	Protect []string `koanf:"protect" doc:"Names or patterns of more units that need force to be severed."`
}
