package trace

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"saccade/internal/guard"
	"saccade/internal/picture"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

// After this many steps or bytes the next call begins a new trace, so that a browser can show each.
const maxSteps, maxBytes = 1000, 50 << 20

// A Sight is the desktop at one moment. The zero value is none.
type Sight struct {
	Snapshot *observe.Snapshot
	Frames   []observe.Frame
}

// A Draft is a step as it happened, with nothing taken out yet.
type Draft struct {
	// Step holds what the other fields do not tell.
	Step
	// Typed is the text that the step entered or copied, which is never stored.
	Typed         string
	Match         locate.Match
	Result        *verify.Result
	Before, After Sight
	Redactor      *guard.Redactor
}

// A Recorder writes the steps of one client, one at a time.
type Recorder struct {
	Store Store
	// Older traces are removed to keep the Store within KeepDays and KeepBytes.
	KeepDays  int
	KeepBytes int64

	veil veil
	// folder is that of the trace under way, which has so many steps and bytes.
	folder       string
	steps, bytes int64
	// amidCall is set between the steps of a call, which stay in one trace.
	amidCall bool
}

// Record stores a step. A call comes after its steps.
func (r *Recorder) Record(d Draft) error {
	var pruneErr error
	if room := min(maxBytes, r.KeepBytes/4); r.folder == "" || !r.amidCall && (r.steps >= maxSteps || r.bytes >= room) {
		pruneErr = r.Store.prune(time.Now().AddDate(0, 0, -r.KeepDays), r.KeepBytes-room)
		name := d.Began.UTC().Format("20060102-150405-") + strings.ToLower(rand.Text()[:4])
		r.folder, r.steps, r.bytes = filepath.Join(string(r.Store), name), 0, 0
	}
	r.amidCall = d.Parent != ""
	r.veil.learn(d)
	step := r.veil.describe(d)
	// A person, or another server, may have removed it.
	if err := os.MkdirAll(r.folder, 0o700); err != nil {
		return err
	}
	var beforeErr, afterErr error
	step.Before, beforeErr = r.keep(d.Before, d.Redactor)
	step.After, afterErr = r.keep(d.After, d.Redactor)
	return errors.Join(pruneErr, beforeErr, afterErr, r.append(step))
}

func (r *Recorder) append(step Step) error {
	step.Version = Version
	line, err := json.Marshal(step)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(filepath.Join(r.folder, stepsName), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	// The first line break ends a line that a full disk cut short.
	n, err := fmt.Fprintf(file, "\n%s\n", line)
	r.steps, r.bytes = r.steps+1, r.bytes+int64(n)
	return errors.Join(err, file.Close())
}

// keep stores a picture under its hash, so that a screen that stays the same is stored once.
func (r *Recorder) keep(s Sight, redactor *guard.Redactor) (*Picture, error) {
	// Without elements there is no telling what to paint over.
	if s.Snapshot == nil || s.Snapshot.Level == observe.Minimal {
		return nil, nil
	}
	var area observe.Rect
	for _, f := range s.Frames {
		area = area.Union(f.Monitor.Bounds)
	}
	if area.Empty() {
		return nil, nil
	}
	for _, box := range r.veil.boxes(s.Snapshot, redactor) {
		paintOver(s.Frames, box)
	}
	limits := picture.Limits{MaxSide: 3840, MaxPixels: 1920 * 1200}
	encoded, err := limits.Encode(limits.Size(area.Width(), area.Height(), 1), func(size image.Point) *image.RGBA {
		return picture.Compose(s.Frames, area, size).RGBA
	})
	if err != nil {
		return nil, err
	}
	hash := sha256.Sum256(encoded.Data)
	p := &Picture{File: fmt.Sprintf("%x.%s", hash[:12], strings.TrimPrefix(encoded.MediaType, "image/")), Area: area}
	if _, err := os.Stat(filepath.Join(r.folder, p.File)); err == nil {
		return p, nil
	}
	if err := atomic.WriteFile(filepath.Join(r.folder, p.File), bytes.NewReader(encoded.Data)); err != nil {
		return nil, err
	}
	r.bytes += int64(len(encoded.Data))
	return p, nil
}

func paintOver(frames []observe.Frame, box observe.Rect) {
	for _, f := range frames {
		if p := f.Pixels; p != nil {
			// This purple is the same in either order of the channels.
			pixels := &image.RGBA{Pix: p.Pix, Stride: p.Stride, Rect: p.Bounds()}
			draw.Draw(pixels, f.ToPixels(box), image.NewUniform(color.RGBA{R: 0x80, G: 0x60, B: 0x80, A: 0xff}), image.Point{}, draw.Src)
		}
	}
}
