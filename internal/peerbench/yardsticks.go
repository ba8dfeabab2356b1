//go:build linux

package peerbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"saccade/internal/desktest"
	"saccade/internal/platform/wayland"
	"saccade/internal/platform/x11"
	"saccade/observe"
)

// usualMethod is B.
func (s *scene) usualMethod(ctx context.Context) (sample, error) {
	return s.captureAndRead(ctx, observe.RectAt(0, 0, screenWidth, screenHeight))
}

// fairerMethod is B on one window. The scene is light, so nothing needs inverting.
func (s *scene) fairerMethod(ctx context.Context) (sample, error) {
	w, open, err := s.find(ctx, s.treeless.id)
	if !open {
		return sample{}, cmp.Or(err, errors.New("the form without a tree has gone"))
	}
	return s.captureAndRead(ctx, w.Bounds)
}

// captureAndRead runs a capture program, and then Tesseract at twice the size.
// The picture is not compressed, which favours the method.
func (s *scene) captureAndRead(ctx context.Context, area observe.Rect) (sample, error) {
	picture := filepath.Join(s.dir, "screen.ppm")
	capture := []string{"grim", "-g", fmt.Sprintf("%d,%d %dx%d", area.Left, area.Top, area.Width(), area.Height()), "-s", "2", "-t", "ppm", picture}
	if s.desktop.Display() == desktest.X11 {
		crop := fmt.Sprintf("%dx%d+%d+%d", area.Width(), area.Height(), area.Left, area.Top)
		capture = []string{"import", "-silent", "-window", "root", "-crop", crop, "-depth", "8", "-filter", "triangle", "-resize", "200%", picture}
	}
	began := time.Now()
	for _, argv := range [][]string{capture, {"tesseract", picture, "stdout", "--psm", "11", "tsv"}} {
		cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
		cmd.Env = s.desktop.Session().With("OMP_THREAD_LIMIT=1").Env
		if out, err := cmd.CombinedOutput(); err != nil {
			return sample{}, fmt.Errorf("%s: %w: %s", argv[0], err, out)
		}
	}
	return sample{took: time.Since(began)}, os.Remove(picture)
}

func (s *scene) connectCapturer(ctx context.Context) (capturer observe.Capturer, connection io.Closer, err error) {
	if s.desktop.Display() == desktest.X11 {
		client, err := x11.Connect(ctx, s.desktop.Session())
		if err != nil {
			return nil, nil, err
		}
		capturer, err = client.Capturer()
		return capturer, client, err
	}
	client, err := wayland.Connect(ctx, s.desktop.Session())
	if err != nil {
		return nil, nil, err
	}
	capturer, err = client.Capturer()
	return capturer, client, err
}

// oneCapture is of the whole screen, in process, on a new connection.
func (s *scene) oneCapture(ctx context.Context) (sample, error) {
	capturer, connection, err := s.connectCapturer(ctx)
	if err != nil {
		return sample{}, err
	}
	defer connection.Close()
	began := time.Now()
	_, err = capturer.Capture(ctx)
	return sample{took: time.Since(began)}, err
}

// oneResponse is from telling the form to change its label until a capture shows that.
func (s *scene) oneResponse(ctx context.Context) (sample, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	capturer, connection, err := s.connectCapturer(ctx)
	if err != nil {
		return sample{}, err
	}
	defer connection.Close()
	frames, err := capturer.Capture(ctx)
	if err != nil {
		return sample{}, err
	}
	before := frames[0].CopyInto(observe.Frame{}).Pixels
	whole := image.Rect(0, 0, screenWidth, screenHeight)

	done := make(chan error, 1)
	began := time.Now()
	go func() {
		_, err := s.form.log.Do(ctx, "increment")
		done <- err
	}()
	for ; ; time.Sleep(200 * time.Microsecond) {
		if frames, err = capturer.Capture(ctx); err != nil {
			return sample{}, err
		}
		if took := time.Since(began); !frames[0].Unchanged && len(observe.Differences(before, frames[0].Pixels, whole)) > 0 {
			return sample{took: took}, <-done
		}
	}
}
