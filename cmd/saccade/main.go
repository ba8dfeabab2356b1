// Command saccade gives an AI agent eyes and hands on a desktop.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"saccade"
)

// errReported ends a command whose failure has been printed.
var errReported = errors.New("reported")

func main() {
	// A client that closes our output must not kill us with keys held down.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := rootCommand().ExecuteContext(ctx)
	stop()
	if err == nil {
		return
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(os.Stderr, "saccade:", err)
	}
	os.Exit(1)
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "saccade",
		Short:         "Eyes and hands on a desktop for AI agents",
		Version:       saccade.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	addDesktopFlags(root.PersistentFlags())
	root.AddCommand(
		serveCommand(), callCommand(), observeCommand(), findCommand(),
		stopCommand(), resumeCommand(), auditCommand(), traceCommand(), keysCommand(),
		desktopCommand(), doctorCommand(), integrateCommand(), modelsCommand(), setupCommand(), manualCommand(), versionCommand(),
	)
	return root
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "saccade", saccade.Version())
			return err
		},
	}
}
