package saccade

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"saccade/internal/fault"
	"saccade/internal/picture"
	"saccade/internal/record"
	"saccade/observe"
)

const (
	minFPS, usualFPS, maxFPS   = 0.1, 5, 30
	usualRecordMS, maxRecordMS = 60_000, 3_600_000
	maxStreamWait              = 30 * time.Second
	// streamIdle is how long a stream runs without being asked for a frame.
	streamIdle = 10 * time.Minute
)

// Filming says what a recording or a stream shows. The box stays where the
// area was at the start.
type Filming struct {
	Area
	FPS float64 `json:"fps,omitempty" jsonschema:"Looks a second, up to 30. Default 5"`
}

// A Recording is frames on disk, as they stand.
type Recording struct {
	// Manifest is the path of the JSON file that lists the frames beside it.
	Manifest   string `json:"manifest"`
	Frames     int    `json:"frames"`
	Bytes      int    `json:"bytes"`
	DurationMS int64  `json:"duration_ms"`
	// Ended is empty while it runs, and then stopped, duration, frame_limit,
	// size_limit or "failed: " and why.
	Ended string `json:"ended,omitempty"`
}

// films holds a client's latest recording and stream.
type films struct {
	sync.Mutex
	recording *record.Recording
	stream    *record.Stream
}

// StartRecording writes each change of the screen into the state folder, for
// durationMS (60,000 if 0) or up to 600 frames or 512 MiB.
func (c *Client) StartRecording(ctx context.Context, f Filming, durationMS int) (Recording, error) {
	return call(ctx, c.engine, func(ctx context.Context) (Recording, error) {
		if durationMS < 0 || durationMS > maxRecordMS {
			return Recording{}, fault.New(InvalidArgument, "give milliseconds, or leave it out", "duration_ms must be from 1 to %d", maxRecordMS)
		}
		c.films.Lock()
		defer c.films.Unlock()
		if r := c.films.recording; r != nil && r.Manifest().Ended == "" {
			return Recording{}, fault.New(InvalidArgument, "stop it first", "a recording is already running")
		}
		camera, first, every, err := c.camera(ctx, f)
		if err != nil {
			return Recording{}, err
		}
		root, duration := filepath.Join(c.engine.settings.State.Path(), "recordings"), milliseconds(cmp.Or(durationMS, usualRecordMS))
		r, err := record.Record(c.engine.life, root, first, camera, every, duration, record.RecordingLimits)
		if err != nil {
			return Recording{}, err
		}
		c.engine.calls.Go(func() { <-r.Done() }) // Close waits for the manifest
		c.films.recording = r
		return summary(r), nil
	})
}

// Recording says how the client's latest recording stands, after stopping it if asked to.
func (c *Client) Recording(ctx context.Context, stop bool) (Recording, error) {
	return call(ctx, c.engine, func(context.Context) (Recording, error) {
		c.films.Lock()
		defer c.films.Unlock()
		if c.films.recording == nil {
			return Recording{}, fault.New(NotFound, "start one", "there is no recording")
		}
		if stop {
			c.films.recording.Stop()
		}
		return summary(c.films.recording), nil
	})
}

func summary(r *record.Recording) Recording {
	m := r.Manifest()
	return Recording{Manifest: r.Path, Frames: len(m.Frames), Bytes: m.Bytes, DurationMS: m.DurationMS, Ended: m.Ended}
}

// A StreamFrame is one frame of a stream, and how the stream stands.
type StreamFrame struct {
	// Picture is nil, and Number 0, if nothing changed in time.
	Picture *Picture `json:"picture"`
	Number  int      `json:"number,omitempty"`
	// AgeMS is how long ago it was taken.
	AgeMS int64 `json:"age_ms"`
	// Oldest and Newest number the frames that are held.
	Oldest int `json:"oldest"`
	Newest int `json:"newest"`
	// Ended is empty while it runs, and then idle or "failed: " and why.
	Ended string `json:"ended,omitempty"`
}

