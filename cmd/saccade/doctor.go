package main

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"saccade"
)

func doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check what works, and say how to mend what does not",
		Long: "Check what works on the desktop that the settings choose, and say how to mend what does not.\n" +
			"The exit status is 1 if that desktop cannot be seen at all.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := loadSettings(cmd)
			if err != nil {
				return err
			}
			status, healthy := saccade.Diagnose(cmd.Context(), s)
			out := cmd.OutOrStdout()
			if cmd.Flag("json").Value.String() == "true" {
				err = json.NewEncoder(out).Encode(status)
			} else {
				_, err = fmt.Fprint(out, status)
			}
			if err == nil && !healthy {
				return errReported
			}
			return err
		},
	}
	cmd.Flags().Bool("json", false, "print the report as JSON")
	return cmd
}
