package main

import (
	"fmt"
	"text/tabwriter"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"saccade/internal/assemble"
	"saccade/models"
)

func modelsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "models", Short: "List and download the optional models", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	pull := &cobra.Command{
		Use: "pull NAME...", Short: "Download models, checking each file against its pinned checksum",
		Args: cobra.MinimumNArgs(1), RunE: withStore(pullModels),
	}
	pull.Flags().String("hub", "", "`address` of a mirror of huggingface.co")
	cmd.AddCommand(pull, &cobra.Command{
		Use: "list", Short: "List the models, and say which are installed", Args: cobra.NoArgs, RunE: withStore(listModels),
	})
	return cmd
}

func withStore(run func(*cobra.Command, models.Store, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		s, err := loadSettings(cmd)
		if err != nil {
			return err
		}
		return run(cmd, assemble.Store(s), args)
	}
}

func listModels(cmd *cobra.Command, store models.Store, _ []string) error {
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tSIZE\tLICENCE\tINSTALLED\tPURPOSE")
	for _, m := range store.List() {
		installed := "no"
		if m.Installed {
			installed = "yes"
		}
		fmt.Fprintf(table, "%s\t%.1f MB\t%s\t%s\t%s\n", m.Name, float64(m.Size())/1e6, m.Licence, installed, m.Description)
	}
	return table.Flush()
}

func pullModels(cmd *cobra.Command, store models.Store, names []string) error {
	store.Hub = cmd.Flag("hub").Value.String()
	for _, name := range names {
		var bar *progressbar.ProgressBar
		dir, err := store.Pull(cmd.Context(), name, func(p models.Progress) {
			if bar == nil {
				bar = progressbar.NewOptions64(p.Total, progressbar.OptionSetWriter(cmd.ErrOrStderr()), progressbar.OptionSetDescription(name),
					progressbar.OptionShowBytes(true), progressbar.OptionThrottle(200*time.Millisecond), progressbar.OptionSetRenderBlankState(true))
			}
			_ = bar.Set64(p.Done) // a bar that cannot be drawn is no reason to stop
		})
		if bar != nil {
			cmd.PrintErrln()
		}
		if err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), name, "is in", dir)
	}
	return nil
}
