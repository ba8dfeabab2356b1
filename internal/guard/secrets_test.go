package guard

import (
	"os"
	"strings"
	"testing"

	"saccade/internal/fault"
	"saccade/internal/settings"
	"saccade/observe"
)

func TestSecretFilesAsPeopleSaveThem(t *testing.T) {
	path := t.TempDir() + "/secret"
	all := map[string]settings.Secret{"mail": {File: path, Apps: []string{"mail"}}}
	for content, want := range map[string]string{
		"pé w": "pé w", "pé w\n": "pé w", "\ufeffpé w\r\n\r\n": "pé w", "\xff\xfep\x00\xe9\x00 \x00w\x00\r\x00\n\x00": "pé w", " pw ": " pw ",
		"": "", "p\xe9 w": "", "two\nlines": "", "a\tb": "", strings.Repeat("x", maxSecret+1): "",
	} {
		must(t, os.WriteFile(path, []byte(content), 0o600))
		if secret, err := OpenSecret(all, "mail"); secret.Value() != want || fault.Is(err, fault.InvalidArgument) != (want == "") {
			t.Errorf("%.20q gave %q, %v", content, secret.Value(), err)
		}
	}
	must(t, os.WriteFile(path, []byte("pw"), 0o600), os.Chmod(path, 0o640))
	if _, err := OpenSecret(all, "mail"); err == nil || !strings.Contains(fault.From(err).Hint, "chmod 600") {
		t.Errorf("a file that others can read gave %v", err)
	}
}

func TestSecretGoesOnlyIntoItsPasswordFields(t *testing.T) {
	t.Setenv("MAIL", "pw")
	secret, err := OpenSecret(map[string]settings.Secret{"mail": {Env: "MAIL", Apps: []string{"mail"}, Windows: []string{"Sign in*"}}}, "mail")
	window, field := observe.Window{App: "mail", Title: "Sign in to mail"}, observe.Element{Key: "7", States: observe.Protected}
	must(t, err, secret.Check(window, field))
	for what, err := range map[string]error{
		"another application": secret.Check(observe.Window{App: "gmail", Title: window.Title}, field),
		"another window":      secret.Check(observe.Window{App: "mail", Title: "Compose"}, field),
		"a plain field":       secret.Check(window, observe.Element{Key: "7"}),
		"dots seen in pixels": secret.Check(window, observe.Element{States: observe.Protected}),
	} {
		if !fault.Is(err, fault.Denied) {
			t.Errorf("%s gave %v", what, err)
		}
	}
}

func TestWithheldVariables(t *testing.T) {
	s := settings.Settings{Secrets: map[string]settings.Secret{"mail": {Env: "MAIL"}}, Policy: settings.Policy{KeepEnv: []string{"GH_TOKEN", "MAIL"}}}
	s.VLM.APIKeyEnv = "VISION"
	for name, want := range map[string]bool{
		"MAIL": true, "VISION": true, "SACCADE_HTTP__API_KEY": true, "OPENAI_API_KEY": true, "AWS_SECRET_ACCESS_KEY": true, "db_password": true,
		"GH_TOKEN": false, "PATH": false, "XKB_KEYMAP": false, "PWD": false, "GNOME_KEYRING_CONTROL": false,
	} {
		if Withheld(s, name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}

func TestRedaction(t *testing.T) {
	t.Setenv("MAIL", `ver"dict`)
	t.Setenv("SOME_TOKEN", "plain-looking")
	r, err := NewRedactor(settings.Settings{Secrets: map[string]settings.Secret{"mail": {Env: "MAIL", Apps: []string{"mail"}}}})
	must(t, err)
	for text, want := range map[string]string{
		`is ver"dict, plain-looking`:         "is #, #",
		"Authorization: Bearer abcdefgh.123": "Authorization: Bearer #",
		`{"password": "a b", "user": "ada"}`: `{"password": #, "user": "ada"}`,
		"postgres://ada:pw@db/x?token=t&a=1": "postgres://ada:#@db/x?token=#&a=1",
		"sk-" + strings.Repeat("a", 30):      "#",
		"a\n-----BEGIN PRIVATE KEY-----\nAB": "a\n#",
		"the token expired at 12:30":         "the token expired at 12:30",
	} {
		if got := r.Text(text); got != strings.ReplaceAll(want, "#", Redacted) {
			t.Errorf("%q gave %q", text, got)
		}
	}
	if got := r.Result(`e1 textbox "Key" = "a ver\"dict"`); got != `e1 textbox "Key" = "a `+Redacted+`"` {
		t.Errorf("a result gave %s", got)
	}
}
