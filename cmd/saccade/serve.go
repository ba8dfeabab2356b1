package main

import (
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Speak MCP on standard input and output",
		Long:  "Speak MCP on standard input and output. The desktop starts on the first call that needs it.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if transport := cmd.Flag("transport").Value.String(); transport != "stdio" {
				return fmt.Errorf("unknown transport %q: this version has only stdio", transport)
			}
			s, err := loadSettings(cmd)
			if err != nil {
				return err
			}
			srv, err := newServer(cmd, s, "stdio")
			if err != nil {
				return err
			}
			return errors.Join(srv.Serve(cmd.Context(), &mcp.StdioTransport{}), srv.Close())
		},
	}
	addToolFlags(cmd.Flags())
	cmd.Flags().String("transport", "stdio", "how MCP is spoken")
	return cmd
}
