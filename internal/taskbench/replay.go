package taskbench

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
)

// darkTheme holds what to add to a desktop's settings files.
var darkTheme = map[string]string{
	"gtk-3.0/settings.ini": "gtk-application-prefer-dark-theme=true\n",
	"gtk-4.0/settings.ini": "gtk-application-prefer-dark-theme=true\n",
	"kdeglobals": "[Colors:Window]\nBackgroundNormal=42,46,50\nForegroundNormal=252,252,252\n" +
		"[Colors:View]\nBackgroundNormal=27,30,32\nForegroundNormal=252,252,252\n" +
		"[Colors:Button]\nBackgroundNormal=49,54,59\nForegroundNormal=252,252,252\n",
}

// A tape is a task as the history has it.
type tape struct {
	site    *site
	result  Result
	entries []taped
	// texts holds what was typed, which the history does not keep, by the name that it gives.
	texts map[string]string
}

type taped struct {
	number        int
	tool, line    string
	withoutEffect bool
}

var (
	entryLine = regexp.MustCompile(`(?m)^(\d+)\. .*`)
	textMark  = regexp.MustCompile(`\{\{(text_\d+)\}\}`)
)

// note reads the entry of the call that was just made.
func (t *tape) note(r *run, tool string, a args) {
	reply, err := r.call(r.ctx, "history", args{"limit": 1})
	line := entryLine.FindStringSubmatch(reply.Text)
	if err != nil || line == nil {
		r.failf("history: %v %s", err, reply.Text)
		return
	}
	number, _ := strconv.Atoi(line[1]) // the pattern admits only digits
	t.entries = append(t.entries, taped{number: number, tool: tool, line: line[0]})
	for _, name := range []string{"text", "value", "keys"} {
		if text, ok := a[name].(string); ok {
			t.texts["text_"+line[1]] = text
		}
	}
}

// dropLast has the replay skip a call that the application defeated.
func (t *tape) dropLast() { t.entries[len(t.entries)-1].withoutEffect = true }

// play replays the tape, and reshapes each window that it launches.
func (t *tape) play(r *run) {
	for rest := t.entries; len(rest) > 0; {
		n := 1 + slices.IndexFunc(rest, func(e taped) bool { return e.tool == "launch" })
		if n == 0 {
			n = len(rest)
		}
		t.replay(r, rest[:n])
		if rest[n-1].tool == "launch" && r.Failure == "" {
			// Some dialogs keep their size, which is no fault of the replay.
			for _, change := range []args{{"action": "restore"}, {"action": "resize", "width": 1130, "height": 660}, {"action": "move", "x": 31, "y": 47}} {
				if _, err := r.call(r.ctx, "window", change); err != nil {
					r.failf("%v", err)
				}
			}
		}
		rest = rest[n:]
	}
}

func (t *tape) replay(r *run, entries []taped) {
	var skip []int
	var values []string
	for _, e := range entries {
		if e.withoutEffect {
			skip = append(skip, e.number)
			continue
		}
		for _, mark := range textMark.FindAllStringSubmatch(e.line, -1) {
			if value := mark[1] + "=" + t.texts[mark[1]]; !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
	}
	r.do("replay", args{"from": entries[0].number, "to": entries[len(entries)-1].number, "skip": skip, "values": values})
}

// replayPass records the tasks on one desktop, and replays them through another server, on a dark one.
func replayPass(ctx context.Context, o Options, root string, tasks []Task, done func(Result)) error {
	tapes, texts := map[string]*tape{}, map[string]string{}
	for _, t := range tasks {
		tapes[t.Name] = &tape{site: newSite(), texts: texts}
		defer tapes[t.Name].site.Close()
	}
	err := eachTask(ctx, o, root, tasks, func(d *desktop, t Task) (err error) {
		tape := tapes[t.Name]
		tape.result, err = d.run(ctx, t, tape.site, tape)
		return err
	})
	if err != nil {
		return err
	}
	return eachTask(ctx, o, root, tasks, func(d *desktop, t Task) error {
		if t.Name == tasks[0].Name {
			if err := d.darken(); err != nil {
				return err
			}
		}
		tape := tapes[t.Name]
		if tape.result.Failure != "" {
			tape.result.Failure = "while recording: " + tape.result.Failure
			done(tape.result)
			return nil
		}
		if err := errors.Join(os.RemoveAll(d.folderOf(t)), os.RemoveAll(d.folderOf(t)+".profile")); err != nil {
			return err
		}
		t.script = tape.play
		tape.site.forget()
		result, err := d.run(ctx, t, tape.site, nil)
		if err == nil {
			done(result)
		}
		return err
	})
}

func (d *desktop) darken() (err error) {
	for name, more := range darkTheme {
		path := filepath.Join(d.config, name)
		text, readErr := os.ReadFile(path)
		err = errors.Join(err, readErr, os.WriteFile(path, append(text, more...), 0o600))
	}
	return err
}

func (s *site) forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pressed, s.fields, s.posts = nil, nil, nil
}
