package sightbench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"saccade/act"
	"saccade/internal/platform/atspi"
	"saccade/internal/platform/launch"
	"saccade/internal/platform/private"
	"saccade/internal/platform/session"
	"saccade/internal/platform/sway"
	"saccade/internal/platform/wayland"
	"saccade/observe"
)

const (
	// The desktop's logical size, at every scale.
	desktopWidth, desktopHeight = 1440, 900

	poll = 400 * time.Millisecond
	// A scene is ready once its tree and pixels have stood still for quiet. If
	// something in it is animated, the tree must do so for restless.
	quiet, restless = 1200 * time.Millisecond, 4 * time.Second
	patience        = 5 * time.Minute
	// loading is how long a server or a page may take.
	loading = 90 * time.Second
)

var darkEnv = []string{"GTK_THEME=Adwaita:dark", "QT_STYLE_OVERRIDE=adwaita-dark"}

// looks gives each theme the hardest scale, 1, and one of the others.
var looks = []struct {
	dark   bool
	scales []float64
}{{false, []float64{2, 1}}, {true, []float64{1.5, 1}}}

// Capture photographs app's scenes into dir in each of the looks, unless that has been done.
func Capture(ctx context.Context, dir string, app App) error {
	done := filepath.Join(dir, app.Name)
	if _, err := os.Stat(done); err == nil {
		return nil
	}
	partial := done + ".partial"
	if err := errors.Join(os.RemoveAll(partial), os.MkdirAll(partial, 0o755)); err != nil {
		return err
	}
	var err error
	if app.IsForm() {
		err = captureForm(ctx, partial, filepath.Join(dir, formSite), app)
	} else if app.dialog != nil {
		err = captureDialog(ctx, partial, app)
	} else if app.guide != "" {
		err = captureDrawn(ctx, partial, app)
	} else if app, err = app.installed(ctx, dir); err == nil {
		err = captureApp(ctx, partial, app)
	}
	if err != nil {
		return fmt.Errorf("capture %s: %w", app.Name, err)
	}
	return os.Rename(partial, done)
}

