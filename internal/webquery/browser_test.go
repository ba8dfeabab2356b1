package webquery

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"saccade/internal/fault"
	"saccade/observe"
)

func TestDialStaysOnItsPort(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("another server was asked") }))
	defer other.Close()
	for name, handler := range map[string]http.HandlerFunc{
		"a redirect": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, other.URL, http.StatusFound) },
		"another address": func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, `{"webSocketDebuggerUrl": "ws://%s/devtools"}`, other.Listener.Addr())
		},
		"no browser": http.NotFound,
	} {
		mock := httptest.NewServer(handler)
		if _, err := Dial(t.Context(), mock.Listener.Addr().(*net.TCPAddr).Port); !fault.Is(err, fault.Unavailable) {
			t.Errorf("%s gives %v", name, err)
		}
		mock.Close()
	}
}

func TestViewport(t *testing.T) {
	window, tree := observe.RectAt(100, 50, 800, 600), observe.RectAt(100, 130, 800, 400)
	for name, c := range map[string]struct {
		page      Page
		documents []observe.Rect
		want      observe.Rect
	}{
		"the tree's box":         {Page{Width: 800, Height: 400, Ratio: 2}, []observe.Rect{tree}, tree},
		"zoomed, with no tree":   {Page{Width: 400, Height: 260, Ratio: 4}, nil, observe.RectAt(100, 130, 800, 520)},
		"beside a side panel":    {Page{Width: 500, Height: 520, Ratio: 2}, nil, observe.Rect{}},
		"magnified with a pinch": {Page{Width: 800, Height: 400, Ratio: 2, Pinched: true}, []observe.Rect{tree}, observe.Rect{}},
	} {
		if got := c.page.Viewport(window, c.documents, 2).Bounds; got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
