package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"saccade/internal/fault"
	"saccade/internal/trace"
)

// maxPageSteps is the most steps on one page.
const maxPageSteps = 5000

func traceCommand() *cobra.Command {
	var output string
	var since time.Duration
	var list bool
	cmd := &cobra.Command{
		Use: "trace [NAME...]", Short: "Write a trace as one HTML page",
		Long: "Write a trace as one HTML page, with pictures of each step. The default is the latest.\n" +
			"Traces are kept only by a server that was started with --trace.",
		Example: "  saccade trace\n  saccade trace --since 10m -o bug.html",
		RunE: func(cmd *cobra.Command, names []string) error {
			s, err := loadSettings(cmd)
			if err != nil {
				return err
			}
			store := trace.In(s.State.Path())
			traces, err := store.List()
			switch {
			case err != nil:
				return err
			case len(traces) == 0:
				return fault.New(fault.NotFound, "start the server with --trace, or set trace.enabled", "there are no traces in %s", store)
			case list:
				return listTraces(cmd.OutOrStdout(), store, traces)
			}
			steps, err := pickSteps(store, traces, names, since)
			if err != nil {
				return err
			}
			if output == "-" {
				return writePage(cmd.OutOrStdout(), steps)
			}
			path, err := savePage(output, steps)
			if err == nil {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), path)
			}
			return err
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write to this `file`, or - for standard output (default: a new one in this folder)")
	cmd.Flags().DurationVar(&since, "since", 0, "the steps of every trace in the last stretch of time, such as 10m")
	cmd.Flags().BoolVar(&list, "list", false, "list the traces, oldest first")
	cmd.MarkFlagsMutuallyExclusive("list", "output")
	cmd.MarkFlagsMutuallyExclusive("list", "since")
	return cmd
}

func listTraces(out io.Writer, store trace.Store, traces []trace.Trace) error {
	for _, t := range traces {
		steps, err := store.Read(t.Name)
		if err != nil {
			return err
		}
		if len(steps) > 0 {
			_, err = fmt.Fprintf(out, "%s  until %s  %5.1f MB  steps: %-4d  %s\n",
				t.Name, t.Written.Format(time.DateTime), float64(t.Bytes)/(1<<20), len(steps), plain(steps[0].Caller))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func pickSteps(store trace.Store, traces []trace.Trace, names []string, since time.Duration) (steps []trace.Step, err error) {
	if len(names) == 0 {
		for i, t := range traces {
			if since == 0 && i == len(traces)-1 || since != 0 && time.Since(t.Written) <= since {
				names = append(names, t.Name)
			}
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		more, err := store.Read(name)
		if err != nil {
			return nil, err
		}
		steps = append(steps, slices.DeleteFunc(more, func(s trace.Step) bool { return since != 0 && time.Since(s.Began) > since })...)
		if len(steps) > maxPageSteps {
			return nil, fault.New(fault.InvalidArgument, "name one trace, or give a shorter --since", "a page holds up to %d steps", maxPageSteps)
		}
	}
	if len(steps) == 0 {
		return nil, fault.New(fault.NotFound, "run: saccade trace --list", "no steps were traced there or then")
	}
	return steps, nil
}

// savePage makes a file that only its owner can read, as it shows their screen.
func savePage(path string, steps []trace.Step) (_ string, err error) {
	var file *os.File
	if path == "" {
		file, err = os.CreateTemp(".", "saccade-trace-*.html")
	} else {
		file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	}
	if err != nil {
		return "", err
	}
	return file.Name(), errors.Join(writePage(file, steps), file.Close())
}

func writePage(to io.Writer, steps []trace.Step) error {
	out := bufio.NewWriter(to)
	if err := trace.WritePage(out, steps); err != nil {
		return err
	}
	return out.Flush()
}
