package main

import (
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"saccade/internal/server"
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Speak MCP on standard input and output, or over HTTP",
		Long:  "Speak MCP on standard input and output, or over HTTP. The desktop starts on the first call that needs it.",
		Args:  cobra.NoArgs,
		RunE:  serve,
	}
	addToolFlags(cmd.Flags())
	cmd.Flags().String("transport", "stdio", "stdio, or http, which needs a key from: saccade keys create NAME")
	cmd.Flags().String("bind", server.DefaultBind, "the `address` on which HTTP is served")
	return cmd
}

func serve(cmd *cobra.Command, _ []string) error {
	transport := cmd.Flag("transport").Value.String()
	switch {
	case transport != "stdio" && transport != "http":
		return fmt.Errorf("unknown transport %q; use stdio or http", transport)
	case transport == "stdio" && cmd.Flag("bind").Changed:
		return errors.New("--bind goes with --transport http")
	}
	s, err := loadSettings(cmd)
	if err != nil {
		return err
	}
	o, err := serverOptions(cmd, s, transport)
	if err != nil {
		return err
	}
	if transport == "http" {
		return server.ListenAndServe(cmd.Context(), o, func(url string) { fmt.Fprintln(cmd.ErrOrStderr(), "saccade: serving MCP at", url) })
	}
	srv, err := server.New(o)
	if err != nil {
		return err
	}
	return errors.Join(srv.Serve(cmd.Context(), &mcp.StdioTransport{}), srv.Close())
}
