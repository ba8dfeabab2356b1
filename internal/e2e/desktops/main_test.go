//go:build linux

// Package desktops_test runs the contract suite on each desktop. A desktop has
// one file and one test, named after it. Those that `make test` does not install
// are behind the tag "desktops"; see packaging/desktops.mk.
package desktops_test

import (
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/desktest/contract"
)

func TestMain(m *testing.M) { agent.Main(m) }

// target returns d with a server that takes it for the user's desktop. env holds settings.
func target(d *desktest.Desktop, backends, lacks map[string]string, env ...string) contract.Target {
	return contract.Target{Desktop: d, Backends: backends, Lacks: lacks, Serve: func(t testing.TB) *agent.Agent {
		server := agent.CommandOn(t, d, "serve", "--allow-host-input", "--results", "json", "--category", "all")
		// Most of the probe's input has no visible effect, which need not be waited for.
		server.Env = append(append(append(server.Env, agent.Unguarded...), "SACCADE_VERIFY__QUIET_MS=60"), env...)
		return agent.Start(t, server)
	}}
}
