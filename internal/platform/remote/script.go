//go:build linux

package remote

import (
	"cmp"
	"context"
	"encoding/json"
	"path/filepath"

	"github.com/adrg/xdg"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/session"
	"saccade/observe"
)

// scriptVersion counts the changes of request and answer that an installed script cannot follow.
const scriptVersion = 1

// A Script is code of ours inside the compositor: the GNOME Shell extension or
// the KWin script. It takes a request and gives an answer, both as JSON.
type Script func(ctx context.Context, request string) (answer string, err error)

// A Request has in Do a question, such as "windows", or an act.WindowAction.
// Its place and size are those of the window's frame.
type Request struct {
	Version   int            `json:"version"`
	Do        string         `json:"do"`
	Window    string         `json:"window,omitempty"`
	X         int            `json:"x"`
	Y         int            `json:"y"`
	Width     int            `json:"width,omitempty"`
	Height    int            `json:"height,omitempty"`
	Workspace string         `json:"workspace,omitempty"`
	Boxes     []observe.Rect `json:"boxes,omitempty"`
}

// Ask stores the result of r in result, which may be nil.
func (s Script) Ask(ctx context.Context, r Request, result any) error {
	r.Version = scriptVersion
	request, err := json.Marshal(r)
	if err != nil {
		return err
	}
	text, err := s(ctx, string(request))
	if err != nil {
		return err
	}
	answer := struct {
		Result any
		Error  *fault.Error
	}{Result: result}
	if err := json.Unmarshal([]byte(text), &answer); err != nil {
		return fault.New(fault.Unavailable, "report this as a bug", "the compositor's script gave a bad answer: %w", err)
	}
	if answer.Error != nil {
		return answer.Error
	}
	return nil
}

// DataPath returns a path below the user's data folder, where a desktop looks for what is installed.
func DataPath(s session.Session, parts ...string) string {
	home := cmp.Or(s.Getenv("XDG_DATA_HOME"), filepath.Join(cmp.Or(s.Getenv("HOME"), xdg.Home), ".local/share"))
	return filepath.Join(home, filepath.Join(parts...))
}

// Windows implements observe.WindowSource.
func (s Script) Windows(ctx context.Context) ([]observe.Window, error) {
	var listed []struct {
		observe.Window
		Name   string       `json:"handle"`
		Parent string       `json:"parent"`
		Frame  observe.Rect `json:"frame"`
	}
	err := s.Ask(ctx, Request{Do: "windows"}, &listed)
	windows := make([]observe.Window, len(listed))
	for i, w := range listed {
		if w.Handle, w.OwnerHandle, w.OwnerKnown = w.Name, w.Parent, true; w.Frame != w.Bounds {
			w.Outer = w.Frame
		}
		windows[i] = w.Window
	}
	return windows, err
}

// Cursor implements observe.CursorSource.
func (s Script) Cursor(ctx context.Context) (observe.Point, bool, error) {
	var at [2]int
	err := s.Ask(ctx, Request{Do: "cursor"}, &at)
	return observe.Point{X: at[0], Y: at[1]}, err == nil, err
}

// Layout implements observe.LayoutSource.
func (s Script) Layout(ctx context.Context) (layout observe.Layout, err error) {
	err = s.Ask(ctx, Request{Do: "layout"}, &layout)
	return layout, err
}

// Change implements act.WindowManager.
func (s Script) Change(ctx context.Context, w observe.Window, c act.WindowChange) error {
	if !w.Outer.Empty() {
		c.To = c.To.Add(w.Outer.Origin().Sub(w.Bounds.Origin()))
		c.Width += w.Outer.Width() - w.Bounds.Width()
		c.Height += w.Outer.Height() - w.Bounds.Height()
	}
	return s.Ask(ctx, Request{
		Do: string(c.Action), Window: w.Handle, X: c.To.X, Y: c.To.Y, Width: c.Width, Height: c.Height, Workspace: c.Workspace,
	}, nil)
}
