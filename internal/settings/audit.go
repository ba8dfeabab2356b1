package settings

// Audit configures the log of calls.
type Audit struct {
	Off      bool   `koanf:"off" doc:"Keep no audit log."`
	KeyFile  string `koanf:"key_file" doc:"A file, readable by its owner only, whose content makes the log's hashes HMACs."`
	KeepDays int    `koanf:"keep_days" max:"36500" doc:"How long records are kept (30)."`
}
