package clients

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var server = Server{Command: `/opt/my "tools"/saccade`, Args: []string{"serve", "--readonly"}}

const (
	jsonCommand = `"command": "/opt/my \"tools\"/saccade"`
	jsonArgs    = `"args": ["serve","--readonly"]`
	tomlEntry   = "command = '/opt/my \"tools\"/saccade'\nargs = ['serve', '--readonly']"
)

func clientWith(t *testing.T, name, content string) Client {
	t.Helper()
	c, err := Named(name)
	if err != nil {
		t.Fatal(err)
	}
	c.File = filepath.Join(t.TempDir(), "config")
	if err := os.WriteFile(c.File, []byte(content), 0o640); err != nil {
		t.Fatal(err)
	}
	return c
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestWriteKeepsEverythingElse(t *testing.T) {
	fresh := "{\n  \"mcpServers\": {\n    \"saccade\": {\n      " + jsonCommand + ",\n      " + jsonArgs + "\n    }\n  }\n}\n"
	for name, c := range map[string]struct{ client, before, after string }{
		"empty":  {"cursor", " \n", fresh},
		"marked": {"Claude Desktop", "\ufeff{}\n", fresh},
		"UTF-16": {"gemini-cli", "\xff\xfe{\x00}\x00\n\x00", fresh},
		"comments, tabs and CRLF": {"VS Code",
			"// mine\r\n{\r\n\t\"servers\": {\r\n\t\t\"other\": {\"n\": 1e400}, /* kept */\r\n\t},\r\n}",
			"// mine\r\n{\r\n\t\"servers\": {\r\n\t\t\"saccade\": {\r\n\t\t  \"type\": \"stdio\",\r\n\t\t  " + jsonCommand + ",\r\n\t\t  " + jsonArgs + "\r\n\t\t},\r\n\t\t\"other\": {\"n\": 1e400}, /* kept */\r\n\t},\r\n}"},
		"an older entry": {"claude-code",
			`{"mcpServers": {"saccade": {"type": "stdio", "command": "old", "env": {"A": "b"}, "args": []}}, "z": 12345678901234567890}`,
			`{"mcpServers": {"saccade": {"type": "stdio", ` + jsonCommand + `, "env": {"A": "b"}, ` + jsonArgs + `}}, "z": 12345678901234567890}`},
		"TOML": {"codex", "model = \"x\" # mine\n[mcp_servers.other]\ncommand = \"y\"",
			"model = \"x\" # mine\n[mcp_servers.other]\ncommand = \"y\"\n\n[mcp_servers.saccade]\n" + tomlEntry + "\n"},
		"an older table": {"codex", "[mcp_servers.\"saccade\"] # mine\ncommand = \"old\"\nargs = [\n  \"a\",\n] # kept\n[mcp_servers.saccade.env]\nargs = \"b\"\n",
			"[mcp_servers.\"saccade\"] # mine\n" + tomlEntry + " # kept\n[mcp_servers.saccade.env]\nargs = \"b\"\n"},
		"a bare table": {"codex", "[mcp_servers.saccade] # mine\r\n\r\n[other]\r\n", "[mcp_servers.saccade] # mine\r\n" + strings.ReplaceAll(tomlEntry, "\n", "\r\n") + "\r\n\r\n[other]\r\n"},
	} {
		client := clientWith(t, c.client, c.before)
		for _, want := range []bool{true, false} {
			if changed, err := client.Write(server); changed != want || err != nil || contentOf(t, client.File) != c.after {
				t.Errorf("%s: changed %v, %v; got\n%q, want\n%q", name, changed, err, contentOf(t, client.File), c.after)
			}
		}
	}
}

func TestWriteLeavesWhatItCannotRead(t *testing.T) {
	for _, c := range []struct{ client, content, cause string }{
		{"cursor", "{\n\"a\": 1\n\"b\": 2}", "line 3"},
		{"cursor", "[]", "not an object"},
		{"cursor", `{"mcpServers": []}`, "mcpServers is not an object"},
		{"codex", "a = 1\nb = \n", "line 2"},
		{"codex", `mcp_servers = {other = {command = "y"}}`, "not written as tables"},
	} {
		client := clientWith(t, c.client, c.content)
		if _, err := client.Write(server); err == nil || !strings.Contains(err.Error(), c.cause) || contentOf(t, client.File) != c.content {
			t.Errorf("%q gave %v, and became %q", c.content, err, contentOf(t, client.File))
		}
	}
}

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	client := clientWith(t, "cursor", "{}")
	target := client.File
	client.File += ".link"
	if err := os.Symlink(target, client.File); err != nil {
		t.Fatal(err)
	}
	if _, err := client.Write(server); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o640 || !strings.Contains(contentOf(t, target), jsonArgs) {
		t.Errorf("the linked file is %v, %v: %s", info, err, contentOf(t, target))
	}
}
