// Command saccade-bench-tasks does real tasks in real applications through
// saccade's MCP server, and prints the figures of docs/tasks.md.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"syscall"

	"saccade/internal/taskbench"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "saccade-bench-tasks:", err)
		os.Exit(1)
	}
}

func run() error {
	runs := flag.Int("runs", 5, "how often each task is run")
	display := flag.String("display", "sway", "sway or x11")
	filter := flag.String("tasks", "", "a regular expression that picks tasks by name")
	binary := flag.String("saccade", "bin/saccade", "the command to measure")
	replay := flag.Bool("replay", false, "judge each task's replay, in the dark theme and at another window size")
	noTree := flag.Bool("no-tree", false, "work from pixels alone")
	verbose := flag.Bool("v", false, "write every call and result to standard error")
	flag.Parse()

	pattern, err := regexp.Compile(*filter)
	if err != nil {
		return fmt.Errorf("-tasks: %w", err)
	}
	tasks := taskbench.Tasks(pattern)
	switch {
	case flag.NArg() > 0:
		return fmt.Errorf("unexpected argument %q; pick tasks with -tasks", flag.Arg(0))
	case len(tasks) == 0:
		return fmt.Errorf("no task matches %q", *filter)
	case *runs < 1:
		return errors.New("-runs must be at least 1")
	case *display != "sway" && *display != "x11":
		return errors.New("-display must be sway or x11")
	}
	options := taskbench.Options{Display: *display, Transcript: io.Discard, Replay: *replay, NoTree: *noTree}
	if options.Binary, err = filepath.Abs(*binary); err != nil {
		return err
	}
	if *verbose {
		options.Transcript = os.Stderr
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	var results []taskbench.Result
	for pass := 1; pass <= *runs && err == nil; pass++ {
		err = taskbench.Pass(ctx, options, tasks, func(r taskbench.Result) {
			results = append(results, r)
			fmt.Fprintf(os.Stderr, "run %d of %s: %s\n", pass, r.Task, cmp.Or(r.Failure, "ok"))
		})
	}
	if met := taskbench.Report(os.Stdout, results); !met && err == nil {
		return errors.New("a target was missed")
	}
	return err
}
