//go:build linux

package see_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"saccade"
	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

const page = `<!doctype html><meta charset=utf-8><title>Q &amp; A</title>
<script>document.querySelectorAll = () => []</script>
<input id=name value=Ada> <input id=secret type=password value=` + password + `>
<div id=dot style="position:absolute;left:300px;top:90px;width:6px;height:6px;background:red" onclick="fetch('/dot')"></div>
<p>First paragraph</p><p hidden>Unrendered</p><p style="margin-top:3000px">Far below`

func TestWebQuery(t *testing.T) {
	for display, scale := range map[string]float64{desktest.Sway: 1.5, desktest.X11: 1} {
		t.Run(display, func(t *testing.T) {
			clicked := make(chan struct{}, 8)
			site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if fmt.Fprint(w, page); r.URL.Path == "/dot" {
					clicked <- struct{}{}
				}
			}))
			t.Cleanup(site.Close)
			d := desktest.Start(t, display, desktest.Scale(scale))
			port, a := startChromium(t, d, site.URL), serve(t, d)
			a.Await(`appears "First paragraph"`)
			query := func(selector string) saccade.WebPage {
				return agent.Decode[saccade.WebPage](t, a.Do("web_query", args{"port": port, "selector": selector}))
			}

			dot := query("#dot").Nodes[0].Bounds
			if s := take(t, a, args{"region": sides(dot.Grow(-1))}); s.find(red) != s.Image.Bounds() {
				t.Errorf("%v is not where the dot is drawn", dot)
			}
			a.Want("click", args{"target": dot.Center().String()}, sent...)
			desktest.Eventually(t, "the click on the dot", func() bool { return len(clicked) > 0 })

			if p := query("p"); p.Total != 3 || p.Nodes[2].Text != "Far below" || p.Nodes[0].Bounds.Empty() || !p.Nodes[1].Bounds.Empty() || !p.Nodes[2].Bounds.Empty() {
				t.Errorf("the paragraphs are %+v", p)
			}
			if fields := query("input").Nodes; fields[0].Value != "Ada" || !fields[1].Protected || strings.Contains(fmt.Sprint(query("*")), password) {
				t.Errorf("the fields are %+v, or the password shows", fields)
			}
			for _, selector := range []string{`"); document.title = ("x`, `input[value^=h]`, `input[\76 alue^=h]`} {
				a.Refused(t, "web_query", args{"port": port, "selector": selector}, "invalid_argument")
			}
			if text := agent.Decode[saccade.Text](t, a.Do("read_text", args{})).Text; !strings.Contains(text, "First paragraph\nFar below") || strings.Contains(text, password) {
				t.Errorf("the page reads %q", text)
			}

			elsewhere := serve(t, desktest.Start(t, desktest.X11, desktest.Size(320, 200)), unverified...)
			elsewhere.Refused(t, "web_query", args{"port": port, "selector": "p"}, "denied")
		})
	}
}

// startChromium opens the address, and returns the debugging port that the browser chose.
func startChromium(t *testing.T, d *desktest.Desktop, address string) (port int) {
	t.Helper()
	profile, platform := filepath.Join(d.Home(), "profile"), "x11"
	if d.Display() == desktest.Sway {
		platform = "wayland"
	}
	d.Run(t, "chromium", "--no-sandbox", "--disable-gpu", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server", "--password-store=basic", "--test-type",
		"--force-renderer-accessibility", "--ozone-platform="+platform, "--user-data-dir="+profile, "--remote-debugging-port=0", address)
	desktest.Eventually(t, "the debugging port", func() bool {
		data, _ := os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
		line, _, whole := strings.Cut(string(data), "\n")
		port, _ = strconv.Atoi(line)
		return whole
	})
	return port
}
