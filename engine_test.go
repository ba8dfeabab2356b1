package saccade_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"saccade"
	"saccade/internal/desktest"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// openWithFixture returns an engine on a private desktop that shows the form.
func openWithFixture(t *testing.T, option saccade.Option) (*saccade.Engine, desktest.Log) {
	var settings saccade.Settings
	settings.State.Dir, settings.Desktop.Home = t.TempDir(), t.TempDir()
	engine, err := saccade.Open(t.Context(), settings, option)
	if err != nil {
		t.Fatal(err)
	}
	log := t.TempDir() + "/events"
	t.Cleanup(func() { engine.Close() })
	if _, err := engine.Do(t.Context(), saccade.Launch{Command: desktest.FixtureCommand(desktest.GTK3, log)}); err != nil {
		t.Fatal(err)
	}
	return engine, desktest.Log(log)
}

func wantCode(t *testing.T, err error, code saccade.Code) *saccade.Error {
	t.Helper()
	failure, ok := errors.AsType[*saccade.Error](err)
	if !ok || failure.Code != code {
		t.Fatalf("got %v, want %s", err, code)
	}
	return failure
}

func TestTheGateIsAskedBeforeEachKey(t *testing.T) {
	var allowed atomic.Int64
	allowed.Store(1000)
	engine, log := openWithFixture(t, func(b *saccade.Backends) {
		b.Gate = func(context.Context) error {
			if allowed.Add(-1) < 0 {
				return &saccade.Error{Code: saccade.Stopped, Message: "enough"}
			}
			return nil
		}
	})
	if _, err := engine.Do(t.Context(), saccade.Click{Target: "Email"}); err != nil {
		t.Fatal(err)
	}
	allowed.Store(4) // one for the action, and three keys
	_, err := engine.Do(t.Context(), saccade.Type{Text: "abcdefgh", Submit: true})
	if failure := wantCode(t, err, saccade.Stopped); !failure.InputSent || !strings.Contains(failure.Message, "3 of 8") {
		t.Errorf("got %+v", failure)
	}
	if _, err := engine.WaitFor(t.Context(), saccade.WaitFor{Expect: `value Email = "abc"`}); err != nil {
		t.Error(err)
	}
	events, _ := log.Read()
	for _, event := range events {
		if event.Event == "submit" || event.Event == "text" && len(event.Value) > 3 {
			t.Errorf("the application got %v", event)
		}
	}
}

func TestConcurrentCalls(t *testing.T) {
	engine, log := openWithFixture(t, func(*saccade.Backends) {})
	const clients, rounds = 3, 3
	var running sync.WaitGroup
	for range clients {
		running.Go(func() {
			client := engine.NewClient()
			for range rounds {
				_, seeErr := client.Observe(t.Context(), saccade.Observe{Level: observe.Full})
				_, pictureErr := client.Screenshot(t.Context(), saccade.Screenshot{})
				result, err := client.Do(t.Context(), saccade.Click{Target: "Increment", TimeoutMS: new(30000)})
				if err := errors.Join(seeErr, pictureErr, err); err != nil || result.Verdict != verify.Changed {
					t.Errorf("got %q, %v", result.Verdict, err)
				}
			}
		})
	}
	running.Wait()
	events, _ := log.Read()
	if clicks := slices.DeleteFunc(events, func(e desktest.Event) bool { return !e.Is("click", "Increment") }); len(clicks) != clients*rounds {
		t.Errorf("the application got %d clicks", len(clicks))
	}
}

func TestMaskAndClients(t *testing.T) {
	var masked atomic.Bool
	engine, _ := openWithFixture(t, func(b *saccade.Backends) {
		b.Sources.Mask = func(observe.Window, []observe.Window) bool { return masked.Load() }
	})
	seen, err := engine.Observe(t.Context(), saccade.Observe{})
	if err != nil || len(seen.Elements) == 0 {
		t.Fatalf("got %+v, %v", seen, err)
	}
	_, err = engine.NewClient().Observe(t.Context(), saccade.Observe{Since: seen.ID})
	_ = wantCode(t, err, saccade.Stale) // another client's observation

	masked.Store(true)
	if seen, err := engine.Observe(t.Context(), saccade.Observe{Level: observe.Full}); err != nil || len(seen.Windows)+len(seen.Elements) > 0 {
		t.Errorf("a masked window shows: %+v, %v", seen.Snapshot, err)
	}
	if err := engine.Close(); err != nil {
		t.Error(err)
	}
	_, err = engine.Observe(t.Context(), saccade.Observe{})
	_ = wantCode(t, err, saccade.Unavailable)
}

// renamingSight reads one word as another.
type renamingSight struct {
	observe.Sight
	from, to string
}

func (s renamingSight) Recognize(ctx context.Context, f observe.Frame, patches []observe.Patch) ([][]observe.Sighting, error) {
	all, err := s.Sight.Recognize(ctx, f, patches)
	for _, seen := range all {
		for i := range seen {
			seen[i].Text = strings.ReplaceAll(seen[i].Text, s.from, s.to)
		}
	}
	return all, err
}

// namingModel answers every question with the candidate of that name.
type namingModel string

func (m namingModel) Locate(_ context.Context, q locate.Question) (locate.Answer, error) {
	for _, e := range q.Candidates {
		if e.Name == string(m) {
			return locate.Answer{ID: e.ID}, nil
		}
	}
	return locate.Answer{}, &saccade.Error{Code: saccade.NotFound, Message: "no such candidate"}
}

func TestASightAndAModelOfOnesOwn(t *testing.T) {
	engine, log := openWithFixture(t, func(b *saccade.Backends) {
		b.Sources.Tree = nil
		b.Sources.Sight, b.Ladder.Model = renamingSight{b.Sources.Sight, "Increment", "Augment"}, namingModel("Augment")
	})
	for i, c := range []struct {
		target string
		rung   locate.Rung
	}{{"Augment", locate.OCR}, {"the button that counts", locate.VLM}} {
		result, err := engine.Do(t.Context(), saccade.Click{Target: c.target, TimeoutMS: new(15000)})
		if err != nil || result.Rung != c.rung {
			t.Fatalf("%s was found by %q, want %s: %v", c.target, result.Rung, c.rung, err)
		}
		desktest.Eventually(t, "the click", func() bool {
			events, _ := log.Read() // read again
			return len(slices.DeleteFunc(events, func(e desktest.Event) bool { return !e.Is("click", "Increment") })) == i+1
		})
	}
}
