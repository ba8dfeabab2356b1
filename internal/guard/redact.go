package guard

import (
	"os"
	"regexp"
	"slices"
	"strings"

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
		if variable == secret.Env {
			return true
		}
	}
	ours := strings.HasPrefix(variable, "SACCADE_") && strings.Contains(variable, "__")
	return ours || variable == s.VLM.APIKeyEnv || credentialVariable.MatchString(variable) && !slices.Contains(s.Policy.KeepEnv, variable)
}

// A Redactor takes credentials out of text.
type Redactor struct {
	// secrets replaces the named secrets as they appear between quotes. It is nil if there are none.
	secrets *strings.Replacer
	// known replaces those, and the values of credential variables, in plain text.
	known *strings.Replacer
}

// NewRedactor reads the named secrets, and so finds any that is unusable.
func NewRedactor(s settings.Settings) (*Redactor, error) {
	// A shorter value is more likely a switch, such as "true", than a credential.
	const shortestCredential = 8
	var values, escaped []string
	for name := range s.Secrets {
		secret, err := OpenSecret(s.Secrets, name)
		if err != nil {
			return nil, err
		}
		inQuotes := observe.Quote(secret.value)
		values, escaped = append(values, secret.value), append(escaped, inQuotes[1:len(inQuotes)-1])
	}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		if len(value) >= shortestCredential && Withheld(s, name) && (credentialVariable.MatchString(name) || name == s.VLM.APIKeyEnv) {
			values = append(values, value)
		}
	}
	r := &Redactor{known: replacerOf(append(values, keyTexts(s)...))}
	if len(escaped) > 0 {
		r.secrets = replacerOf(escaped)
	}
	return r, nil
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
	text = r.known.Replace(text)
	for _, form := range credentials {
		text = form.ReplaceAllString(text, "${1}"+Redacted+"${2}")
	}
	return text
}

// Result redacts the named secrets from a result in either form. All text from
// the screen is between quotes there, and nothing else may be touched.
func (r *Redactor) Result(text string) string {
	if r.secrets == nil {
		return text
	}
	return quoted.ReplaceAllStringFunc(text, func(literal string) string {
		return `"` + r.secrets.Replace(literal[1:len(literal)-1]) + `"`
	})
}
