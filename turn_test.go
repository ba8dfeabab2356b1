package saccade_test

import (
	"context"
	"strings"
	"testing"

	"saccade"
	"saccade/observe"
)

type blankScreen struct{}

func (blankScreen) Capture(context.Context) ([]observe.Frame, error) {
	return []observe.Frame{{Monitor: observe.Monitor{Bounds: observe.RectAt(0, 0, 64, 64), Scale: 1}, Pixels: observe.NewPixels(64, 64)}}, nil
}

func TestTheWaitForATurnEndsWithTheTimeout(t *testing.T) {
	waiting, free := make(chan struct{}, 8), make(chan struct{})
	engine, err := saccade.New(saccade.Backends{
		Sources: observe.Sources{Capture: blankScreen{}},
		Lock: func(ctx context.Context) (func(), error) { // another process has it until free is closed
			waiting <- struct{}{}
			select {
			case <-free:
				return func() {}, nil
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		},
	}, saccade.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	wantBusy := func(_ any, err error) {
		t.Helper()
		if failure := wantCode(t, err, saccade.Timeout); failure.InputSent || !strings.Contains(failure.Message, "another action") {
			t.Errorf("got %+v", failure)
		}
	}
	hasty := saccade.Click{Target: "OK", TimeoutMS: new(0)}
	wantBusy(engine.Do(t.Context(), hasty))
	<-waiting

	patient := make(chan error)
	go func() {
		_, err := engine.Do(t.Context(), saccade.WaitFor{Expect: "sleep 1", TimeoutMS: new(60000)})
		patient <- err
	}()
	<-waiting // it holds this Engine's turn
	wantBusy(engine.RunSteps(t.Context(), hasty))
	close(free)
	if err := <-patient; err != nil {
		t.Errorf("the one that waited got %v", err)
	}
}
