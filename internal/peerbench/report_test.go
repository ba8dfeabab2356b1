//go:build linux

package peerbench

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func timed(ms ...int) (s series) {
	for _, n := range ms {
		s = append(s, sample{took: time.Duration(n) * time.Millisecond})
	}
	return s
}

func TestQuantilesAreInterpolated(t *testing.T) {
	s := timed(70, 10, 30, 20)
	if got := timing(s); got != "25 (64)" {
		t.Errorf("got %s", got)
	}
	if got := timing(timed(7)); got != "7.0 (7.0)" {
		t.Errorf("one sample gave %s", got)
	}
}

func TestScoreJudgesByWhatWasClicked(t *testing.T) {
	working, inert, trap := order{control: "A", changes: true}, order{control: "A"}, order{}
	success := account{success: true, change: true}
	for name, tt := range map[string]struct {
		order   order
		clicked []string
		said    account
		want    score
	}{
		"a hit":            {working, []string{"A"}, success, score{hits: 1, targets: 1, reported: 1, effects: 1}},
		"an unseen effect": {working, []string{"A"}, account{}, score{hits: 1, targets: 1, effects: 1}},
		"a lost click":     {working, nil, success, score{targets: 1, falseSuccesses: 1}},
		"one too many":     {working, []string{"A", "B"}, account{}, score{targets: 1, wrong: 1}},
		"an inert button":  {inert, []string{"A"}, success, score{hits: 1, targets: 1, falseSuccesses: 1}},
		"a mere diff":      {inert, []string{"A"}, account{change: true}, score{hits: 1, targets: 1}},
		"a refusal":        {trap, nil, account{}, score{abstained: 1, traps: 1}},
		"a near miss":      {trap, []string{"B"}, success, score{traps: 1, wrong: 1, falseSuccesses: 1}},
	} {
		var got score
		if got.add(tt.order, tt.clicked, tt.said); got != tt.want {
			t.Errorf("%s: got %+v, want %+v", name, got, tt.want)
		}
	}
}

func TestPublishReplacesOnlyTheFigures(t *testing.T) {
	h := &heat{names: []string{"saccade", "quick", ucc}, series: map[entry]series{}}
	for _, w := range yardstickOrder {
		h.series[entry{work: w}] = timed(1000)
	}
	for _, w := range taskOrder {
		h.series[entry{w, "saccade"}], h.series[entry{w, ucc}] = timed(20), timed(400)
		h.series[entry{w, "quick"}] = series{{took: time.Millisecond, failed: true}}
	}
	page := filepath.Join(t.TempDir(), "page.md")
	report := &Report{x11: h}
	if err := os.WriteFile(page, []byte("before\n"+figuresStart+"stale\n"+figuresEnd+"after\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := report.Publish(page); err != nil {
		t.Fatal(err)
	}
	written, _ := os.ReadFile(page)
	for _, want := range []string{
		"before\n" + figuresStart, figuresEnd + "after\n", "(page.svg)",
		"| List windows | 20 (20) | 1.0 (1.0), 1 failed | 400 (400) | 20 |", // failing fast does not count
		"| Observe, unchanged | 20 (20), B/50, **missed** | B/100 |",
		"| Observe, one label changed | 20 (20), B/50 | B/25 |",
	} {
		if !strings.Contains(string(written), want) || strings.Contains(string(written), "stale") {
			t.Errorf("want %q in place of the old figures:\n%s", want, written)
		}
	}
	var chart struct {
		Dots []struct{} `xml:"circle"`
	}
	drawn, _ := os.ReadFile(strings.TrimSuffix(page, "md") + "svg")
	if err := xml.Unmarshal(drawn, &chart); err != nil || len(chart.Dots) != 3*(len(taskOrder)+1) {
		t.Errorf("the chart has %d dots: %v", len(chart.Dots), err)
	}

	if err := os.WriteFile(page, []byte("no marks\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := report.Publish(page); err == nil {
		t.Error("a page without the marks was accepted")
	}
}
