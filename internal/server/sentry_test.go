package server

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"saccade"
)

func TestPanicIsReportedWithoutItsMessage(t *testing.T) {
	reports := make(chan string, 10)
	sentry := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // a short one fails the test
		reports <- string(body)
	}))
	defer sentry.Close()
	var settings saccade.Settings
	settings.State.Dir, settings.Macros.Dir = t.TempDir(), t.TempDir()
	settings.Sentry.DSN = strings.Replace(sentry.URL, "://", "://public@", 1) + "/7"
	s, err := New(Options{Settings: settings, Log: slog.New(slog.DiscardHandler), Open: func(context.Context, saccade.Settings) (*saccade.Engine, error) {
		panic("private words")
	}})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if out := s.Call(t.Context(), Request{Tool: "observe"}); !out.Failed {
		t.Fatalf("the call gave %s", out.Text)
	}
	select {
	case report := <-reports:
		if !strings.Contains(report, `"type":"panic"`) || !strings.Contains(report, t.Name()+".func") || strings.Contains(report, "private words") {
			t.Errorf("the report is %s", report)
		}
	case <-time.After(time.Minute):
		t.Fatal("no report came")
	}
}
