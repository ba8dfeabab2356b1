package saccade_test

import (
	"context"
	"testing"

	"saccade"
	"saccade/observe"
)

// A slowApp is one window whose tree lacks its contents for as long as it is late.
type slowApp struct {
	late bool
	root observe.Node
}

func (*slowApp) Windows(context.Context) ([]observe.Window, error) {
	return []observe.Window{{Handle: "1", Kind: observe.KindWindow, Bounds: observe.RectAt(0, 0, 64, 64)}}, nil
}

func (a *slowApp) Trees(context.Context, []observe.TreeRequest) []observe.Tree {
	return []observe.Tree{{Root: &a.root, Truncated: a.late, Late: a.late}}
}

func TestWhatATreeHadNoTimeForIsNotGone(t *testing.T) {
	app := &slowApp{root: observe.Node{Key: "1", Role: observe.RoleWindow}}
	engine, err := saccade.New(saccade.Backends{Sources: observe.Sources{Capture: blankScreen{}, Windows: app, Tree: app}}, saccade.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	for _, app.late = range []bool{false, true, false} {
		_, err := engine.WaitFor(t.Context(), saccade.WaitFor{Expect: `gone button "Stop"`, TimeoutMS: new(0)})
		if app.late {
			_ = wantCode(t, err, saccade.Timeout)
		} else if err != nil {
			t.Errorf("with a whole tree: %v", err)
		}
	}
}
