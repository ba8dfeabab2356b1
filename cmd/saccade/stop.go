package main

import (
	"encoding/json"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"saccade/internal/guard"
	"saccade/internal/server"
	"saccade/internal/settings"
)

func stopCommand() *cobra.Command {
	return &cobra.Command{
		Use: "stop [REASON]", Short: "Halt the input of every saccade process, until resume",
		RunE: func(cmd *cobra.Command, args []string) error {
			// The stop comes first, and no mistake in the settings may prevent it.
			reason := strings.Join(args, " ")
			s, settingsErr := loadSettings(cmd)
			if settingsErr != nil {
				s.State = settings.State{Dir: os.Getenv("SACCADE_STATE__DIR")}
			}
			if err := guard.StopIn(s.State.Path()).Engage("cli", reason); err != nil {
				return err
			}
			if settingsErr != nil {
				cmd.PrintErrf("the settings could not be read, so this stops the servers whose state is in %s: %v\n", s.State.Path(), settingsErr)
			} else if err := auditStop(cmd, s); err != nil {
				cmd.PrintErrln("the stop is not in the audit log:", err)
			}
			_, err := cmd.OutOrStdout().Write([]byte("stopped; to lift it: saccade resume\n"))
			return err
		},
	}
}

// auditStop sends the stop, which is on already, past the witnesses.
func auditStop(cmd *cobra.Command, s settings.Settings) error {
	s.Secrets = nil // a person's shell need not have the server's variables
	srv, err := newServer(cmd, s, "cli")
	if err != nil {
		return err
	}
	srv.Call(cmd.Context(), server.Request{Tool: "stop", Arguments: json.RawMessage("{}")})
	return srv.Close()
}

func resumeCommand() *cobra.Command {
	return &cobra.Command{
		Use: "resume", Short: "Lift a stop", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := loadSettings(cmd)
			if err != nil {
				return err
			}
			s.Secrets = nil // a person's shell need not have the server's variables
			srv, err := newServer(cmd, s, "cli")
			if err != nil {
				return err
			}
			if err := errors.Join(srv.Resume(cmd.Context()), srv.Close()); err != nil {
				return err
			}
			_, err = cmd.OutOrStdout().Write([]byte("resumed\n"))
			return err
		},
	}
}
