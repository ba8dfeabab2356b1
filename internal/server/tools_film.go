package server

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"saccade"
	"saccade/internal/fault"
	"saccade/observe"
)

const usualStreamWaitMS = 5000

func filmTools() []*tool {
	return []*tool{
		define(spec{
			name: "record", category: Inspect, risk: Acts, riskOf: map[string]Risk{"status": Reads},
			doc: "Record each change of the screen to files with a manifest, in the background: up to 600 frames or 512 MiB.",
		}, runRecord),
		define(spec{
			name: "stream", category: Inspect, risk: Reads,
			doc: "Keep the latest changes of the screen in memory, up to 1800 numbered frames, and fetch them one by one.",
		}, runStream),
	}
}

type recordIn struct {
	Action string `json:"action" enum:"start,status,stop"`
	saccade.Filming
	DurationMS int `json:"duration_ms,omitempty" jsonschema:"Default 60000"`
}

func runRecord(ctx context.Context, c *call, in recordIn) (_ reply, err error) {
	var r saccade.Recording
	switch in.Action {
	case "start":
		r, err = c.StartRecording(ctx, in.Filming, in.DurationMS)
	case "status", "stop":
		r, err = c.Recording(ctx, in.Action == "stop")
	default:
		err = noSuchAction(in.Action, "start, status or stop")
	}
	state := "recording"
	if r.Ended != "" {
		state = "ended (" + r.Ended + ")"
	}
	return reply{data: r, text: fmt.Sprintf("%s: %d frames, %d bytes, %d ms; manifest %s", state, r.Frames, r.Bytes, r.DurationMS, observe.Quote(r.Manifest))}, err
}

type streamIn struct {
	Action string `json:"action" enum:"start,next,stop"`
	saccade.Filming
	After  *int   `json:"after,omitempty" jsonschema:"next: the first frame after this number. Default the newest"`
	WaitMS *int32 `json:"wait_ms,omitempty" jsonschema:"next: how long to wait for one, up to 30000. Default 5000"`
}

func runStream(ctx context.Context, c *call, in streamIn) (reply, error) {
	switch in.Action {
	case "start":
		if err := c.StartStream(ctx, in.Filming); err != nil {
			return reply{}, err
		}
		return c.nextFrame(ctx, 0, 0)
	case "next":
		if in.After != nil && *in.After < 0 {
			return reply{}, fault.New(fault.InvalidArgument, "give 0 for the oldest frame", "after cannot be negative")
		}
		return c.nextFrame(ctx, *cmp.Or(in.After, new(-1)), time.Duration(*cmp.Or(in.WaitMS, new(int32(usualStreamWaitMS))))*time.Millisecond)
	case "stop":
		c.StopStream()
		return reply{text: "stream ended (stopped)", data: saccade.StreamFrame{Ended: "stopped"}}, nil
	}
	return reply{}, noSuchAction(in.Action, "start, next or stop")
}

func (c *call) nextFrame(ctx context.Context, after int, wait time.Duration) (reply, error) {
	frame, err := c.NextFrame(ctx, after, wait)
	r := reply{data: frame, text: fmt.Sprintf("no new frame; %d to %d are held\n", frame.Oldest, frame.Newest)}
	if p := frame.Picture; p != nil {
		r.text = fmt.Sprintf("frame %d, taken %d ms ago; %d to %d are held\n%s", frame.Number, frame.AgeMS, frame.Oldest, frame.Newest, pictureText(*p))
		r.images = []Image{{MediaType: p.MediaType, Data: p.Data}}
	}
	if frame.Ended != "" {
		r.text += "stream ended (" + frame.Ended + ")"
	}
	return r, err
}
