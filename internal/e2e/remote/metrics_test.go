package remote_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
)

// metric returns the value of a series, which is 0 until it exists.
func (s *site) metric(key, series string) float64 {
	s.t.Helper()
	for line := range strings.Lines(s.send("GET", "/metrics", "", with(key)).want(s.t, 200, "").body) {
		if text, ok := strings.CutPrefix(strings.TrimSpace(line), series+" "); ok {
			value, err := strconv.ParseFloat(text, 64)
			if err != nil {
				s.t.Fatal(err)
			}
			return value
		}
	}
	return 0
}

func TestMetrics(t *testing.T) {
	t.Parallel()
	s := newSite(t, "SACCADE_DESKTOP__DISPLAY=x11")
	key := s.key("a")
	a := s.serve("--category", "all").connect(key, oldProtocol, nil)
	launch(t, a)
	a.Want("click", args{"target": "Increment", "expect": `appears "Count: 1"`}, "confirmed")
	a.Do("run_steps", args{"steps": []args{{"do": "click", "target": "Increment", "expect": `appears "Count: 2"`, "timeout_ms": 60000}}})
	a.Want("click", args{"target": "@1,2,3"}, "invalid_argument")
	s.post(listTools, nil)
	s.send("GET", "/made-up", "", nil)

	for series, want := range map[string]float64{
		`saccade_calls_total{backend="x11",outcome="confirmed",tool="click"}`:         2,
		`saccade_calls_total{backend="none",outcome="invalid_argument",tool="click"}`: 1,
		`saccade_call_duration_seconds_count{backend="x11",tool="click"}`:             2,
		`saccade_located_total{rung="a11y",tool="click"}`:                             2,
		`saccade_http_requests_total{route="/mcp",status="401"}`:                      1,
		`saccade_http_requests_total{route="other",status="404"}`:                     1,
		`saccade_desktops`: 1,
	} {
		if got := s.metric(key, series); got != want {
			t.Errorf("%s is %v, want %v", series, got, want)
		}
	}
	agent.WantIn(t, a.Do("metrics", args{}).Text, "click (x11): 2 confirmed; mean ", "click (none): 1 invalid_argument\n", "located by: 2 a11y")
	agent.WantIn(t, a.Do("metrics", args{"prometheus": true}).Text, `saccade_calls_total{backend="x11",outcome="confirmed",tool="click"} 2`)
}

func TestSentry(t *testing.T) {
	t.Parallel()
	reports := make(chan string, 100)
	sentry := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // a short one fails the test
		reports <- r.URL.Path + " " + string(body)
	}))
	defer sentry.Close()
	dsn := strings.Replace(sentry.URL, "://", "://public@", 1) + "/7"
	// Without a PATH no desktop starts.
	breakTwice := func(env ...string) {
		s := newSite(t, append(env, "PATH="+t.TempDir())...)
		key := s.key("a")
		a := s.serve().connect(key, newProtocol, nil)
		a.Want("click", args{"target": "@1,2,3"}, "invalid_argument")
		for range 2 {
			a.Want("type", args{"text": "private words"}, "unavailable")
		}
		s.stop()
	}
	if breakTwice("SENTRY_DSN=" + dsn); len(reports) > 0 {
		t.Fatalf("reported without the setting: %s", <-reports)
	}

	breakTwice("SACCADE_SENTRY__DSN="+dsn, "SACCADE_SENTRY__ENVIRONMENT=staging")
	select {
	case report := <-reports:
		agent.WantIn(t, report, "/api/7/envelope/", `"type":"unavailable"`, `"tool":"type"`, `"environment":"staging"`)
		host, _ := os.Hostname() // if empty, the test fails
		if strings.Contains(report, "private words") || strings.Contains(report, `"`+host+`"`) || strings.Contains(report, os.TempDir()) || len(reports) > 0 {
			t.Errorf("too much was sent: %s, and %d more", report, len(reports))
		}
	case <-time.After(desktest.Patience):
		t.Fatal("no report came")
	}
	newSite(t, "SACCADE_SENTRY__DSN=nonsense").refuses("sentry.dsn", "serve")
}
