//go:build linux

package peerbench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const (
	figuresStart = "<!-- `make bench-page` writes from here -->\n"
	figuresEnd   = "<!-- to here. -->\n"

	ucc = "universal-computer-control"
)

// A Report holds the figures of one run. A part that was not run is nil.
type Report struct {
	// setting names the hardware and the versions.
	setting   string
	rounds    int
	x11, sway *heat
	clicks    []score
}

// Publish replaces the figures in a page, and writes the chart beside it.
func (r *Report) Publish(page string) error {
	old, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(old), figuresStart)
	_, after, found := strings.Cut(rest, figuresEnd)
	if !found {
		return fmt.Errorf("%s lacks the lines %q and %q, between which the figures go", page, figuresStart, figuresEnd)
	}
	chart := strings.TrimSuffix(page, filepath.Ext(page)) + ".svg"
	if err := os.WriteFile(chart, []byte(r.x11.chart()), 0o644); err != nil {
		return err
	}
	picture := fmt.Sprintf("\n![Median times of the servers on X11, on a logarithmic scale](%s)\n\n", filepath.Base(chart))
	return os.WriteFile(page, []byte(before+figuresStart+picture+r.Markdown()+figuresEnd+after), 0o644)
}

// Markdown returns the figures as tables.
func (r *Report) Markdown() string {
	var text tables
	fmt.Fprintf(&text, "%s Each time is the median of %d rounds in milliseconds, with the 95th percentile in brackets.\n\n", r.setting, r.rounds)
	if r.x11 != nil {
		text.sideBySide(r.x11)
	}
	var desktops []desktopHeat
	for _, d := range []desktopHeat{{"X11", r.x11}, {"sway", r.sway}} {
		if d.heat != nil {
			desktops = append(desktops, d)
		}
	}
	if desktops != nil {
		text.targets(desktops)
	}
	if r.clicks != nil {
		text.clicks(r.clicks)
	}
	return text.String()
}

type desktopHeat struct {
	display string
	*heat
}

type tables struct{ strings.Builder }

func (t *tables) row(cells ...string) { fmt.Fprintf(t, "| %s |\n", strings.Join(cells, " | ")) }

func (t *tables) header(first string, others ...string) {
	t.row(append([]string{first}, others...)...)
	fmt.Fprintf(t, "|---|%s\n", strings.Repeat("--:|", len(others)))
}

// rowOf writes a row with a cell for each of the columns.
func rowOf[T any](t *tables, title string, columns []T, cell func(T) string, last ...string) {
	cells := []string{title}
	for _, column := range columns {
		cells = append(cells, cell(column))
	}
	t.row(append(cells, last...)...)
}

func (t *tables) sideBySide(h *heat) {
	t.WriteString("### Side by side, on X11\n\n")
	t.header("Time", append(h.names[:len(h.names):len(h.names)], "Fastest peer ÷ saccade")...)
	for _, w := range taskOrder {
		lead := ""
		if peer, found := h.fastestPeer(w); found {
			lead = figure(peer / h.ours(w).median())
		}
		rowOf(t, string(w), h.names, func(name string) string { return timing(h.series[entry{w, name}]) }, lead)
	}
	t.WriteString("\n")
	t.header("Cost", h.names...)
	for _, cost := range []struct {
		title string
		work  work
	}{{"a window's observation", firstTree}, {"seeing that a label changed", relabelled}, {"a click", click}, {"the tool list", startUp}} {
		rowOf(t, "Tokens for "+cost.title, h.names, func(name string) string { return fmt.Sprintf("%.0f", h.series[entry{cost.work, name}].tokens()) })
	}
	rowOf(t, "Resident MB", h.names, func(name string) string { return figure(h.footprints[name].residentMB) })
	rowOf(t, "Idle, % of a core", h.names, func(name string) string { return figure(h.footprints[name].idlePercent) })
	t.WriteString("\n")
}

func (t *tables) targets(desktops []desktopHeat) {
	t.WriteString("### saccade against its targets\n\n")
	var displays []string
	for _, d := range desktops {
		displays = append(displays, d.display)
	}
	t.header("Work", append(displays, "Target")...)
	for _, w := range yardstickOrder {
		rowOf(t, string(w), desktops, func(d desktopHeat) string { return timing(d.series[entry{work: w}]) }, "")
	}
	for _, target := range []struct {
		work    work
		divisor float64
	}{{unchanged, 100}, {relabelled, 25}, {relabelledPixels, 25}, {firstTree, 5}, {firstPixels, 3}, {click, 8}} {
		rowOf(t, string(target.work), desktops, func(d desktopHeat) string {
			ratio := d.series[entry{work: usual}].median() / d.ours(target.work).median()
			return judged(timing(d.ours(target.work))+", B/"+figure(ratio), ratio >= target.divisor)
		}, fmt.Sprintf("B/%.0f", target.divisor))
	}
	rowOf(t, "That of "+ucc+" ÷ it", desktops, func(d desktopHeat) string {
		theirs := d.series[entry{click, ucc}]
		if theirs == nil {
			return ""
		}
		ratio := theirs.median() / d.ours(click).median()
		return judged(figure(ratio), ratio >= 10)
	}, "10")
	rowOf(t, string(startUp), desktops, func(d desktopHeat) string {
		return judged(timing(d.ours(startUp)), d.ours(startUp).median() <= 100)
	}, "100")
	rowOf(t, "Resident MB", desktops, func(d desktopHeat) string {
		resident := d.footprints[d.names[0]].residentMB
		return judged(figure(resident), resident <= 300)
	}, "300")
	rowOf(t, "Idle, % of a core", desktops, func(d desktopHeat) string {
		idle := d.footprints[d.names[0]].idlePercent
		return judged(figure(idle), idle < 1)
	}, "1")
	t.WriteString("\n")
}

func (t *tables) clicks(scores []score) {
	t.WriteString("### Clicks by name, on X11\n\n")
	t.header("Server and application", "Hits", "Traps left alone", "Effects reported", "Wrong clicks", "False successes")
	for _, s := range scores {
		t.row(s.server+", "+s.application, fmt.Sprintf("%d of %d", s.hits, s.targets), fmt.Sprintf("%d of %d", s.abstained, s.traps),
			fmt.Sprintf("%d of %d", s.reported, s.effects), fmt.Sprint(s.wrong), fmt.Sprint(s.falseSuccesses))
	}
	t.WriteString("\n")
}

func timing(s series) string {
	if len(s) == 0 {
		return "not offered"
	}
	text := fmt.Sprintf("%s (%s)", figure(s.median()), figure(s.ms(0.95)))
	if failed := s.failures(); failed > 0 {
		text += fmt.Sprintf(", %d failed", failed)
	}
	return text
}

func figure(x float64) string {
	if x < 9.95 {
		return fmt.Sprintf("%.1f", x)
	}
	return fmt.Sprintf("%.0f", x)
}

func judged(text string, met bool) string {
	if met {
		return text
	}
	return text + ", **missed**"
}
