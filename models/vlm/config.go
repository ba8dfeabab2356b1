// Package vlm asks a vision-language model behind any OpenAI-compatible
// endpoint. A [Client] is the vlm rung of a locate.Ladder, and also describes
// and compares pictures. Nothing is sent anywhere until one is configured.
package vlm

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"
	"time"

	"saccade/internal/fault"
	"saccade/observe"
)

// defaultTimeout bounds one call unless Config says otherwise.
const defaultTimeout = 60 * time.Second

// Config says which model to ask. The zero Config is off.
type Config struct {
	// Preset is openai, openrouter, gemini, ollama or llamacpp. It supplies
	// BaseURL and APIKeyEnv where they are empty.
	Preset string
	// BaseURL is what precedes "/chat/completions".
	BaseURL string
	// Model is required, except by llamacpp.
	Model string
	// APIKeyEnv names the environment variable that holds the key.
	APIKeyEnv string
	// Coordinates is how the model writes a box: pixels, thousandths,
	// thousandths_yx, percent or fractions. Empty or auto goes by Model.
	Coordinates string
	Timeout     time.Duration
}

// Enabled reports whether c asks for a model at all.
func (c Config) Enabled() bool { return c.Preset != "" || c.BaseURL != "" || c.Model != "" }

var presets = map[string]Config{
	"openai":     {BaseURL: "https://api.openai.com/v1", APIKeyEnv: "OPENAI_API_KEY"},
	"openrouter": {BaseURL: "https://openrouter.ai/api/v1", APIKeyEnv: "OPENROUTER_API_KEY"},
	"gemini":     {BaseURL: "https://generativelanguage.googleapis.com/v1beta/openai", APIKeyEnv: "GEMINI_API_KEY"},
	"ollama":     {BaseURL: "http://127.0.0.1:11434/v1"},
	"llamacpp":   {BaseURL: "http://127.0.0.1:8080/v1", Model: "default"},
}

var variableName = regexp.MustCompile(`^[A-Z_][A-Z0-9_]{0,63}$`)

// complete checks c and fills in its defaults. Errors do not repeat the
// settings into which a key may have been pasted.
func (c Config) complete() (Config, error) {
	const choose = "set the vision model's preset to openai, openrouter, gemini, ollama or llamacpp"
	if !c.Enabled() {
		return c, fault.New(fault.Unavailable, choose+", and name a model", "no vision model is configured")
	}
	preset, known := presets[c.Preset]
	if !known && c.Preset != "" {
		return c, fault.New(fault.InvalidArgument, choose, "there is no preset %s", observe.Quote(c.Preset))
	}
	c.BaseURL = strings.TrimRight(cmp.Or(c.BaseURL, preset.BaseURL), "/")
	c.Model, c.APIKeyEnv = cmp.Or(c.Model, preset.Model), cmp.Or(c.APIKeyEnv, preset.APIKeyEnv)
	c.Timeout = cmp.Or(c.Timeout, defaultTimeout)

	base, err := url.Parse(c.BaseURL)
	switch {
	case c.BaseURL == "":
		return c, fault.New(fault.InvalidArgument, choose+", or give a base URL", "the vision model has no endpoint")
	case err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" || base.User != nil || strings.ContainsAny(c.BaseURL, "?#"):
		return c, fault.New(fault.InvalidArgument, "write it like http://127.0.0.1:8080/v1",
			"the vision model's base URL must be http or https, with no password or query")
	case c.Model == "":
		return c, fault.New(fault.InvalidArgument, "name a model that takes images", "the vision model has no name")
	case c.APIKeyEnv != "" && !variableName.MatchString(c.APIKeyEnv):
		return c, fault.New(fault.InvalidArgument, "give a name such as OPENAI_API_KEY, not the key itself",
			"the vision model's key variable is not an upper-case variable name")
	case c.Timeout < 0:
		return c, fault.New(fault.InvalidArgument, "leave it out for the default", "the vision model's time-out is negative")
	}
	return c, nil
}
