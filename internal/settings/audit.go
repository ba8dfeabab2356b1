package settings

// Audit configures the log of calls.
type Audit struct {
	Off      bool   `koanf:"off" doc:"Keep no audit log."`
	KeyFile  string `koanf:"key_file" doc:"A file, readable by its owner only, whose content makes the log's hashes HMACs."`
	KeepDays int    `koanf:"keep_days" max:"36500" doc:"How long records are kept (30)."`
}

// Trace configures the record of what each step looked like.
type Trace struct {
	Enabled  bool `koanf:"enabled" doc:"Keep pictures of the screen before and after each step, for saccade trace."`
	KeepDays int  `koanf:"keep_days" max:"36500" doc:"How long traces are kept (7)."`
	KeepMB   int  `koanf:"keep_mb" max:"1000000" doc:"About how much room they may take together (500)."`
}
