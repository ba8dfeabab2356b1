//go:build linux && slow

package office

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/observe"
)

func TestEmptyTree(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		a, app := agent.On(t, d), d.Fixture(t, desktest.Chromium, desktest.NoTree())
		clicked := a.Want("click", args{"target": "Increment"}, "changed")
		app.WaitFor(t, "click", "Increment")
		if clicked.Rung != "ocr" || !slices.ContainsFunc(clicked.Degraded, func(g observe.Degradation) bool {
			return g.Source == "a11y" && strings.Contains(g.Reason, "accessib")
		}) {
			t.Errorf("rung %q, degraded %v; want ocr, and why there is no tree", clicked.Rung, clicked.Degraded)
		}
		noScreenReader(t, d)
	})
}

func TestDateThatArrivesChanged(t *testing.T) {
	const page = `<!doctype html><title>Date</title>
<script>
let sending = Promise.resolve(); // one request at a time keeps the values in order
const report = (body) => { sending = sending.then(() => fetch("/", { method: "POST", body })); };
</script>
<label>Arrival <input type="date" oninput="report(this.value)"></label>`
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		var value atomic.Value
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if body, _ := io.ReadAll(r.Body); r.Method == http.MethodPost {
				value.Store(string(body))
			}
			fmt.Fprint(w, page)
		}))
		defer site.Close()
		a := agent.On(t, d)
		d.Run(t, desktest.BrowserCommand(t.TempDir(), site.URL)...)
		awaitStart(a, `appears "Arrival"`)

		typed := a.Want("type", args{"target": "Arrival", "text": "2031-03-09"}, "mismatch")
		if value.Load() == "2031-03-09" || !strings.Contains(typed.Note, "holds") {
			t.Errorf("the page holds %q, and the note is %q", value.Load(), typed.Note)
		}
		a.Want("invoke", args{"target": "Arrival", "value": "2031-03-09"}, "confirmed")
		desktest.Eventually(t, "the date", func() bool { return value.Load() == "2031-03-09" })
		noScreenReader(t, d)
	})
}
