//go:build linux

package kwin

import (
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/godbus/dbus/v5"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/internal/platform/ipc"
	"saccade/internal/platform/remote"
	"saccade/internal/platform/x11"
	"saccade/observe"
)

const (
	// idleAnswer comes before KWin gives up on a call, after 25 seconds.
	idleAnswer = 15 * time.Second
	// scriptPatience is how long the script has to answer before it is loaded anew.
	scriptPatience  = 10 * time.Second
	scriptInterface = "saccade.Script"
)

//go:embed script.js
var source string

// Windows lists and changes windows, and knows the cursor. A KWin script cannot
// be called, so it calls us: each call brings an answer, and waits for the next request.
type Windows struct {
	remote.Script
	kwin *KWin
	// xwayland and legacy, its windows, are set on KWin 5 only.
	xwayland *x11.Client
	legacy   *x11.Windows

	turn    chan struct{} // held for a whole request
	current *instance
}

// An instance is the script as loaded once. Its exported method is on the bus.
type instance struct {
	name              string
	owner             string // KWin's unique name
	requests, answers chan string
	unloaded          chan struct{}
	// owes means that the answer to the last request has not been taken.
	owes bool
}

// Next takes an answer, if any, and returns the next request, if one comes in time.
func (in *instance) Next(sender dbus.Sender, answer string) (string, *dbus.Error) {
	if string(sender) != in.owner {
		return "", dbus.MakeFailedError(errors.New("only KWin may call this"))
	}
	if answer != "" && len(in.answers) == 0 {
		in.answers <- answer
	}
	select {
	case request := <-in.requests:
		return request, nil
	case <-time.After(idleAnswer):
	case <-in.unloaded:
	}
	return "", nil
}

// Windows loads the script, which needs no permission.
func (k *KWin) Windows(ctx context.Context) (*Windows, error) {
	w := &Windows{kwin: k, turn: make(chan struct{}, 1)}
	w.Script = w.ask
	var kwin6 bool
	if err := w.Ask(ctx, remote.Request{Do: "kwin6"}, &kwin6); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	if !kwin6 {
		w.reachXwayland(ctx)
	}
	return w, nil
}

func (w *Windows) scripting() remote.Service {
	return w.kwin.bus.Service(BusName, "/Scripting", "org.kde.kwin.Scripting")
}

func (w *Windows) ask(ctx context.Context, request string) (answer string, err error) {
	select {
	case w.turn <- struct{}{}:
		defer func() { <-w.turn }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	patient, cancel := context.WithTimeout(ctx, scriptPatience)
	defer cancel()
	if w.current == nil {
		err = w.load(patient)
	}
	if err == nil {
		if answer, err = w.current.exchange(patient, request); err == nil || ctx.Err() != nil {
			return answer, err
		}
	}
	w.unload()
	return "", fault.New(fault.Unavailable, "try again", "saccade's KWin script does not answer: %w", err)
}

func (in *instance) exchange(ctx context.Context, request string) (string, error) {
	for sent := false; ; {
		requests := in.requests
		if in.owes {
			requests = nil
		}
		select {
		case requests <- request:
			in.owes, sent = true, true
		case answer := <-in.answers:
			if in.owes = false; sent {
				return answer, nil
			}
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
}

func (w *Windows) load(ctx context.Context) error {
	bus := w.kwin.bus
	in := &instance{name: "saccade" + rand.Text(), requests: make(chan string), answers: make(chan string, 1), unloaded: make(chan struct{})}
	w.current = in
	file, err := os.CreateTemp(w.kwin.session.Getenv("XDG_RUNTIME_DIR"), "saccade-*.js")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = fmt.Fprintf(file, "const CALLER = %q, PATH = %q, INTERFACE = %q;\n%s", bus.Names()[0], in.path(), scriptInterface, source)
	// start runs every script that is loaded. The object of a single one may be another's: KWin reuses their numbers.
	if err := errors.Join(err, file.Close(),
		bus.Daemon().Call(ctx, "GetNameOwner", BusName).Store(&in.owner),
		bus.Export(in, in.path(), scriptInterface),
		w.scripting().Call(ctx, "loadScript", file.Name(), in.name).Err,
		w.scripting().Call(ctx, "start").Err); err != nil {
		return err
	}
	select {
	case in.requests <- "": // so it has read the file
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (in *instance) path() dbus.ObjectPath { return dbus.ObjectPath("/" + in.name) }

func (w *Windows) unload() {
	if in := w.current; in != nil {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		w.scripting().Call(ctx, "unloadScript", in.name)
		_ = w.kwin.bus.Export(nil, in.path(), scriptInterface)
		close(in.unloaded)
		w.current = nil
	}
}

// Close unloads the script.
func (w *Windows) Close() error {
	w.turn <- struct{}{}
	defer func() { <-w.turn }()
	if w.unload(); w.xwayland != nil {
		return w.xwayland.Close()
	}
	return nil
}

// Change implements act.WindowManager. A script cannot kill.
func (w *Windows) Change(ctx context.Context, window observe.Window, c act.WindowChange) error {
	if c.Action != act.Kill {
		return w.Script.Change(ctx, window, c)
	}
	windows, err := w.Windows(ctx)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(windows, func(now observe.Window) bool { return now.Handle == window.Handle })
	if i < 0 {
		return fault.New(fault.Stale, "list the windows again", "the window has closed")
	}
	return ipc.Kill(w.kwin.bus.PID(ctx, BusName), windows[i].PID)
}
