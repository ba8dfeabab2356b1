package saccade

import (
	"cmp"
	"context"
	"path/filepath"

	"saccade/internal/fault"
	"saccade/internal/record"
)

const usualRecordMS, maxRecordMS = 60_000, 3_600_000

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
