package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"saccade"
	"saccade/internal/fault"
	"saccade/internal/roster"
	"saccade/internal/server"
)

func desktopCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "desktop", Short: "Start, list, watch and stop private desktops", Args: cobra.NoArgs,
		Example: "  saccade desktop start\n  saccade call launch '{\"app\": \"Mousepad\"}'\n  saccade desktop view\n  saccade desktop stop",
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(desktopStartCommand(), desktopListCommand(), desktopViewCommand(), desktopStopCommand(), daemonCommand())
	return cmd
}

// desktopSettings returns the settings, and the name that the command or else they give.
func desktopSettings(cmd *cobra.Command, args []string) (s saccade.Settings, name string, err error) {
	s, err = loadSettings(cmd)
	return s, cmp.Or(strings.Join(args, ""), s.Desktop.Name), err
}

func desktopStartCommand() *cobra.Command {
	in := struct {
		Action string  `json:"action"`
		Name   string  `json:"name"`
		Width  int     `json:"width,omitempty"`
		Height int     `json:"height,omitempty"`
		Scale  float64 `json:"scale,omitempty"`
		Keep   bool    `json:"keep"`
	}{Action: "start", Keep: true}
	cmd := &cobra.Command{
		Use: "start [NAME]", Short: "Start a desktop that lasts until it is stopped", Args: cobra.MaximumNArgs(1),
		Long: "Start a desktop that lasts until it is stopped. call, observe and find use the one named default,\n" +
			"and any other with --desktop-name, as serve does.",
		RunE: func(cmd *cobra.Command, args []string) error {
			s, name, err := desktopSettings(cmd, args)
			if err != nil {
				return err
			}
			in.Name = cmp.Or(name, roster.Default)
			// The filters choose what an agent is offered, and this command is the person's.
			s.Desktop.Kind, s.Desktop.Name = "private", ""
			s.Server.Results, s.Server.Categories, s.Server.AllowTools, s.Server.DenyTools, s.Server.ReadOnly = "text", nil, nil, nil, false
			srv, err := newServer(cmd, s, "cli")
			if err != nil {
				return err
			}
			arguments, _ := json.Marshal(in) // a scale that is no number is refused as no arguments
			out := srv.Call(cmd.Context(), server.Request{Tool: "desktop", Arguments: arguments})
			if out.Failed {
				cmd.PrintErrln(out.Text)
				return errors.Join(errReported, srv.Close())
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), "started", in.Name)
			return errors.Join(err, srv.Close())
		},
	}
	cmd.Flags().IntVar(&in.Width, "width", 0, "in device pixels (default 1280)")
	cmd.Flags().IntVar(&in.Height, "height", 0, "in device pixels (default 800)")
	cmd.Flags().Float64Var(&in.Scale, "scale", 0, "device pixels per logical pixel (default 1)")
	return cmd
}

func desktopListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "list", Short: "List the private desktops that are running, servers' own too", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := loadSettings(cmd)
			if err != nil {
				return err
			}
			entries := roster.In(s.State.Path()).List()
			if cmd.Flag("json").Value.String() == "true" {
				return json.NewEncoder(cmd.OutOrStdout()).Encode(entries)
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "NAME\tID\tSIZE\tSCALE\tDISPLAY\tOWNER")
			for _, e := range entries {
				owner := "server"
				if e.Kept {
					owner = "daemon"
				}
				fmt.Fprintf(table, "%s\t%s\t%dx%d\t%g\t%s\t%s %d\n", e.Name, e.ID, e.Width, e.Height, e.Scale, e.Display, owner, e.PID)
			}
			return table.Flush()
		},
	}
	cmd.Flags().Bool("json", false, "print JSON, with the variables that take a program to each desktop")
	return cmd
}

func desktopStopCommand() *cobra.Command {
	return &cobra.Command{
		Use: "stop [NAME]", Short: "End a desktop, and every program on it", Args: cobra.MaximumNArgs(1),
		Long: "End a desktop, and every program on it. NAME, or an id, is default if left out.",
		RunE: func(cmd *cobra.Command, args []string) error {
			s, name, err := desktopSettings(cmd, args)
			if err != nil {
				return err
			}
			entry, err := roster.In(s.State.Path()).Find(cmp.Or(name, roster.Default))
			if err == nil {
				err = entry.Stop(cmd.Context())
			}
			if err != nil {
				return fault.From(err)
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), "stopped", entry.Name)
			return err
		},
	}
}
