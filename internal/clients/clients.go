// Package clients adds saccade to the configuration of MCP clients, and leaves the rest of it as it was.
package clients

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"saccade/internal/fault"
)

// name is that of the entry.
const name = "saccade"

// maxFile is the largest configuration, in bytes. Claude Code keeps its history in its own.
const maxFile = 64 << 20

// A Server is how a client starts saccade.
type Server struct {
	Command string   `json:"command" toml:"command"`
	Args    []string `json:"args" toml:"args"`
}

// A Client is a program that can start MCP servers.
type Client struct {
	Name string
	// File holds the configuration that applies to all of the user's projects.
	File  string
	merge func(text []byte, s Server) ([]byte, error)
}

// All returns the known clients.
func All() []Client {
	home, _ := os.UserHomeDir() // without one, the user names the file
	config, _ := os.UserConfigDir()
	usual := jsonFormat{section: "mcpServers"}.merge
	return []Client{
		{"claude-code", filepath.Join(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), home), ".claude.json"), jsonFormat{section: "mcpServers", typed: true}.merge},
		{"claude-desktop", filepath.Join(config, "Claude", "claude_desktop_config.json"), usual},
		{"codex", filepath.Join(cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(home, ".codex")), "config.toml"), mergeTOML},
		{"cursor", filepath.Join(home, ".cursor", "mcp.json"), usual},
		{"gemini", filepath.Join(home, ".gemini", "settings.json"), usual},
		{"vscode", filepath.Join(config, "Code", "User", "mcp.json"), jsonFormat{section: "servers", typed: true}.merge},
	}
}

// Names returns those of the known clients.
func Names() (names []string) {
	for _, c := range All() {
		names = append(names, c.Name)
	}
	return names
}

// Named finds a client by its name as people write it: "VS Code" and "gemini-cli" will do.
func Named(given string) (Client, error) {
	plain := strings.NewReplacer(" ", "", "-", "", "_", "").Replace
	all, wanted := All(), strings.TrimSuffix(plain(strings.ToLower(given)), "cli")
	if i := slices.IndexFunc(all, func(c Client) bool { return plain(c.Name) == wanted }); i >= 0 {
		return all[i], nil
	}
	return Client{}, fault.New(fault.InvalidArgument, "use one of: "+strings.Join(Names(), ", "), "unknown client %q", given)
}

// Snippet returns a configuration that holds only s.
func (c Client) Snippet(s Server) ([]byte, error) { return c.merge(nil, s) }

// Write sets the command and arguments of saccade's entry in c.File, and reports whether that changed it.
func (c Client) Write(s Server) (changed bool, err error) {
	// Replacing a link would cut the file off from a folder of dotfiles.
	path, err := filepath.EvalSymlinks(c.File)
	if err != nil {
		if _, err := os.Lstat(c.File); err == nil {
			return false, fault.New(fault.InvalidArgument, "mend or remove the link", "%s is a link that leads nowhere", c.File)
		}
		path = c.File
	}
	before, err := read(path)
	if err != nil {
		return false, err
	}
	after, err := c.merge(before, s)
	if err != nil {
		return false, fault.New(fault.InvalidArgument, "correct it, or leave out --write and add the entry yourself", "%s was left as it is: %w", c.File, err)
	}
	if bytes.Equal(before, after) {
		return false, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return false, err
	}
	return true, atomic.WriteFile(path, bytes.NewReader(after))
}

func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxFile+1))
	if len(text) > maxFile {
		return nil, fault.New(fault.InvalidArgument, "leave out --write and add the entry yourself", "%s is over %d MiB", path, maxFile>>20)
	}
	return text, err
}

// splice puts lines in place of text[from:to], ended as the text's own are.
func splice(text []byte, from, to int, lines string) []byte {
	if bytes.Contains(text, []byte("\r\n")) {
		lines = strings.ReplaceAll(lines, "\n", "\r\n")
	}
	return slices.Concat(text[:from], []byte(lines), text[to:])
}
