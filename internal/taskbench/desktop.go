package taskbench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"saccade/internal/desktest/agent"
)

// Options say how tasks are run.
type Options struct {
	// Binary is the saccade command, and Display "sway" or "x11".
	Binary, Display string
	// Transcript gets every call and its result.
	Transcript io.Writer
	// Replay judges each task's replay in place of the task.
	Replay bool
	// NoTree leaves the server without accessibility trees.
	NoTree bool
}

// gsettings is where, below the desktop's settings folder, GTK applications keep theirs.
const gsettings = "glib-2.0/settings/keyfile"

// A desktop is a server with a private desktop, which one pass over the tasks shares.
type desktop struct {
	client     *agent.Client
	transcript io.Writer
	home       string
	noTree     bool
	// config is the desktop's XDG_CONFIG_HOME, and pristine its first gsettings.
	config   string
	pristine []byte
}

// Pass runs each task once, on a new desktop, and hands over each result.
func Pass(ctx context.Context, o Options, tasks []Task, done func(Result)) (err error) {
	// A desktop's folder needs a short path.
	root, err := os.MkdirTemp("/tmp", "tasks-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(root)) }()
	if err := os.Mkdir(filepath.Join(root, "home"), 0o700); err != nil {
		return err
	}
	if o.Replay {
		return replayPass(ctx, o, root, tasks, done)
	}
	return eachTask(ctx, o, root, tasks, func(d *desktop, t Task) error {
		site := newSite()
		defer site.Close()
		result, err := d.run(ctx, t, site, nil)
		if err == nil {
			done(result)
		}
		return err
	})
}

// eachTask starts a server and its desktop, which it clears after each task.
func eachTask(ctx context.Context, o Options, root string, tasks []Task, do func(*desktop, Task) error) (err error) {
	d := &desktop{transcript: o.Transcript, noTree: o.NoTree, home: filepath.Join(root, "home")}
	server := exec.Command(o.Binary, "serve", "--desktop", "private", "--results", "text", "--allow-destructive")
	server.Dir, server.Stderr = d.home, os.Stderr
	server.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME"), "XDG_DATA_HOME=" + os.Getenv("XDG_DATA_HOME"), "LANG=C.UTF-8",
		"TMPDIR=" + root, "XDG_CONFIG_HOME=" + root, "XDG_STATE_HOME=" + root,
		"SACCADE_DESKTOP__DISPLAY=" + o.Display, "SACCADE_DESKTOP__HOME=" + d.home,
	}
	if o.NoTree {
		server.Env = append(server.Env, "SACCADE_BACKENDS__TREE=none")
	}
	if o.Replay {
		server.Args = append(server.Args, "--category", "all")
	}
	if d.client, err = agent.Connect(ctx, server, nil); err != nil {
		return fmt.Errorf("starting %s: %w", o.Binary, err)
	}
	defer d.client.Close()
	if err := d.findConfig(ctx, root); err != nil {
		return err
	}
	for _, t := range tasks {
		if err := do(d, t); err != nil {
			return fmt.Errorf("%s: %w", t.Name, err)
		}
		if err := d.clear(ctx); err != nil {
			return fmt.Errorf("after %s: %w", t.Name, err)
		}
	}
	return nil
}

func (d *desktop) findConfig(ctx context.Context, root string) error {
	reply, err := d.client.Call(ctx, "windows", args{})
	if err != nil {
		return err
	}
	found, _ := filepath.Glob(filepath.Join(root, "*", "config")) // the pattern is well formed
	if reply.Failed || len(found) != 1 {
		return fmt.Errorf("no private desktop started: %s", reply.Text)
	}
	d.config = found[0]
	d.pristine, err = os.ReadFile(filepath.Join(d.config, gsettings))
	return err
}

func (d *desktop) call(ctx context.Context, tool string, a args) (agent.Reply, error) {
	begun := time.Now()
	reply, err := d.client.Call(ctx, tool, a)
	shown, _ := json.Marshal(a) // the call has encoded it already
	fmt.Fprintf(d.transcript, ">>> %s %s (%d ms)\n%s\n", tool, shown, time.Since(begun).Milliseconds(), reply.Text)
	return reply, err
}

func (d *desktop) folderOf(t Task) string {
	return filepath.Join(d.home, strings.ReplaceAll(t.Name, "/", "-"))
}

func (d *desktop) run(ctx context.Context, t Task, site *site, tape *tape) (Result, error) {
	r := &run{Result: Result{Task: t.Name}, desktop: d, ctx: ctx, dir: d.folderOf(t), site: site, tape: tape}
	if err := seed(r.dir, t.files); err != nil {
		return Result{}, err
	}
	begun := time.Now()
	t.script(r)
	r.Elapsed = time.Since(begun)
	r.judge(t)
	if r.Failure != "" {
		if _, err := d.call(ctx, "observe", args{}); err != nil { // for the transcript
			return Result{}, err
		}
	}
	return r.Result, ctx.Err()
}

var listedWindow = regexp.MustCompile(`(?m)^(w\d+) (window|dialog)`)

// clear ends every application, and makes them forget that they were killed.
func (d *desktop) clear(ctx context.Context) error {
	const mostWindows = 20
	for range mostWindows {
		reply, err := d.client.Call(ctx, "windows", args{})
		if err != nil || reply.Failed {
			return errors.Join(err, errors.New(reply.Text))
		}
		window := listedWindow.FindStringSubmatch(reply.Text)
		if window == nil {
			return os.WriteFile(filepath.Join(d.config, gsettings), d.pristine, 0o600)
		}
		if _, err := d.client.Call(ctx, "window", args{"action": "kill", "window": window[1]}); err != nil {
			return err
		}
	}
	return errors.New("a window will not close")
}
