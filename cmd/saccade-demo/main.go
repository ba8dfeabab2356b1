// Command saccade-demo has a real text editor type and save a file, by name and
// through MCP, on a private desktop. It leaves an annotated screenshot.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"time"

	"saccade/internal/desktest/agent"
)

const (
	letter = "Typed by saccade, in any script:\nGrüße, Привет, Γειά σου.\n"
	// shownLines is how much of each result is printed.
	shownLines = 12
)

func main() {
	server := flag.String("server", filepath.Join("bin", "saccade"), "the saccade `program`")
	out := flag.String("out", "out", "the `folder` for the screenshot")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, *server, *out)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "saccade-demo:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, program, out string) (err error) {
	// A home of its own keeps the editor away from the user's files and settings.
	home, err := os.MkdirTemp("", "saccade-demo-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(home)) }()
	if program, err = filepath.Abs(program); err != nil {
		return err
	}
	server := exec.Command(program, "serve", "--desktop", "private", "--results", "text")
	server.Dir, server.Env, server.Stderr = home, append(os.Environ(), "SACCADE_DESKTOP__HOME="+home, "SACCADE_STATE__DIR="+filepath.Join(home, ".state")), os.Stderr
	client, err := agent.Connect(ctx, server, nil)
	if err != nil {
		return fmt.Errorf("start the server (make build writes it): %w", err)
	}
	defer func() { err = errors.Join(err, client.Close()) }()

	file := filepath.Join(home, "hello.txt")
	var last agent.Reply
	for _, s := range script(file) {
		if last, err = s.run(ctx, client); err != nil {
			return err
		}
	}
	if saved, err := os.ReadFile(file); err != nil {
		return err
	} else if string(saved) != letter {
		return fmt.Errorf("the editor saved %q, not %q", saved, letter)
	}
	fmt.Println("The saved file holds exactly what was typed.")
	return savePicture(last, out)
}

// A step is one tool call.
type step struct {
	tool string
	args agent.Args
}

func script(file string) []step {
	return []step{
		{"launch", agent.Args{"command": []string{"mousepad"}}},
		{"type", agent.Args{"target": "textbox[1]", "text": letter}},
		{"click", agent.Args{"target": "File"}},
		{"click", agent.Args{"target": "Save As", "expect": `appears dialog "Save As"`, "timeout_ms": agent.Patience}},
		{"type", agent.Args{"target": `textbox "Name"`, "text": file, "replace": true}},
		{"click", agent.Args{"target": `button "Save"`, "expect": `appears window "*hello.txt*"`, "timeout_ms": agent.Patience}},
		{"read_text", agent.Args{"target": "textbox[1]"}},
		{"screenshot", agent.Args{"draw": []string{"marks"}}},
	}
}

func (s step) run(ctx context.Context, client *agent.Client) (agent.Reply, error) {
	shown, err := json.Marshal(s.args)
	if err != nil {
		return agent.Reply{}, err
	}
	fmt.Printf("> %s %s\n", s.tool, shown)
	began := time.Now()
	reply, err := client.Call(ctx, s.tool, s.args)
	if err != nil {
		return reply, err
	}
	lines := strings.Split(reply.Text, "\n")
	if more := len(lines) - shownLines; more > 1 {
		lines = append(lines[:shownLines], fmt.Sprintf("... and %d more lines", more))
	}
	fmt.Printf("  %s\n  (%d ms)\n\n", strings.Join(lines, "\n  "), time.Since(began).Milliseconds())
	if reply.Failed {
		return reply, fmt.Errorf("%s failed; saccade doctor says what is missing", s.tool)
	}
	return reply, nil
}

func savePicture(reply agent.Reply, out string) error {
	if len(reply.Images) == 0 {
		return errors.New("the screenshot holds no picture")
	}
	path := filepath.Join(out, "demo."+strings.TrimPrefix(reply.Images[0].MIMEType, "image/"))
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(path, reply.Images[0].Data, 0o644); err != nil {
		return err
	}
	fmt.Println("The screenshot is in", path)
	return nil
}
