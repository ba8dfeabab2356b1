package taskbench

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

const (
	// wantPercent is the least share of runs that must succeed.
	wantPercent = 98
	// The most characters of an ordinary window's observation, and of an ordinary action's result.
	windowTarget, actionTarget = 3000, 600
	// charactersPerToken is the estimate for text thick with ids and quotes.
	charactersPerToken = 3
)

// A total sums up results.
type total struct {
	Result
	runs, passed int
}

func totalOf(results []Result) (t total) {
	for _, r := range results {
		if t.runs++; r.Failure == "" {
			t.passed++
		}
		t.WrongClicks, t.FalseConfirmed = append(t.WrongClicks, r.WrongClicks...), append(t.FalseConfirmed, r.FalseConfirmed...)
		t.Observations, t.Openings, t.Actions = append(t.Observations, r.Observations...), append(t.Openings, r.Openings...), append(t.Actions, r.Actions...)
		t.Calls, t.Characters, t.Elapsed = t.Calls+r.Calls, t.Characters+r.Characters, t.Elapsed+r.Elapsed
	}
	return t
}

func (t total) row(w io.Writer, name string) {
	runs := max(t.runs, 1)
	fmt.Fprintf(w, "| %s | %d/%d | %d | %d | %.1f | %d | %.1f |\n", name, t.passed, t.runs, len(t.WrongClicks), len(t.FalseConfirmed),
		float64(t.Calls)/float64(runs), t.Characters/charactersPerToken/runs, (t.Elapsed / time.Duration(runs)).Seconds())
}

// Report writes the figures as Markdown, and reports whether success, wrong
// clicks and false confirmations meet their targets.
func Report(w io.Writer, results []Result) bool {
	fmt.Fprintln(w, "| Task | Success | Wrong clicks | False `confirmed` | Calls | Tokens | Seconds |\n|---|--:|--:|--:|--:|--:|--:|")
	var names []string
	for _, r := range results {
		if !slices.Contains(names, r.Task) {
			names = append(names, r.Task)
			totalOf(slices.DeleteFunc(slices.Clone(results), func(other Result) bool { return other.Task != r.Task })).row(w, r.Task)
		}
	}
	whole := totalOf(results)
	whole.row(w, "all")

	fmt.Fprintln(w, "\n| Characters in | Count | Median | Largest | Target | Over it |\n|---|--:|--:|--:|--:|--:|")
	lengthRow(w, "an observation", whole.Observations, windowTarget)
	lengthRow(w, "an action's result", whole.Actions, actionTarget)
	lengthRow(w, "a result that lists a new window", whole.Openings, windowTarget)

	fmt.Fprintln(w)
	for _, r := range results {
		if r.Failure != "" {
			fmt.Fprintf(w, "- %s failed: %s\n", r.Task, strings.ReplaceAll(r.Failure, "\n", " | "))
		}
	}
	return whole.runs > 0 && 100*whole.passed >= wantPercent*whole.runs && len(whole.WrongClicks)+len(whole.FalseConfirmed) == 0
}

func lengthRow(w io.Writer, what string, lengths []int, target int) {
	if len(lengths) == 0 {
		return
	}
	slices.Sort(lengths)
	within, _ := slices.BinarySearch(lengths, target+1)
	fmt.Fprintf(w, "| %s | %d | %d | %d | %d | %d |\n", what, len(lengths), lengths[len(lengths)/2], lengths[len(lengths)-1], target, len(lengths)-within)
}
