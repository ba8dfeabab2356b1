package sightbench

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"saccade/observe"
)

// dialogScreen is the desktop that a dialog stands on.
var dialogScreen = observe.RectAt(0, 0, 900, 680)

// captureDialog builds app's program and photographs its scenes into dir.
func captureDialog(ctx context.Context, dir string, app App) error {
	home, err := os.MkdirTemp("", "home")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	sources, err := fs.Sub(toolkitFiles, "toolkits")
	if err == nil {
		err = os.CopyFS(home, sources)
	}
	if err != nil {
		return err
	}
	build := exec.CommandContext(ctx, "sh", "-c", app.dialog.build)
	build.Dir = home
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", app.dialog.build, err, output)
	}
	for scene := range dialogScenes {
		shot := Shot{App: app.Name, Scene: scene, Dark: app.dialog.dark, path: filepath.Join(dir, fmt.Sprintf("%s-%d", app.Name, scene))}
		if err := app.dialog.photograph(ctx, home, &shot); err != nil {
			return err
		}
	}
	return nil
}

// photograph runs the program that was built in home, on a desktop of its own.
func (d *dialog) photograph(ctx context.Context, home string, shot *Shot) error {
	ctx, cancel := context.WithTimeout(ctx, loading)
	defer cancel()
	desktop, display, err := startBare(ctx, home, dialogScreen)
	if err != nil {
		return err
	}
	defer desktop.Close()
	defer display.Close()
	capturer, captureErr := display.Capturer()
	windows, windowsErr := display.Windows()
	pointer, pointerErr := display.Pointer()
	if err := errors.Join(captureErr, windowsErr, pointerErr); err != nil {
		return err
	}
	// The pointer starts in the middle, where it would light up a widget.
	if err := pointer.MoveTo(ctx, observe.Point{}); err != nil {
		return err
	}

	widgets := d.widgets(shot.Scene)
	argv := d.command(widgets)
	program := exec.CommandContext(ctx, argv[0], argv[1:]...)
	var complaints bytes.Buffer
	program.Dir, program.Env, program.Stderr = home, desktop.Session().Env, &complaints
	output, err := program.StdoutPipe()
	if err == nil {
		err = program.Start()
	}
	if err != nil {
		return err
	}
	stop := func() { cancel(); _ = program.Wait() }
	var printed []Fact
	if err := json.NewDecoder(output).Decode(&printed); err != nil {
		stop()
		return fmt.Errorf("the program did not measure itself: %w\n%s", err, &complaints)
	}
	defer stop()

	observer := observe.NewObserver(observe.Sources{Capture: capturer, Windows: windows})
	if shot.Windows, err = awaitDialog(ctx, observer); err != nil {
		return err
	}
	if shot.Truth, err = dialogTruth(widgets, printed, shot.Windows[0]); err != nil {
		return err
	}
	frame := observer.Frames()[0]
	shot.Monitor = frame.Monitor
	return shot.save(frame.Pixels)
}

// awaitDialog waits until the only window has the focus and is at rest. The programs keep their carets from blinking.
func awaitDialog(ctx context.Context, observer *observe.Observer) ([]observe.Window, error) {
	for begun := time.Now(); ; time.Sleep(poll) {
		snapshot, err := observer.Look(ctx, observe.Options{Recheck: dialogScreen})
		if err != nil {
			return nil, fmt.Errorf("the dialog did not settle: %w", err)
		}
		still := time.Since(begun) > quiet && len(observer.Damage(time.Now().Add(-2*poll))) == 0
		if still && len(snapshot.Windows) == 1 && snapshot.Windows[0].Focused {
			return snapshot.Windows, nil
		}
	}
}
