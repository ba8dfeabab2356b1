package settings

// HTTP says how MCP is served over HTTP.
type HTTP struct {
	Bind              string   `koanf:"bind" doc:"The address to listen on; see http.md (127.0.0.1:3010)."`
	APIKey            string   `koanf:"api_key" doc:"A key, best given as SACCADE_HTTP__API_KEY."`
	APIKeyFile        string   `koanf:"api_key_file" doc:"A file of keys, one a line, readable by its owner only."`
	APIKeyDir         string   `koanf:"api_key_dir" doc:"A folder of such files."`
	TLSCert           string   `koanf:"tls_cert" doc:"A PEM file with the certificate chain (no TLS)."`
	TLSKey            string   `koanf:"tls_key" doc:"A PEM file with its private key."`
	AllowedHosts      []string `koanf:"allowed_hosts" doc:"Names by which the server may be called, besides localhost, IP addresses and that in bind. * is any."`
	AllowedOrigins    []string `koanf:"allowed_origins" doc:"Web origins that may call it, such as https://app.example.com (none)."`
	MaxBodyBytes      int      `koanf:"max_body_bytes" max:"67108864" doc:"The size of a request (4194304)."`
	RequestsPerSecond int      `koanf:"requests_per_second" max:"1000000" doc:"For each key, with bursts of twice as many (10)."`
	MaxDesktops       int      `koanf:"max_desktops" max:"1024" doc:"Desktops open at once, for all keys (16)."`
	IdleMS            int      `koanf:"idle_ms" max:"2147483647" doc:"A key's desktop is closed after this long without a call (1800000)."`
}

// A Role narrows what the keys that have it may do.
type Role struct {
	Categories []string `koanf:"categories" doc:"Of the tools offered, only those of these categories (all)."`
	AllowTools []string `koanf:"allow_tools" doc:"Of the tools offered, only these."`
	DenyTools  []string `koanf:"deny_tools" doc:"Never these tools."`
	ReadOnly   bool     `koanf:"readonly" doc:"Only what changes nothing."`
	Mode       string   `koanf:"mode" enum:"permissive,standard,strict" doc:"Replaces policy.mode, if it is stricter."`
	Host       string   `koanf:"host" enum:"none,read,input" doc:"What it may do on the host desktop, and with the os_ tools and resume, if the server has those (none)."`
}

// Sentry says where failures are reported, if anywhere.
type Sentry struct {
	DSN         string `koanf:"dsn" doc:"Report crashes and broken back ends to this Sentry project; see http.md (off)."`
	Environment string `koanf:"environment" doc:"The environment that reports name."`
}
