package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"saccade/internal/assemble"
)

func integrateCommand() *cobra.Command {
	var remove bool
	cmd := &cobra.Command{
		Use:   "integrate",
		Short: "Prepare your GNOME or KDE Plasma desktop for --desktop host",
		Long: "On GNOME, install the Shell extension that lists and arranges windows.\n" +
			"On KDE Plasma, have KWin let this program see the screen and send input without asking.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			done, err := assemble.Integrate(cmd.Context(), remove)
			if err == nil {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), done)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&remove, "remove", false, "undo it")
	return cmd
}
