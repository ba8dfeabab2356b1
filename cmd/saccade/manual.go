package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"saccade"
)

// manualCommand is for those who package saccade.
func manualCommand() *cobra.Command {
	return &cobra.Command{
		Use: "manual FOLDER", Short: "Write the man pages", Args: cobra.ExactArgs(1), Hidden: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			cmd.Root().DisableAutoGenTag = true
			return doc.GenManTree(cmd.Root(), &doc.GenManHeader{Section: "1", Source: "saccade " + saccade.Version()}, args[0])
		},
	}
}
