package sightbench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"saccade/act"
	"saccade/internal/platform/launch"
	"saccade/observe"
)

// captureDrawn runs one of Drawn without a network, and photographs its screens into dir.
func captureDrawn(ctx context.Context, dir string, app App) error {
	guide, err := app.readGuide()
	if err != nil {
		return err
	}
	installed, _ := exec.CommandContext(ctx, "dpkg-query", "-Wf", "${Version}", guide.pkg).Output() // no answer means no version
	if err := guide.checkVersion(string(installed)); err != nil {
		return err
	}
	home, err := os.MkdirTemp("", "home")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	desktop, display, err := startBare(ctx, home, drawnScreen)
	if err != nil {
		return err
	}
	defer desktop.Close()
	defer display.Close()
	capturer, captureErr := display.Capturer()
	windows, windowsErr := display.Windows()
	pointer, pointerErr := display.Pointer()
	keyboard, keyboardErr := display.Keyboard()
	if err := errors.Join(captureErr, windowsErr, pointerErr, keyboardErr); err != nil {
		return err
	}
	p := player{
		observer: observe.NewObserver(observe.Sources{Capture: capturer, Windows: windows}),
		hands:    act.NewHands(pointer, keyboard, func(context.Context) error { return nil }),
	}
	env := desktop.Session().With("PATH=/usr/games:/usr/bin:/bin", "LANG=C.UTF-8", "SDL_AUDIODRIVER=dummy", "ALSOFT_DRIVERS=null")
	if err := p.park(ctx); err != nil {
		return err
	}
	if _, err := launch.New(env).Launch(ctx, []string{"unshare", "-cn", "env", "-C", home, "sh", "-ec", guide.script}); err != nil {
		return err
	}
	for n, screen := range guide.screens {
		shot := Shot{App: app.Name, Scene: n, path: filepath.Join(dir, fmt.Sprintf("%s-%d", app.Name, n))}
		if err := p.photograph(ctx, screen, &shot); err != nil {
			return err
		}
	}
	return nil
}

// A player drives an application blind, so that the way to a screen does not depend on the reader.
type player struct {
	observer *observe.Observer
	hands    *act.Hands
}

func (p player) park(ctx context.Context) error {
	return p.hands.MoveTo(ctx, observe.Point{X: drawnScreen.Right - 1, Y: drawnScreen.Bottom - 1})
}

// do takes a step slowly, as a game may look at the keys and the pointer only once in a frame.
func (p player) do(ctx context.Context, step string) error {
	const held = 180 * time.Millisecond // shorter than the wait before a key repeats
	slowly := func(err error) error { time.Sleep(held); return err }
	defer time.Sleep(quiet)
	var at observe.Point
	if _, err := fmt.Sscanf(step, "#%d,%d", &at.X, &at.Y); err == nil {
		return errors.Join(slowly(p.hands.MoveTo(ctx, at)), slowly(nil), slowly(p.hands.HoldButton(ctx, "left")), slowly(p.hands.ReleaseAll(ctx)), p.park(ctx))
	}
	chords, err := act.ParseKeys(step)
	if err != nil {
		return err
	}
	for _, key := range chords[0] {
		err = errors.Join(err, p.hands.HoldKey(ctx, key))
	}
	return errors.Join(slowly(err), p.hands.ReleaseAll(ctx))
}

// photograph goes to a screen, and waits until its marks have stood for a while. Many screens are never at rest.
func (p player) photograph(ctx context.Context, screen screen, shot *Shot) error {
	for _, step := range screen.steps {
		if err := p.do(ctx, step); err != nil {
			return fmt.Errorf("step %q: %w", step, err)
		}
	}
	begun := time.Now()
	for absent := begun; ; time.Sleep(poll) {
		snapshot, err := p.observer.Look(ctx, observe.Options{Recheck: drawnScreen})
		if err != nil {
			return err
		}
		frame := p.observer.Frames()[0]
		if len(snapshot.Windows) == 0 || !screen.shownIn(frame.Pixels) {
			absent = time.Now()
		}
		switch {
		case time.Since(absent) > restless && len(screen.truth) == 0:
			return nil
		case time.Since(absent) > restless:
			shot.Monitor, shot.Windows, shot.Truth = frame.Monitor, snapshot.Windows, slices.Clone(screen.truth)
			for i := range shot.Truth {
				shot.Truth[i].Window = shot.Windows[0].ID
			}
			return shot.save(frame.Pixels)
		case time.Since(begun) > loading:
			err := writePNG(shot.path+".png", frame.Pixels.RGBA(frame.Pixels.Bounds()))
			return errors.Join(fmt.Errorf("the labelled screen did not come; %s.png shows what did", shot.path), err)
		}
	}
}
