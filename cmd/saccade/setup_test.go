package main

import (
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"

	"saccade/internal/clients"
)

func TestSetupPassesEveryFlagToServe(t *testing.T) {
	var out strings.Builder
	cmd := rootCommand()
	cmd.SetArgs([]string{"setup", "cursor", "--desktop-name", "work", "--log-level", "info", "--", "--readonly"})
	cmd.SetOut(&out)
	cmd.SetErr(io.Discard)
	if err := cmd.Execute(); err != nil {
		t.Fatal(err)
	}
	var file struct{ MCPServers map[string]clients.Server }
	if err := json.Unmarshal([]byte(out.String()), &file); err != nil {
		t.Fatal(err)
	}
	want := []string{"serve", "--desktop-name=work", "--log-level=info", "--readonly"}
	if got := file.MCPServers["saccade"].Args; !slices.Equal(got, want) {
		t.Errorf("the arguments are %q, want %q", got, want)
	}
}
