package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"saccade"
	"saccade/internal/server"
	"saccade/observe"
)

func callCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "call TOOL [JSON]",
		Short: "Run one tool and print its result",
		Long: "Run one tool and print its result. JSON holds the arguments; - reads them from standard input.\n" +
			"It runs on the desktop that saccade desktop start has kept, or with --desktop host on yours.\n" +
			"Any other private desktop lasts only for the call.",
		Example: `  saccade call --desktop host --allow-host-input click '{"target": "Save"}'`,
		Args:    cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			// The tool may act, so it does not run for a picture that cannot be saved.
			if _, err := mediaTypeOf(cmd.Flag("output").Value.String()); err != nil {
				return err
			}
			arguments := []byte(strings.Join(args[1:], ""))
			if string(arguments) == "-" {
				if arguments, err = io.ReadAll(cmd.InOrStdin()); err != nil {
					return err
				}
			}
			return runTool(cmd, args[0], arguments)
		},
	}
	addToolFlags(cmd.Flags())
	cmd.Flags().Bool("json", false, "print the result as JSON")
	cmd.Flags().StringP("output", "o", "", "write the result's picture to this `file` (default: a new one in the temporary folder)")
	return cmd
}

func observeCommand() *cobra.Command {
	var in struct {
		saccade.Observe
		Boxes bool `json:"boxes"`
	}
	cmd := &cobra.Command{
		Use: "observe", Short: "List what is on a desktop or in a picture", Args: cobra.NoArgs,
		Example: "  saccade observe --desktop host\n  saccade observe --image shot.png --json",
		RunE:    func(cmd *cobra.Command, _ []string) error { return runToolWith(cmd, "observe", in) },
	}
	cmd.Flags().StringVar((*string)(&in.Level), "level", string(observe.Normal), "minimal, normal or full")
	cmd.Flags().StringVar(&in.Target, "target", "", "list only what is in this window or element")
	cmd.Flags().BoolVar(&in.Boxes, "boxes", false, "add each element's box")
	addLookFlags(cmd)
	return cmd
}

func findCommand() *cobra.Command {
	var in saccade.Find
	cmd := &cobra.Command{
		Use: "find TARGET", Short: "Find a target on a desktop or in a picture", Args: cobra.MinimumNArgs(1),
		Example: "  saccade find --desktop host 'button \"Save\"'\n  saccade find --image shot.png Save",
		RunE: func(cmd *cobra.Command, args []string) error {
			in.Target = strings.Join(args, " ")
			return runToolWith(cmd, "find", in)
		},
	}
	cmd.Flags().StringSliceVar(&in.Via, "via", nil, "the rungs allowed: a11y, ocr, template, vlm, coordinate")
	addLookFlags(cmd)
	return cmd
}

func addLookFlags(cmd *cobra.Command) {
	cmd.Flags().String("image", "", "look at this picture `file` instead of a desktop")
	cmd.Flags().Float64("scale", 1, "the picture's device pixels per logical pixel")
	cmd.Flags().Bool("json", false, "print the result as JSON")
}

func runToolWith(cmd *cobra.Command, name string, in any) error {
	arguments, err := json.Marshal(in)
	if err != nil {
		return err
	}
	return runTool(cmd, name, arguments)
}

func runTool(cmd *cobra.Command, name string, arguments []byte) (err error) {
	s, err := loadSettings(cmd)
	if err != nil {
		return err
	}
	if len(s.Server.Categories) == 0 {
		s.Server.Categories = []string{"all"} // whoever names a tool here has opted in
	}
	srv, err := newServer(cmd, s, "cli")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, srv.Close()) }()

	out := srv.WithoutLimit().Call(cmd.Context(), server.Request{Tool: name, Arguments: arguments})
	to := cmd.OutOrStdout()
	if out.Failed && out.JSON == nil {
		to = cmd.ErrOrStderr()
	}
	if _, err := fmt.Fprintln(to, out.Text); err != nil {
		return err
	}
	if out.Failed {
		return errReported
	}
	return saveImages(cmd, out.Images)
}
