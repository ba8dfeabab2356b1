package main

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/spf13/cobra"

	"saccade"
	"saccade/internal/server"
)

func newServer(cmd *cobra.Command, s saccade.Settings, transport string) (*server.Server, error) {
	o, err := serverOptions(cmd, s, transport)
	if err != nil {
		return nil, err
	}
	return server.New(o)
}

// serverOptions describes a server of the desktop that the settings name, or of
// the picture that --image does.
func serverOptions(cmd *cobra.Command, s saccade.Settings, transport string) (none server.Options, err error) {
	open := func(ctx context.Context, s saccade.Settings) (*saccade.Engine, error) { return saccade.Open(ctx, s) }
	keep := startDaemon
	if image := cmd.Flag("image"); image != nil && image.Changed {
		scale, err := cmd.Flags().GetFloat64("scale")
		if err != nil {
			return none, err
		}
		keep = nil // or a kept desktop would be looked at instead
		open = func(_ context.Context, s saccade.Settings) (*saccade.Engine, error) {
			return saccade.OpenImage(image.Value.String(), scale, s)
		}
	}
	log := newLog(cmd, s)
	return server.Options{
		Settings: s, Reload: func() (saccade.Settings, error) { return loadSettings(cmd) },
		Caller: server.Caller{Transport: transport}, Open: open, Keep: keep, View: viewing(log), Log: log,
	}, nil
}

func newLog(cmd *cobra.Command, s saccade.Settings) *slog.Logger {
	var level slog.Level
	_ = level.UnmarshalText([]byte(cmp.Or(s.Log.Level, "warn"))) // the settings allow only its words
	return slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: level}))
}
