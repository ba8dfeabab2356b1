//go:build linux

package atspi

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"saccade/internal/desktest"
	"saccade/observe"
)

// movingPage shows a magenta picture at each left edge that its server sends.
const movingPage = `<!doctype html><title>Moving</title>
<nav style="margin-left:70px;height:300px">Top <svg id=mover role=img aria-label=Mover width=20 height=28 style="position:fixed;left:-90px;top:200px">
<rect width=20 height=28 fill="#f0f"/></svg></nav><button>Ready</button>
<script>new EventSource("/moves").onmessage = e => { mover.style.left = e.data + "px" }</script>`

// Chromium brings its boxes up to date twice a second, and says nothing when it does.
func TestBoxesFollowAnElementThatKeepsMoving(t *testing.T) {
	t.Parallel()
	moves := make(chan int)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/moves" {
			fmt.Fprint(w, movingPage)
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		for {
			select {
			case left := <-moves:
				fmt.Fprintf(w, "data: %d\n\n", left)
				_ = http.NewResponseController(w).Flush() // a lost move fails the wait for it
			case <-r.Context().Done():
				return
			}
		}
	}))
	t.Cleanup(site.Close)
	r := newRig(t, desktest.Sway)
	r.Run(t, desktest.BrowserCommand(t.TempDir(), site.URL)...)
	look := func() { r.await(t, observe.RoleButton, "Ready") }
	move := func(left int) {
		before := r.magenta(t)
		moves <- left
		desktest.Eventually(t, "the move", func() bool { return r.magenta(t) != before })
	}
	agree := func(what string) {
		r.until(t, what, func(v view) bool {
			n := v.find(observe.RoleImage, "Mover")
			return n != nil && r.magenta(t).Center().In(n.Bounds)
		})
	}
	look()
	for range 2 { // nothing is in doubt after the second of these
		time.Sleep(pageLag)
		look()
	}
	move(20) // still outside its parent
	agree("it come into view")

	for left := 100; left < 700; left += 200 {
		move(left)
		look()
		time.Sleep(pageLag)
		move(left + 100) // away from a place that the tree was never seen to give
		agree("its last move")
	}
}
