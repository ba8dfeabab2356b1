package remote_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestClosedWithoutAKey(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.refuses("saccade keys create", serveHTTP...)
	s.refuses("--transport http", "serve", "--bind", "127.0.0.1:0")

	key := s.key("only")
	s.serve()
	s.post(listTools, nil).want(t, 401, "an API key is needed")
	s.post(listTools, with(key[:len(key)-1])).want(t, 401, "unknown")
	s.post(listTools, headers{"Authorization": "Basic " + key}).want(t, 401, "needed")
	s.send("GET", "/metrics", "", nil).want(t, 401, "needed")
	s.send("GET", "/health", "", nil).want(t, 200, `{"status":"ok"}`)
	s.post(listTools, with(key)).want(t, 200, `"click"`)
	s.post(listTools, headers{"Authorization": "bearer " + key}).want(t, 200, `"click"`)

	s.run("keys", "revoke", "only")
	s.post(listTools, with(key)).want(t, 401, "revoked")
	s.post(listTools, nil).want(t, 401, "needed")
	s.post(listTools, with(s.key("later"))).want(t, 200, `"click"`)
}

func TestKeysCommand(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	s := newSite(t, "SACCADE_STATE__DIR="+state, "SACCADE_HTTP__API_KEY=from-the-environment name=env").configure("roles: {viewer: {readonly: true}}")
	key := s.key("laptop", "--role", "viewer", "--expires", "2999-01-31")
	s.refuses("already a key", "keys", "create", "laptop")
	s.refuses("already a key", "keys", "create", "env")
	s.refuses("default, viewer", "keys", "create", "b", "--role", "admin")
	s.refuses("no time to come", "keys", "create", "b", "--expires", "2001-01-01")
	s.refuses("no time to come", "keys", "create", "b", "--expires", "soon")
	s.refuses("cannot be called", "keys", "create", "../b")
	s.refuses("remove it there", "keys", "revoke", "env")
	s.refuses("no key", "keys", "revoke", "b")

	listed := strings.Join(strings.Fields(s.run("keys", "list")), " ")
	agent.WantIn(t, listed, "laptop viewer 2999-01-31T00:00:00Z", "env default never SACCADE_HTTP__API_KEY")
	stored, err := os.ReadFile(filepath.Join(state, "keys", "laptop.json"))
	if err != nil || strings.Contains(string(stored)+listed, key) || strings.Contains(listed, "from-the") {
		t.Errorf("a key is readable in %s or %s (%v)", stored, listed, err)
	}
}

// testdata/key-v1.json is as the first version wrote it, and must open for ever.
func TestStoredKeyOfVersionOne(t *testing.T) {
	t.Parallel()
	state := t.TempDir()
	sample, err := os.ReadFile("testdata/key-v1.json")
	if err := errors.Join(err, os.Mkdir(filepath.Join(state, "keys"), 0o700)); err != nil {
		t.Fatal(err)
	}
	path := writeFile(t, filepath.Join(state, "keys", "sample.json"), string(sample))
	s := newSite(t, "SACCADE_STATE__DIR="+state).configure("roles: {viewer: {readonly: true}}").serve()
	s.post(listTools, with("a-sample-key-for-tests")).want(t, 200, `"observe"`)
	agent.WantIn(t, strings.Join(strings.Fields(s.run("keys", "list")), " "), "sample viewer 2999-01-31T00:00:00Z")
	writeFile(t, path, strings.Replace(string(sample), `"version":1`, `"version":2`, 1))
	s.refuses("later saccade", "keys", "list")
}

func TestWrittenKeys(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	file := writeFile(t, filepath.Join(t.TempDir(), "keys"), "\ufeff# ours\r\nkey-in-a-file-00001 \r\n\r\nkey-that-has-expired expires=2001-01-01\r\nkey-with-no-such-role role=gone")
	inDir := writeFile(t, filepath.Join(dir, "ci"), "key-in-a-folder-0001\n")
	writeFile(t, filepath.Join(dir, "ci~"), "key-in-a-backup-0001\n")
	s := newSite(t, "SACCADE_HTTP__API_KEY=key-in-a-variable-01", "SACCADE_HTTP__API_KEY_FILE="+file, "SACCADE_HTTP__API_KEY_DIR="+dir).serve()
	for _, key := range []string{"key-in-a-variable-01", "key-in-a-file-00001", "key-in-a-folder-0001"} {
		s.post(listTools, with(key)).want(t, 200, `"click"`)
	}
	s.post(listTools, with("key-that-has-expired")).want(t, 401, "expired at 2001")
	s.post(listTools, with("key-with-no-such-role")).want(t, 403, "no role")
	s.post(listTools, with("key-in-a-backup-0001")).want(t, 401, "unknown")

	if err := os.Chmod(inDir, 0o644); err != nil {
		t.Fatal(err)
	}
	s.post(listTools, with("key-in-a-folder-0001")).want(t, 401, "unknown")
	s.post(listTools, with("key-in-a-file-00001")).want(t, 200, `"click"`)
	desktest.Eventually(t, "a warning", func() bool { return strings.Contains(s.log(), "chmod 600") })
	s.refuses("chmod 600 "+inDir, serveHTTP...)

	writeFile(t, file, "# ours\ntoo-short\n")
	if out := s.refuses("line 2", serveHTTP...); strings.Contains(out, "too-short") {
		t.Errorf("the message quotes the key: %s", out)
	}
}

func TestKeysStayFromTheAgent(t *testing.T) {
	t.Parallel()
	const written, inVariable = "written-0123456789", "variable-0123456789"
	file := writeFile(t, filepath.Join(t.TempDir(), "keys"), written)
	s := newSite(t, "SACCADE_HTTP__API_KEY_FILE="+file, "SACCADE_HTTP__API_KEY="+inVariable, "SACCADE_POLICY__MODE=permissive")
	made := s.key("made")
	a := s.serve("--category", "all", "--allow-destructive").connect(made, newProtocol, nil)
	agent.WantIn(t, a.Try("run_command", args{"command": []string{"cat", file}}).Text, "denied", "own settings")
	if env := a.Do("run_command", args{"command": []string{"env"}}).Text; strings.Contains(env, "API_KEY") {
		t.Errorf("a child inherits the keys: %s", env)
	}
	copied := writeFile(t, filepath.Join(t.TempDir(), "notes"), written+" "+inVariable+" "+made)
	agent.WantIn(t, a.Do("run_command", args{"command": []string{"cat", copied}}).Text, "[redacted] [redacted] [redacted]")
}
