//go:build linux && slow

package office

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

// ledger returns 60 rows of a name, a count from 0 to 9 and a price.
func ledger() (rows [][]string) {
	names := strings.Fields("Pears June Total Oslo Net Paid North")
	for row := range 60 {
		rows = append(rows, []string{names[row%len(names)], fmt.Sprint(row * 7 % 10), fmt.Sprintf("%d.25", 40*row-300), ""})
	}
	return rows
}

func csvOf(rows [][]string) (text string) {
	for _, row := range rows {
		text += strings.TrimRight(strings.Join(row, ","), ",") + "\n"
	}
	return text
}

func TestCalcFromPixels(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		a, rows, file := agent.On(t, d), ledger(), filepath.Join(d.Home(), "ledger.csv")
		command, err := desktest.OfficeCommand(t.TempDir(), "--infilter=CSV:44,34,76", file)
		if err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(csvOf(rows)), 0o600); err != nil {
			t.Fatal(err)
		}
		d.Run(t, command...)
		awaitStart(a, `value cell "C20" = "460.25"`)
		enter := func(cell, text, verdict string) agent.Reply {
			return a.Want("type", args{"target": `cell "` + cell + `"`, "text": text, "submit": true}, verdict)
		}

		listed := 0
		for _, e := range a.Do("observe", args{}).Elements {
			var column rune
			var row int
			if _, err := fmt.Sscanf(e.Name, "%c%d", &column, &row); err == nil && e.Role == observe.RoleCell && row <= 20 {
				if listed++; column > 'C' || e.Value != rows[row-1][column-'A'] {
					t.Errorf("%s holds %q", e, e.Value)
				}
			}
		}
		if listed != 60 {
			t.Errorf("%d cells of the first 20 rows are listed", listed)
		}

		if rung := enter("D2", "8", "confirmed").Rung; rung != "ocr" {
			t.Errorf("the rung is %s", rung)
		}
		agent.WantIn(t, enter("D3", "007", "unknown").Note, `"7"`)
		a.Want("type", args{"target": `cell "B4"`, "text": "", "replace": true}, "confirmed")
		a.Want("invoke", args{"target": `cell "A5"`, "value": "Limes"}, "confirmed")
		agent.WantIn(t, enter("A7", "Quinces and plums", "unknown").Note, "…")
		rows[6][0] = "Quinces and plums"
		enter("D55", "Far", "confirmed")
		enter("D1", "Near", "confirmed")
		rows[1][3], rows[2][3], rows[3][1], rows[4][0], rows[54][3], rows[0][3] = "8", "7", "", "Limes", "Far", "Near"

		// A click now adds to the formula.
		a.Want("type", args{"target": `cell "E1"`, "text": "=1+"}, "changed")
		a.Refused(t, "type", args{"target": `cell "A9"`, "text": "lost", "submit": true}, "expectation_failed", "E1", "no key was sent")
		a.Do("press", args{"keys": "Escape"})

		a.Do("drag", args{"from": `cell "E3"`, "to": `cell "F5"`})
		a.Do("type", args{"text": "=1+"})
		a.Refused(t, "type", args{"target": `cell "A9"`, "text": "lost", "submit": true}, "expectation_failed", "no key was sent")
		a.Do("press", args{"keys": "Escape"})
		a.Refused(t, "click", args{"target": `button "Limes"`, "timeout_ms": 0}, "not_found")
		a.Want("type", args{"target": `cell "E2"`, "text": "", "replace": true}, "unknown", "changed") // the status bar may trail

		a.Want("click", args{"target": `cell "B6"`}, "confirmed")
		a.Want("click", args{"target": `cell "B6"`, "button": "right", "expect": `appears "Clear Contents"`}, "confirmed")
		a.Refused(t, "click", args{"target": `cell "C9"`, "timeout_ms": 0}, "covered")
		a.Want("press", args{"keys": "Escape", "expect": `appears cell "C9"`}, "confirmed")

		a.Want("press", args{"keys": "ctrl+s", "expect": `appears "Use Text CSV Format*"`}, "confirmed")
		a.Do("click", args{"target": `"Use Text CSV Format*"`})
		desktest.Eventually(t, "the file to hold the entries", func() bool {
			saved, _ := os.ReadFile(file) // it is being replaced
			return strings.ReplaceAll(string(saved), ",\n", "\n") == csvOf(rows)
		})
	}, desktest.NoAccessibility())
}
