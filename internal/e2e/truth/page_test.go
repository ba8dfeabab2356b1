package truth_test

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

func TestAPageThatLaysThingsOverEachOther(t *testing.T) {
	desktest.Each(t, func(t *testing.T, d *desktest.Desktop) {
		var mu sync.Mutex
		var got []string
		site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if name, ok := strings.CutPrefix(r.URL.Path, "/got/"); ok {
				mu.Lock()
				defer mu.Unlock()
				got = append(got, name)
				return
			}
			http.ServeFile(w, r, "testdata/overlaid.html")
		}))
		defer site.Close()
		d.Run(t, desktest.BrowserCommand(t.TempDir(), site.URL)...)
		a := agent.On(t, d)
		a.Want("wait_for", args{"expect": `appears textbox "Comment"`, "timeout_ms": 60000}, "confirmed")

		if reply := a.Want("click", args{"target": "Buy now", "timeout_ms": 0}, "covered"); !strings.Contains(reply.Error.Message, "Accept all") {
			t.Errorf("the error does not name the banner's button")
		}
		a.Want("type", args{"target": "Coupon", "text": "x", "timeout_ms": 0}, "covered")
		a.Want("click", args{"target": "Read the terms"}, "changed", "no_change")
		a.Want("click", args{"target": "Open the quarterly report"}, "changed", "no_change")
		a.Want("click", args{"target": "Dressed up"}, "confirmed")
		a.Want("click", args{"target": "Like"}, "changed")

		search := args{"target": "Search", "text": "Invoice", "submit": true, "expect": "appears Invoice", "timeout_ms": 3000}
		a.Want("type", search, "expectation_failed")
		a.Want("type", args{"target": "PIN", "text": "123secret"}, "covered")
		if seen := a.Do("observe", nil); strings.Contains(seen.Text, "cret") {
			t.Errorf("the password went on into the next field")
		}

		// Scrolling back to it leaves it under the sticky header.
		a.Want("click", args{"target": "Far below"}, "changed", "no_change")
		a.Want("click", args{"target": "Near the top"}, "changed", "no_change")
		want := []string{"terms", "report", "dressed", "like", "below", "top"}
		desktest.Eventually(t, "the last click", func() bool {
			mu.Lock()
			defer mu.Unlock()
			return len(got) >= len(want)
		})
		if !slices.Equal(got, want) {
			t.Errorf("the page got %q, want %q", got, want)
		}
	})
}
