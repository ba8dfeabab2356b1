package taskbench

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"saccade/internal/desktest/agent"
)

const (
	// patienceMS is each call's timeout_ms, and launchMS a launch's.
	patienceMS = 15000
	launchMS   = 60000
	// grace is how long a file or the web server may trail the screen.
	grace = 10 * time.Second
)

type args = agent.Args

// A Result is what one run of a task came to.
type Result struct {
	Task string
	// Failure is empty after a success.
	Failure string
	// WrongClicks and FalseConfirmed hold the evidence of each.
	WrongClicks, FalseConfirmed []string
	Calls                       int
	// Characters counts the calls' names, arguments and results.
	Characters int
	Elapsed    time.Duration
	// Lengths, in characters, of observations, of results that list a new window, and of other results.
	Observations, Openings, Actions []int
}

// A run is a task under way. After its first failure it makes no more calls.
type run struct {
	Result
	*desktop
	ctx context.Context
	// dir is the task's own folder.
	dir  string
	site *site
	// tape, if set, notes each call's entry in the history.
	tape *tape
	// last is the latest call, and its reply.
	last  string
	reply agent.Reply
	// confirmed tells whether any action but a launch was confirmed.
	confirmed bool
}

var (
	opensWindow = regexp.MustCompile(`(?m)^\+ w\d+ `)
	quoted      = regexp.MustCompile(`"(\\.|[^"\\])*"`)
	shortcut    = regexp.MustCompile(`@|^sleep\b|\b[ew]\d+\b`)
)

// byNameOnly refuses a point, an id or a sleep among a call's arguments.
func byNameOnly(a args) error {
	for _, key := range []string{"target", "from", "to", "until", "window", "expect"} {
		if text, _ := a[key].(string); shortcut.MatchString(quoted.ReplaceAllString(text, "")) {
			return fmt.Errorf("%s %q is not by name", key, text)
		}
	}
	return nil
}

func (r *run) failf(format string, values ...any) {
	if r.Failure == "" {
		r.Failure = fmt.Sprintf(format, values...)
	}
}

// send makes a call and measures it. It reports whether there is a reply.
func (r *run) send(tool string, a args) bool {
	if err := byNameOnly(a); err != nil {
		r.failf("%v", err)
	}
	if r.Failure != "" {
		return false
	}
	if a["expect"] == "" {
		delete(a, "expect")
	}
	if a["target"] == "" {
		delete(a, "target")
	}
	shown, _ := json.Marshal(a) // strings, numbers and lists of them
	r.last = tool + " " + string(shown)
	if _, set := a["timeout_ms"]; !set && tool != "replay" {
		a["timeout_ms"] = patienceMS
	}
	var err error
	if r.reply, err = r.call(r.ctx, tool, a); err != nil {
		r.failf("%v", err)
		return false
	}
	if r.tape != nil {
		r.tape.note(r, tool, a)
	}
	length := utf8.RuneCountInString(r.reply.Text)
	r.Calls++
	r.Characters += utf8.RuneCountInString(r.last) + length
	if opensWindow.MatchString(r.reply.Text) {
		r.Openings = append(r.Openings, length)
	} else {
		r.Actions = append(r.Actions, length)
	}
	return true
}

// do makes a call that should work.
func (r *run) do(tool string, a args) {
	if !r.send(tool, a) {
		return
	}
	outcome := r.reply.Outcome()
	r.confirmed = r.confirmed || outcome == "confirmed" && tool != "launch"
	if !r.reply.Failed && outcome != "mismatch" {
		return
	}
	r.failf("%s: %s", r.last, r.reply.Text)
	aims := tool == "click" || tool == "drag" || tool == "invoke"
	if aims && strings.Contains(r.reply.Text, "\ninput was sent") || outcome == "mismatch" && (aims || tool == "replay") {
		r.WrongClicks = append(r.WrongClicks, r.last+" did not have its effect")
	}
}

// trap makes a call that the application is known to defeat.
func (r *run) trap(tool string, a args) {
	switch {
	case !r.send(tool, a):
	case r.reply.Failed:
		r.failf("%s: %s", r.last, r.reply.Text)
	case r.reply.Outcome() == "confirmed":
		r.FalseConfirmed = append(r.FalseConfirmed, r.last+" cannot have worked")
	case r.tape != nil:
		r.tape.dropLast()
	}
}

// witness holds the last call, if it was confirmed, against a fact outside the GUI.
func (r *run) witness(fact check) {
	if r.Failure != "" || r.reply.Outcome() != "confirmed" {
		return
	}
	if err := r.await(fact); err != nil {
		r.FalseConfirmed = append(r.FalseConfirmed, fmt.Sprintf("%s, but %v", r.last, err))
		r.failf("%v", err)
	}
}

func (r *run) await(fact check) error {
	for deadline := time.Now().Add(grace); ; time.Sleep(20 * time.Millisecond) {
		if err := fact(r); err == nil || time.Now().After(deadline) || r.ctx.Err() != nil {
			return err
		}
	}
}

// launch starts a program, and measures an observation of it, which is not counted as a call.
func (r *run) launch(expect string, command ...string) {
	if r.do("launch", args{"command": command, "expect": expect, "timeout_ms": launchMS}); r.Failure != "" {
		return
	}
	seen, err := r.client.Call(r.ctx, "observe", args{})
	if err != nil || seen.Failed {
		r.failf("observe: %v %s", err, seen.Text)
		return
	}
	r.Observations = append(r.Observations, utf8.RuneCountInString(seen.Text))
}

func (r *run) click(target, expect string) { r.do("click", args{"target": target, "expect": expect}) }

func (r *run) press(keys, expect string) { r.do("press", args{"keys": keys, "expect": expect}) }

func (r *run) menu(path, expect string) { r.do("invoke", args{"target": path, "expect": expect}) }

func (r *run) set(target, value string) { r.do("invoke", args{"target": target, "value": value}) }

// fill replaces a field's content.
func (r *run) fill(target, text string) {
	r.do("type", args{"target": target, "text": text, "replace": true})
}

// enter is fill and Return.
func (r *run) enter(target, text, expect string) {
	r.do("type", args{"target": target, "text": text, "replace": true, "submit": true, "expect": expect})
}

// either picks what an agent would write, given an observation with a tree or one from pixels.
func (r *run) either(withTree, fromPixels string) string {
	if r.noTree {
		return fromPixels
	}
	return withTree
}

// reveal scrolls to a target where no tree can. over is what to scroll, or empty for the window.
func (r *run) reveal(target, over string) {
	if r.noTree {
		r.do("scroll", args{"direction": "down", "until": target, "target": over})
	}
}

func (r *run) path(name string) string { return filepath.Join(r.dir, name) }

// judge settles the result once the script has ended.
func (r *run) judge(t Task) {
	if r.Failure == "" {
		if err := r.await(t.outcome); err != nil {
			r.failf("%v", err)
			// Which call was at fault is unknown, so it counts against both.
			evidence := fmt.Sprintf("no call reported trouble, but %v", err)
			r.WrongClicks = append(r.WrongClicks, evidence)
			if r.confirmed {
				r.FalseConfirmed = append(r.FalseConfirmed, evidence)
			}
		}
	}
	r.WrongClicks = append(r.WrongClicks, r.site.strayPresses(t.presses)...)
	stray, err := strayChanges(r.dir, t)
	if err != nil {
		r.failf("%v", err)
	}
	r.WrongClicks = append(r.WrongClicks, stray...)
	for _, evidence := range append(r.WrongClicks, r.FalseConfirmed...) {
		r.failf("%s", evidence)
	}
}
