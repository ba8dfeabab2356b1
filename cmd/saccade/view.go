package main

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"

	"saccade"
	"saccade/internal/roster"
	"saccade/internal/server"
	"saccade/internal/viewer"
)

func desktopViewCommand() *cobra.Command {
	var o viewer.Options
	cmd := &cobra.Command{
		Use: "view [NAME]", Short: "Watch a private desktop, and take it over", Args: cobra.MaximumNArgs(1),
		Long: "Watch a private desktop, and take it over. NAME, or an id, is needed if several are running.\n" +
			"The command runs until the viewer is closed.",
		Example: "  saccade desktop view --place pip\n  saccade desktop view work --place hidden --port 6080   # for ssh -L\n  saccade desktop view --socket",
		RunE: func(cmd *cobra.Command, args []string) error {
			s, name, err := desktopSettings(cmd, args)
			if err != nil {
				return err
			}
			entry, err := roster.In(s.State.Path()).Find(name)
			if err != nil {
				return err
			}
			v, err := viewer.Open(cmd.Context(), s, entry, o)
			if err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), v.Address)
			for _, unmet := range v.Unmet {
				cmd.PrintErrln(unmet)
			}
			end, err := v.Wait(cmd.Context())
			if err == nil {
				cmd.PrintErrln(end)
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.Place, "place", "", "window (default), tiled, pip, or hidden, which only prints the address")
	flags.StringVar(&o.Workspace, "workspace", "", "put the window on this workspace")
	flags.BoolVar(&o.Socket, "socket", false, "print a private socket for a VNC viewer, and open no page")
	flags.Uint16Var(&o.Port, "port", 0, "the page's port on 127.0.0.1 (default: any free one)")
	flags.BoolVar(&o.TakeOver, "take-over", false, "start with your hands on; the agent's input is refused meanwhile")
	flags.Bool("stop-on-close", false, "stop the desktop when the viewer is closed")
	return cmd
}

// viewing returns the way in which the desktop tool opens a viewer.
func viewing(log *slog.Logger) server.Viewing {
	return func(ctx context.Context, s saccade.Settings, desktop roster.Entry, place, workspace string) (func(), []string, error) {
		v, err := viewer.Open(ctx, s, desktop, viewer.Options{Place: place, Workspace: workspace})
		if err != nil {
			return nil, nil, err
		}
		shown, hide := context.WithCancel(context.Background())
		closed := make(chan struct{})
		go func() {
			defer close(closed)
			if _, err := v.Wait(shown); err != nil {
				log.Warn("viewer", "error", err)
			}
		}()
		return func() { hide(); <-closed }, v.Unmet, nil
	}
}
