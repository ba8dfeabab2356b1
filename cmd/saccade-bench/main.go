// Command saccade-bench times saccade through MCP against B, the usual way to
// read a screen, on one desktop and in one run.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"text/tabwriter"
	"time"
)

// A measurement is one row of the report.
type measurement struct {
	name string
	// divisor is the target: the work takes at most B over it. 0 sets none.
	divisor float64
	run     func(context.Context) (time.Duration, error)
	samples []time.Duration
}

func (m *measurement) quantile(q float64) time.Duration {
	return slices.Sorted(slices.Values(m.samples))[int(q*float64(len(m.samples)-1)+0.5)]
}

const maxResidentMB = 300

func main() {
	binary := flag.String("saccade", "bin/saccade", "the server to measure")
	display := flag.String("display", "sway", "sway, or x11, which needs ImageMagick's import")
	rounds := flag.Int("rounds", 20, "samples of each measurement")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, *binary, *display, max(*rounds, 1))
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "saccade-bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, binary, display string, rounds int) (err error) {
	s, err := newScene(ctx, binary, display)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.close()) }()

	rows := []*measurement{
		{name: "B: capture program, then tesseract at 2x", run: s.baseline},
		{name: "observe, unchanged screen", divisor: 30, run: s.observeUnchanged},
		{name: "observe, one label changed", divisor: 10, run: s.observeChanged},
		{name: "observe, one label changed, no tree", divisor: 10, run: s.observeChangedPixels},
		{name: "click to its verdict", divisor: 4, run: s.click},
	}
	// The first round warms the caches. Taking turns spreads any other load evenly.
	for round := range rounds + 1 {
		for _, row := range rows {
			took, err := row.run(ctx)
			if err != nil {
				return fmt.Errorf("%s: %w", row.name, err)
			}
			if round > 0 {
				row.samples = append(row.samples, took)
			}
		}
	}
	peak, err := s.peakResidentMB()
	if err != nil {
		return err
	}

	fmt.Printf("%s at 1920x1080, %d elements, %d rounds\n\n", display, s.elements, rounds)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "work\tmedian\tp95\tratio\ttarget\t")
	verdict := map[bool]string{true: "met", false: "MISSED"}
	for _, row := range rows {
		ratio := float64(rows[0].quantile(0.5)) / float64(row.quantile(0.5))
		fmt.Fprintf(table, "%s\t%.1f ms\t%.1f ms\tB/%.1f\t", row.name, row.quantile(0.5).Seconds()*1000, row.quantile(0.95).Seconds()*1000, ratio)
		if row.divisor > 0 {
			fmt.Fprintf(table, "B/%.0f %s", row.divisor, verdict[ratio >= row.divisor])
		}
		fmt.Fprintln(table, "\t")
	}
	fmt.Fprintf(table, "the server's peak resident memory\t%d MB\t\t\t%d MB %s\t\n", peak, maxResidentMB, verdict[peak < maxResidentMB])
	return table.Flush()
}
