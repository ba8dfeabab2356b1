// Package grim captures the screen by running grim, for a compositor whose
// protocols it speaks and saccade does not.
package grim

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"os/exec"
	"strings"
	"time"

	"saccade/internal/fault"
	"saccade/internal/platform/session"
	"saccade/observe"
)

// patience bounds one run, which an output that is asleep may never answer.
const patience = 10 * time.Second

// A Capturer implements observe.Capturer.
type Capturer struct {
	// program is looked up once, so that no later file on the PATH takes its place.
	program  string
	session  session.Session
	monitors func(context.Context) ([]observe.Monitor, error)
}

// Open returns a Capturer if grim can capture the session's screen.
func Open(ctx context.Context, s session.Session, monitors func(context.Context) ([]observe.Monitor, error)) (*Capturer, error) {
	program, err := exec.LookPath("grim")
	if err != nil {
		return nil, fault.New(fault.Unavailable, "install grim", "%w", err)
	}
	c := &Capturer{program, s, monitors}
	_, err = c.Capture(ctx)
	return c, err
}

// Capture implements observe.Capturer. It fails only if every monitor does.
func (c *Capturer) Capture(ctx context.Context) ([]observe.Frame, error) {
	monitors, err := c.monitors(ctx)
	if err != nil {
		return nil, err
	}
	frames, failures := make([]observe.Frame, len(monitors)), 0
	for i, m := range monitors {
		frames[i].Monitor = m
		if frames[i].Pixels, err = c.run(ctx, m); err != nil {
			if failures++; failures == len(monitors) {
				return nil, err
			}
		}
	}
	return frames, nil
}

func (c *Capturer) run(ctx context.Context, m observe.Monitor) (*observe.Pixels, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var complaint strings.Builder
	cmd := exec.CommandContext(ctx, c.program, "-t", "png", "-l", "0", "-s", fmt.Sprint(m.Scale), "-o", m.Name, "-")
	cmd.Env, cmd.Stderr = c.session.Env, &complaint
	file, err := cmd.Output()
	if err != nil {
		return nil, fault.New(fault.Unavailable, "check that `grim shot.png` works on this desktop",
			"grim cannot capture the screen: %w: %.200q", err, strings.TrimSpace(complaint.String()))
	}
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fault.New(fault.Unavailable, "update grim", "grim wrote no picture: %w", err)
	}
	return observe.PixelsOf(img), nil
}
