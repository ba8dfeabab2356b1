//go:build linux

package peerbench

import (
	"math"
	"slices"
	"time"
)

// A work is a row of the report.
type work string

const (
	usual    work = "B: a capture program, then `tesseract` at 2x"
	fairer   work = "The fairer B: the same on one window"
	capture  work = "Floor: one capture of the whole screen"
	response work = "Floor: a label's change reaches the screen"

	unchanged        work = "Observe, unchanged"
	relabelled       work = "Observe, one label changed"
	relabelledPixels work = "The same without a tree"
	firstTree        work = "First observe of a window"
	firstPixels      work = "First observe, pixels alone"
	click            work = "Click by name, with its effect"
	typing           work = "Type 21 characters"
	typingUnchecked  work = "The same, unchecked by all"
	settingUnchecked work = "The same, set through the tree"
	listing          work = "List windows"
	screenshot       work = "Screenshot"
	startUp          work = "Start to tool list"
)

var (
	yardstickOrder = []work{usual, fairer, capture, response}
	taskOrder      = []work{unchanged, relabelled, relabelledPixels, firstTree, firstPixels, click, typing, typingUnchecked, settingUnchecked, listing, screenshot, startUp}
)

// charactersPerToken is the estimate of docs/tasks.md.
const charactersPerToken = 3

// A sample is one timing.
type sample struct {
	took       time.Duration
	characters int
	// failed means that the result lacked what was asked for, or the input did not arrive.
	failed bool
}

type series []sample

// ms returns a quantile in milliseconds, interpolated between its two nearest samples.
func (s series) ms(q float64) float64 {
	return quantile(s, q, func(x sample) float64 { return x.took.Seconds() * 1000 })
}

func (s series) median() float64 { return s.ms(0.5) }

func (s series) tokens() float64 {
	return quantile(s, 0.5, func(x sample) float64 { return float64(x.characters) / charactersPerToken })
}

func (s series) failures() (n int) {
	for _, x := range s {
		n += count(x.failed)
	}
	return n
}

func quantile(s series, q float64, of func(sample) float64) float64 {
	values := make([]float64, len(s))
	for i, x := range s {
		values[i] = of(x)
	}
	slices.Sort(values)
	whole, part := math.Modf(q * float64(len(s)-1))
	below := int(whole)
	return values[below] + part*(values[min(below+1, len(s)-1)]-values[below])
}

// An entry names a series. A yardstick has no server.
type entry struct {
	work   work
	server string
}

type footprint struct{ residentMB, idlePercent float64 }

// A heat is what was measured on one desktop.
type heat struct {
	// names lists the servers, saccade first.
	names      []string
	series     map[entry]series
	footprints map[string]footprint
}

func (h *heat) ours(w work) series { return h.series[entry{w, h.names[0]}] }

// fastestPeer returns the lowest median among the peers that did the work at least half of the time.
func (h *heat) fastestPeer(w work) (ms float64, found bool) {
	ms = math.Inf(1)
	for _, name := range h.names[1:] {
		if s := h.series[entry{w, name}]; len(s) > 0 && 2*s.failures() <= len(s) {
			ms, found = min(ms, s.median()), true
		}
	}
	return ms, found
}