func captureApp(ctx context.Context, dir string, app App) error {
	for _, look := range looks {
		if look.dark && !app.hasDark() {
			continue
		}
		runs := [][]float64{look.scales}
		if app.restarts {
			runs = slices.Collect(slices.Chunk(look.scales, 1))
		}
		for _, scales := range runs {
			err := captureRun(ctx, dir, app, look.dark, scales, nil)
			if err != nil && ctx.Err() == nil { // LibreOffice sometimes dies after a change of scale
				err = captureRun(ctx, dir, app, look.dark, scales, nil)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// captureRun starts app once, at the last of the scales. then, if set, follows each picture.
func captureRun(ctx context.Context, dir string, app App, dark bool, scales []float64, then func(*studio, *Shot) error) error {
	home, err := os.MkdirTemp("", "home")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	if err := furnish(home, seed, "seed", dark); err != nil {
		return err
	}
	scale := scales[len(scales)-1]
	desktop, err := private.Start(ctx, private.Options{
		Display: private.Sway, Width: int(desktopWidth * scale), Height: int(desktopHeight * scale), Scale: scale, Home: home,
	})
	if err != nil {
		return err
	}
	defer desktop.Close()
	s, err := openStudio(ctx, desktop.Session())
	if err != nil {
		return err
	}

	theme, argv := "light", slices.Clone(app.argv)
	env := s.session.With("QT_QPA_PLATFORMTHEME=gtk3", "GNOME_ACCESSIBILITY=1", "XDG_CONFIG_DIRS="+home+"/.config:/etc/xdg")
	if dark {
		theme, argv, env = "dark", append(argv, app.darkFlags...), env.With(darkEnv...)
	}
	if app.server != nil {
		if argv, err = app.server.start(ctx, env, home, dark); err != nil {
			return err
		}
	}
	for i, argument := range argv {
		argv[i] = strings.ReplaceAll(argument, "~/", home+"/")
	}
	if _, err := launch.New(env).Launch(ctx, argv); err != nil {
		return err
	}
	if err := s.after(ctx, func() error { return s.park(ctx) }); err != nil {
		return err
	}
	if err := s.command(ctx, "floating disable"); err != nil {
		return err
	}
	for n, steps := range app.scenes {
		for _, step := range steps {
			if err := s.after(ctx, func() error { return s.do(ctx, step) }); err != nil {
				return fmt.Errorf("step %q: %w", step, err)
			}
		}
		for _, scale := range scales {
			shot := Shot{App: app.Name, Scene: n, Dark: dark, path: filepath.Join(dir, fmt.Sprintf("%s-%d-%s-%g", app.Name, n, theme, scale))}
			err := s.photograph(ctx, app, &shot, scale)
			if err == nil && then != nil {
				err = errors.Join(then(s, &shot), s.park(ctx))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// A studio is a private desktop, watched through its trees only. Its
// connections end with the desktop.
type studio struct {
	session  session.Session
	display  *wayland.Client
	windows  observe.WindowSource
	pointer  *wayland.Pointer
	tree     *atspi.Client
	observer *observe.Observer
	hands    *act.Hands
	snapshot *observe.Snapshot
}

func openStudio(ctx context.Context, s session.Session) (*studio, error) {
	display, err := wayland.Connect(ctx, s)
	if err != nil {
		return nil, err
	}
	capturer, captureErr := display.Capturer()
	pointer, pointerErr := display.Pointer()
	keyboard, keyboardErr := display.Keyboard()
	windows, windowsErr := sway.Connect(ctx, s)
	tree, treeErr := atspi.Connect(ctx, s)
	if err := errors.Join(captureErr, pointerErr, keyboardErr, windowsErr, treeErr); err != nil {
		return nil, err
	}
	return &studio{
		session: s, display: display, windows: windows, pointer: pointer, tree: tree,
		observer: observe.NewObserver(observe.Sources{Capture: capturer, Windows: windows, Tree: tree}),
		hands:    act.NewHands(pointer, keyboard, func(context.Context) error { return nil }),
	}, tree.Enable(ctx)
}

func (s *studio) do(ctx context.Context, step string) error {
	switch step[0] {
	case '>':
		_, err := s.hands.Type(ctx, step[1:], func() error { return nil })
		return err
	case '?':
		return s.await(ctx, step[1:])
	case '@':
		at := s.find(step[1:])
		if at < 0 {
			return errors.New("the tree has no such element")
		}
		return s.click(ctx, s.snapshot.Elements[at].Spot)
	case '#':
		var at observe.Point
		if _, err := fmt.Sscanf(step, "#%d,%d", &at.X, &at.Y); err != nil {
			return err
		}
		return s.click(ctx, at)
	}
	chords, err := act.ParseKeys(step)
	if err != nil {
		return err
	}
	return s.hands.Press(ctx, chords)
}

func (s *studio) click(ctx context.Context, at observe.Point) error {
	return errors.Join(s.hands.MoveTo(ctx, at), s.hands.Click(ctx, "left", 1, nil), s.park(ctx))
}

// find returns the index of the first element of that name, or -1.
func (s *studio) find(name string) int {
	return slices.IndexFunc(s.snapshot.Elements, func(e observe.Element) bool { return e.Name == name })
}

// await waits for an element, as a page that is still loading may well be at rest.
func (s *studio) await(ctx context.Context, name string) error {
	for begun := time.Now(); s.find(name) < 0; {
		if time.Since(begun) > loading {
			return errors.New("the tree has no such element")
		}
		if err := s.after(ctx, ctx.Err); err != nil {
			return err
		}
	}
	return nil
}

// park moves the pointer to where it raises no tooltip.
func (s *studio) park(ctx context.Context) error {
	return s.hands.MoveTo(ctx, observe.Point{X: desktopWidth - 1, Y: desktopHeight - 1})
}

// command runs a command of sway's and waits for its effects.
func (s *studio) command(ctx context.Context, command string) error {
	return s.after(ctx, func() error {
		cmd := exec.CommandContext(ctx, "swaymsg", command)
		cmd.Env = s.session.Env
		return errors.Join(cmd.Run(), s.park(ctx)) // a new mode moves the pointer
	})
}

// after does something and waits until the desktop shows a tree and is at rest.
func (s *studio) after(ctx context.Context, action func() error) error {
	if err := action(); err != nil {
		return err
	}
	var last string
	begun := time.Now()
	for changed := begun; time.Since(begun) < patience; time.Sleep(poll) {
		snapshot, err := s.observer.Look(ctx, observe.Options{Recheck: observe.RectAt(0, 0, desktopWidth, desktopHeight)})
		if err != nil {
			return err
		}
		s.snapshot = snapshot
		now := fmt.Sprint(snapshot.Windows)
		for _, e := range snapshot.Elements {
			if e.Role.Control() {
				now += fmt.Sprint(e.Role, e.Bounds)
			}
		}
		failing := slices.ContainsFunc(snapshot.Degraded, func(d observe.Degradation) bool { return !d.Lasting })
		if now != last || failing || len(snapshot.Elements) < 5 {
			last, changed = now, time.Now()
		}
		if still := time.Since(changed); still > restless || still > quiet && len(s.observer.Damage(time.Now().Add(-2*poll))) == 0 {
			return nil
		}
	}
	return fmt.Errorf("the desktop did not settle; windows %v, degraded %v", s.snapshot.Windows, s.snapshot.Degraded)
}

func (s *studio) photograph(ctx context.Context, app App, shot *Shot, scale float64) error {
	if err := s.command(ctx, fmt.Sprintf("output * mode %.0fx%.0f scale %g", desktopWidth*scale, desktopHeight*scale, scale)); err != nil {
		return err
	}
	// After a change of mode, sway may draw the window off its place until it is resized.
	for tries := 0; showsBareDesktop(s.observer.Frames()[0].Pixels); tries++ {
		if tries == 3 {
			return errors.New("no window fills the desktop")
		}
		if err := errors.Join(s.command(ctx, "gaps inner all set 8"), s.command(ctx, "gaps inner all set 0")); err != nil {
			return err
		}
	}
	frame := s.record(shot)
	if app.server != nil {
		if err := app.server.amend(shot); err != nil {
			return err
		}
	}
	return shot.save(frame.Pixels)
}

// record fills shot with what the trees last said, and returns the picture that goes with it.
func (s *studio) record(shot *Shot) observe.Frame {
	frame := s.observer.Frames()[0]
	shot.Monitor, shot.Windows = frame.Monitor, s.snapshot.Windows
	for _, e := range s.snapshot.Elements {
		shot.Truth = append(shot.Truth, Fact{
			Role: e.Role, Name: e.Name, Value: e.Value, Aliases: e.Aliases, States: e.States, Bounds: e.Bounds, Label: e.Label, Window: e.Window,
		})
	}
	shot.markUndrawn(frame)
	return frame
}

// showsBareDesktop reports whether the top left corner has sway's own gray.
func showsBareDesktop(px *observe.Pixels) bool {
	for i := range 40 {
		if string(px.Row(i, i, i+1)[:3]) != "\x3f\x3f\x3f" {
			return false
		}
	}
	return true
}
