//go:build linux

// Command saccade-bench measures saccade beside its peers. See docs/performance.md.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"

	"saccade/internal/peerbench"
)

func main() {
	o := peerbench.Options{Progress: os.Stderr}
	flag.StringVar(&o.Saccade, "saccade", "bin/saccade", "the server to measure")
	flag.StringVar(&o.Peers, "peers", "", "the Python environment that holds the peers; empty for saccade alone")
	flag.IntVar(&o.Rounds, "rounds", 5, "samples of each measurement")
	flag.StringVar(&o.Only, "only", "", "run one part: x11, sway or clicks")
	flag.BoolVar(&o.Verbose, "v", false, "show every call and result")
	page := flag.String("page", "", "write the figures into this page, and the chart beside it")
	flag.Parse()
	if err := run(o, *page); err != nil {
		fmt.Fprintln(os.Stderr, "saccade-bench:", err)
		os.Exit(1)
	}
}

func run(o peerbench.Options, page string) error {
	if page != "" && (o.Only != "" || o.Peers == "") {
		return fmt.Errorf("%s takes a whole run with the peers: use make bench-page", page)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	report, err := peerbench.Run(ctx, o)
	if err != nil {
		return err
	}
	fmt.Print(report.Markdown())
	if page == "" {
		return nil
	}
	return report.Publish(page)
}