// StartStream keeps the latest changes of the screen in memory, up to 1,800
// frames or 64 MiB, in place of any earlier stream. Its first frame is number 1.
func (c *Client) StartStream(ctx context.Context, f Filming) error {
	_, err := call(ctx, c.engine, func(ctx context.Context) (none struct{}, err error) {
		camera, first, every, err := c.camera(ctx, f)
		if err != nil {
			return none, err
		}
		s := record.Watch(c.engine.life, first, camera, every, streamIdle, record.StreamLimits)
		c.engine.calls.Go(func() { <-s.Done() })
		c.swapStream(s)
		return none, nil
	})
	return err
}

// StopStream ends the client's stream, if any, and drops its frames.
func (c *Client) StopStream() { c.swapStream(nil) }

func (c *Client) swapStream(s *record.Stream) {
	c.films.Lock()
	defer c.films.Unlock()
	if c.films.stream != nil {
		c.films.stream.Stop()
	}
	c.films.stream = s
}

// NextFrame returns the stream's first frame after the given number, waiting
// up to 30 s for one. A negative number asks for the newest.
func (c *Client) NextFrame(ctx context.Context, after int, wait time.Duration) (StreamFrame, error) {
	return call(ctx, c.engine, func(ctx context.Context) (StreamFrame, error) {
		c.films.Lock()
		stream := c.films.stream
		c.films.Unlock()
		if wait < 0 || wait > maxStreamWait {
			return StreamFrame{}, fault.New(InvalidArgument, "wait less, and ask again", "the wait must be from 0 to %d ms", maxStreamWait.Milliseconds())
		} else if stream == nil {
			return StreamFrame{}, fault.New(NotFound, "start one", "there is no stream")
		}
		poll, err := stream.Next(ctx, after, wait)
		frame := StreamFrame{Number: poll.Number, Oldest: poll.Oldest, Newest: poll.Newest, Ended: poll.Ended}
		if poll.Shot == nil {
			return frame, err
		}
		p, err := c.keep(poll.Shot.Encoded, placedPicture{area: poll.Shot.Area, monitors: poll.Shot.Monitors})
		frame.Picture, frame.AgeMS = &p, time.Since(poll.Shot.Taken).Milliseconds()
		return frame, err
	})
}

// camera returns what films the area, its first shot, and the time between looks.
func (c *Client) camera(ctx context.Context, f Filming) (camera record.Camera, first record.Shot, every time.Duration, err error) {
	fps := cmp.Or(f.FPS, usualFPS)
	if !(minFPS <= fps && fps <= maxFPS) {
		return nil, first, 0, fault.New(InvalidArgument, "leave it out for 5", "fps must be from %v to %v", minFPS, maxFPS)
	}
	p, err := c.place(ctx, f.Area, observe.Minimal)
	if err != nil {
		return nil, first, 0, err
	}
	native, _, err := c.resolution(&p)
	if err != nil {
		return nil, first, 0, err
	}
	limits := c.engine.pictureLimits()
	size := limits.Size(native.X, native.Y, 1)
	var last picture.Canvas
	var looked time.Time
	camera = func(ctx context.Context) (*record.Shot, error) {
		snap, err := c.engine.runner.Verifier.Look(ctx, observe.Options{Level: observe.Minimal})
		if err != nil {
			return nil, err
		}
		if !slices.Equal(snap.Screen.Monitors, p.snap.Screen.Monitors) {
			return nil, fault.New(Stale, "start again", "the monitors have changed")
		}
		damaged := slices.ContainsFunc(c.engine.runner.Observer.Damage(looked), func(d observe.Damage) bool { return d.Bounds.Overlaps(p.bounds) })
		if looked = snap.Taken; last.RGBA != nil && !damaged {
			return nil, nil
		}
		canvas := c.compose(p.bounds, size)
		if last.RGBA != nil && bytes.Equal(canvas.Pix, last.Pix) {
			return nil, nil
		}
		last = canvas
		encoded, err := limits.Encode(size, func(at image.Point) *image.RGBA {
			if at == size {
				return canvas.RGBA
			}
			return c.compose(p.bounds, at).RGBA
		})
		return &record.Shot{Encoded: encoded, Area: p.bounds, Monitors: snap.Screen.Monitors, Taken: snap.Taken}, err
	}
	shot, err := camera(ctx)
	if err != nil {
		return nil, first, 0, err
	}
	return camera, *shot, time.Duration(float64(time.Second) / fps), nil
}
