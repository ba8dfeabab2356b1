package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"saccade/internal/clients"
)

func setupCommand() *cobra.Command {
	var file string
	var write bool
	cmd := &cobra.Command{
		Use:   "setup CLIENT [-- FLAGS OF SERVE]",
		Short: "Print or write an MCP client's configuration",
		Long: "Print the configuration that makes an MCP client start saccade, or with --write merge it into the client's file.\n" +
			"The clients are " + strings.Join(clients.Names(), ", ") + ".",
		Example:   "  saccade setup claude-code --write\n  saccade setup cursor -- --desktop host --allow-host-input",
		ValidArgs: clients.Names(),
		RunE: func(cmd *cobra.Command, args []string) error {
			own := len(args)
			if at := cmd.ArgsLenAtDash(); at >= 0 {
				own = at
			}
			client, err := clients.Named(strings.Join(args[:own], " "))
			if err != nil {
				return err
			}
			server, err := serverWith(cmd, args[own:])
			if err != nil {
				return err
			}
			if file != "" {
				client.File = file
			}
			if write {
				return writeClient(cmd, client, server)
			}
			snippet, err := client.Snippet(server)
			if err == nil {
				_, err = cmd.OutOrStdout().Write(snippet)
				cmd.PrintErrf("This belongs in %s; --write merges it in.\n", client.File)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&write, "write", false, "merge it into the client's file, keeping all else there")
	cmd.Flags().StringVar(&file, "file", "", "the client's `file`, such as a project's (default: the one for all projects)")
	return cmd
}

func writeClient(cmd *cobra.Command, client clients.Client, server clients.Server) error {
	changed, err := client.Write(server)
	if err != nil {
		return err
	}
	report := "%s already has saccade.\n"
	if changed {
		report = "Added saccade to %s. Restart the client.\n"
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), report, client.File)
	return err
}

// serverWith returns the command that serves with those flags, and with any of serve's that cmd was given.
func serverWith(cmd *cobra.Command, flags []string) (clients.Server, error) {
	args := []string{"serve"}
	cmd.InheritedFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Changed {
			args = append(args, "--"+flag.Name+"="+flag.Value.String())
		}
	})
	args = append(args, flags...)
	// A mistake is better found here than in the client's log.
	serve, _, _ := rootCommand().Find(args[:1])
	if err := serve.ParseFlags(args[1:]); err != nil {
		return clients.Server{}, serve.FlagErrorFunc()(serve, err)
	}
	if err := serve.ValidateArgs(serve.Flags().Args()); err != nil {
		return clients.Server{}, err
	}
	// The client starts the server in a folder of its own choice.
	if config := serve.Flag("config").Value.String(); config != "" && !filepath.IsAbs(config) {
		config, err := filepath.Abs(config)
		if err != nil {
			return clients.Server{}, err
		}
		args = append(args, "--config="+config) // the last one counts
	}
	if _, err := loadSettings(serve); err != nil {
		return clients.Server{}, err
	}
	// Links stay as they are: a package manager may repoint them at each upgrade.
	program, err := exec.LookPath(os.Args[0])
	if err == nil || errors.Is(err, exec.ErrDot) { // cmd on Windows finds a program in the current folder
		program, err = filepath.Abs(program)
	}
	return clients.Server{Command: program, Args: args}, err
}
