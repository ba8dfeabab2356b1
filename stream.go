package saccade

import (
	"context"
	"time"

	"saccade/internal/fault"
	"saccade/internal/record"
)

const (
	maxStreamWait = 30 * time.Second
	// streamIdle is how long a stream runs without being asked for a frame.
	streamIdle = 10 * time.Minute
)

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
