package guard

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"saccade/internal/settings"
	"saccade/observe"
)

// Redacted stands in for a credential.
const Redacted = "[redacted]"

var (
	credentialVariable = regexp.MustCompile(`(?i)(^|_)(API_?KEYS?|KEYS?|TOKENS?|SECRETS?|PASS(WORD|WD|PHRASE)?|CREDENTIALS?|DSN)($|_)`)
	// credentials match text that is a credential by its form, after a first group that is not.
	credentials = []*regexp.Regexp{
		regexp.MustCompile(`()(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)`),
		regexp.MustCompile(`(?i)(\b(?:authorization"?\s*[:=]\s*"?(?:basic|token)|bearer)\s+)[\w.~+/=-]{8,}`),
		regexp.MustCompile(`(?i)((?:pass(?:word|wd|phrase)|secret|token|(?:api|access|private|secret)[_-]?key)["']?[ \t]*[:=][ \t]*)(?:"[^"\n]+"|'[^'\n]+'|[^\s"',;&]+)`),
		regexp.MustCompile(`(://[^/\s:@]*:)[^/\s@]+(@)`),
		regexp.MustCompile(`()\b(?:` + keyPrefix + `[A-Z2-7]{52}|sk-[\w-]{20,}|gh[pousr]_\w{30,}|github_pat_\w{30,}|xox[abprs]-[\w-]{10,}|AKIA[0-9A-Z]{16}|AIza[\w-]{35}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,})`),
	}
	quoted = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"`)
)

// Withheld reports whether an environment variable is kept from the programs that saccade starts.
func Withheld(s settings.Settings, variable string) bool {
	for _, secret := range s.Secrets {
		if strings.EqualFold(variable, secret.Env) { // Windows ignores its case
			return true
		}
	}
	ours := strings.HasPrefix(variable, "SACCADE_") && strings.Contains(variable, "__")
	return ours || strings.EqualFold(variable, s.VLM.APIKeyEnv) || credentialVariable.MatchString(variable) && !slices.Contains(s.Policy.KeepEnv, variable)
}

// A Redactor takes credentials out of text. It is safe for concurrent use.
type Redactor struct {
	// credentials are the values of variables and API keys.
	credentials []string

	mu sync.Mutex
	// files holds the secrets that can change, by their paths, and values all that any secret has been.
	files  map[string]settings.Secret
	values []string
	// secrets replaces the values as they appear between quotes. It is nil if there are none.
	secrets atomic.Pointer[strings.Replacer]
	// known replaces those, and the credentials, in plain text.
	known atomic.Pointer[strings.Replacer]
}

// NewRedactor reads the named secrets, and so finds any that is unusable.
func NewRedactor(s settings.Settings) (*Redactor, error) {
	// A shorter value is more likely a switch, such as "true", than a credential.
	const shortestCredential = 8
	r := &Redactor{credentials: keyTexts(s), files: map[string]settings.Secret{}}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		if len(value) >= shortestCredential && Withheld(s, name) && (credentialVariable.MatchString(name) || name == s.VLM.APIKeyEnv) {
			r.credentials = append(r.credentials, value)
		}
	}
	r.known.Store(replacerOf(r.credentials))
	for name, source := range s.Secrets {
		secret, err := OpenSecret(s.Secrets, name)
		if err != nil {
			return nil, err
		}
		if r.learn(secret.value); source.File != "" {
			r.files[source.File] = source
		}
	}
	return r, nil
}

// Reread learns what the secrets' files hold now, as that is what would be typed.
func (r *Redactor) Reread() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for path := range r.files {
		if secret, err := OpenSecret(r.files, path); err == nil { // or else it cannot be typed
			r.learn(secret.value)
		}
	}
}

// Inherit makes a new Redactor know the secrets of the one that it replaces.
// They may still be on the screen, and a desktop that is open can still type them.
func (r *Redactor) Inherit(old *Redactor) {
	old.mu.Lock()
	defer old.mu.Unlock()
	maps.Copy(r.files, old.files)
	for _, value := range old.values {
		r.learn(value)
	}
}

// learn needs mu, once r is in use.
func (r *Redactor) learn(value string) {
	if slices.Contains(r.values, value) {
		return
	}
	r.values = append(r.values, value)
	var escaped []string
	for _, value := range r.values {
		inQuotes := observe.Quote(value)
		escaped = append(escaped, inQuotes[1:len(inQuotes)-1])
	}
	r.secrets.Store(replacerOf(escaped))
	r.known.Store(replacerOf(slices.Concat(r.values, r.credentials)))
}

func replacerOf(values []string) *strings.Replacer {
	slices.SortFunc(values, func(a, b string) int { return len(b) - len(a) }) // one may begin with another
	var pairs []string
	for _, value := range values {
		pairs = append(pairs, value, Redacted)
	}
	return strings.NewReplacer(pairs...)
}

// Text redacts a program's output or a log: what is known, and what has the form of a credential.
func (r *Redactor) Text(text string) string {
	text = r.known.Load().Replace(text)
	for _, form := range credentials {
		text = form.ReplaceAllString(text, "${1}"+Redacted+"${2}")
	}
	return text
}

// Result redacts the named secrets from a result in either form. All text from
// the screen is between quotes there, and nothing else may be touched.
func (r *Redactor) Result(text string) string {
	secrets := r.secrets.Load()
	if secrets == nil {
		return text
	}
	return quoted.ReplaceAllStringFunc(text, func(literal string) string {
		return `"` + secrets.Replace(literal[1:len(literal)-1]) + `"`
	})
}
