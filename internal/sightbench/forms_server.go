package sightbench

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"reflect"
	"time"

	"saccade/internal/delay"
)

// A formServer serves live pages on loopback, and asks the one that is shown for reports. report.js is its other half.
type formServer struct {
	*httptest.Server
	asked   chan struct{}
	reports chan report
	// reloads says, for each report, whether the page is to load anew.
	reloads chan bool
}

func serveForms(site string) *formServer {
	s := &formServer{asked: make(chan struct{}), reports: make(chan report), reloads: make(chan bool, 1)}
	routes := http.NewServeMux()
	routes.Handle("/", http.FileServer(http.Dir(site)))
	routes.HandleFunc("/asked", func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-s.asked:
		case <-r.Context().Done():
		}
	})
	routes.HandleFunc("/report", func(w http.ResponseWriter, r *http.Request) {
		var news report
		if err := json.NewDecoder(r.Body).Decode(&news); err != nil {
			news.Fault = err.Error()
		}
		select {
		case s.reports <- news:
			if <-s.reloads {
				w.WriteHeader(http.StatusResetContent)
			}
		case <-r.Context().Done():
		}
	})
	s.Server = httptest.NewServer(routes)
	return s
}

func (s *formServer) ask(ctx context.Context, reload bool) (report, error) {
	select {
	case s.asked <- struct{}{}:
	case <-ctx.Done():
	}
	select {
	case news := <-s.reports:
		s.reloads <- reload
		return news, nil
	case <-ctx.Done():
		return report{}, fmt.Errorf("the page does not report: %w", ctx.Err())
	}
}

// settled returns the page's report once that has stayed the same for longer than a list takes to fade.
func (s *formServer) settled(ctx context.Context) (report, error) {
	const fading = 600 * time.Millisecond
	var last report
	for changed := time.Now(); time.Since(changed) < fading; {
		news, err := s.ask(ctx, false)
		if err == nil {
			err = delay.For(ctx, fading/4)
		}
		if err != nil {
			return news, err
		}
		if !reflect.DeepEqual(news, last) {
			last, changed = news, time.Now()
		}
	}
	return last, nil
}

// loaded waits until p shows as it should at first.
func (s *formServer) loaded(ctx context.Context, p *page) (report, error) {
	for begun := time.Now(); ; {
		news, err := s.settled(ctx)
		if err != nil {
			return news, err
		}
		if err := p.fresh(news); err == nil || time.Since(begun) > 20*time.Second {
			return news, err
		}
	}
}
