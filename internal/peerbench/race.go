//go:build linux

package peerbench

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// errNotOffered means that a server has no way to do the work.
var errNotOffered = errors.New("not offered")

const idleTime = 10 * time.Second

// race times each yardstick, and each piece of work on each contestant, once a
// round. Taking turns spreads any other load evenly.
func race(ctx context.Context, on *stage, contestants []*contestant, rounds int) (*heat, error) {
	s, err := newScene(ctx, on)
	if err != nil {
		return nil, err
	}
	h := &heat{series: map[entry]series{}, footprints: map[string]footprint{}}
	var servers []*server
	for _, c := range contestants {
		started, err := s.start(ctx, c)
		if err != nil {
			return nil, err
		}
		// This also builds what a server keeps on disk.
		for _, r := range []request{c.load, c.observe(s.form)} {
			if _, err := started.must(ctx, r); err != nil {
				return nil, err
			}
		}
		servers, h.names = append(servers, started), append(h.names, c.name)
	}
	yardsticks := map[work]func(context.Context) (sample, error){
		usual: s.usualMethod, fairer: s.fairerMethod, capture: s.oneCapture, response: s.oneResponse,
	}
	tasks := map[work]func(context.Context, *server) (sample, error){
		unchanged: s.observeUnchanged, relabelled: s.observeChanged, relabelledPixels: s.observeChangedPixels,
		firstTree: s.observeNewWindow, firstPixels: s.observeFirstPixels, click: s.click, typing: s.typeText,
		typingUnchecked: s.typeUnchecked, settingUnchecked: s.setTextUnchecked,
		listing: s.listWindows, screenshot: s.screenshot, startUp: s.startUp,
	}

	note := func(e entry, got sample, err error) error {
		if err == nil {
			h.series[e] = append(h.series[e], got)
		} else if !errors.Is(err, errNotOffered) {
			return fmt.Errorf("%s: %w", e.work, err)
		}
		return nil
	}
	for round := range rounds {
		for _, w := range yardstickOrder {
			got, err := yardsticks[w](ctx)
			if err := note(entry{work: w}, got, err); err != nil {
				return nil, err
			}
		}
		for _, w := range taskOrder {
			for turn := range servers {
				on := servers[(turn+round)%len(servers)]
				got, err := tasks[w](ctx, on)
				if err := note(entry{w, on.name}, got, err); err != nil {
					return nil, err
				}
			}
		}
		fmt.Fprintf(s.Progress, "%s: round %d of %d\n", s.desktop.Display(), round+1, rounds)
	}
	return h, s.weigh(ctx, servers, h)
}

// weigh takes each server's memory after an observation, and its CPU time while all are left alone.
func (s *scene) weigh(ctx context.Context, servers []*server, h *heat) error {
	resident, cpu := make([]uint64, len(servers)), make([]time.Duration, len(servers))
	for i, on := range servers {
		_, err := on.must(ctx, on.observe(s.form))
		if err != nil {
			return err
		}
		if resident[i], cpu[i], err = on.usage(ctx); err != nil {
			return err
		}
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(idleTime):
	}
	for i, on := range servers {
		_, later, err := on.usage(ctx)
		if err != nil {
			return err
		}
		h.footprints[on.name] = footprint{residentMB: float64(resident[i]) / (1 << 20), idlePercent: 100 * float64(later-cpu[i]) / float64(idleTime)}
	}
	return nil
}
