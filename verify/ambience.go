package verify

import (
	"maps"
	"slices"
	"time"

	"saccade/observe"
)

const (
	// tick is the longest period, with a margin, of the things that change by
	// themselves and must not pass for an effect: a clock with seconds.
	tick     = 1200 * time.Millisecond
	maxSpots = 256
)

// A spot is a place that changed while no action was under way.
type spot struct {
	box   observe.Rect
	times int
	last  time.Time
}

// ambience learns, from the looks between actions, what moves by itself.
type ambience struct {
	spots []spot
	// read is the capture up to which damage has been taken in.
	read time.Time
	// calm is when the last action ended. It is zero during one.
	calm time.Time
	// watched holds, by window id, when it was first seen, and rested how long
	// it has been seen in one stretch without input.
	watched map[string]time.Time
	rested  map[string]time.Duration
}

func newAmbience() ambience {
	return ambience{calm: time.Now(), watched: map[string]time.Time{}, rested: map[string]time.Duration{}}
}

func (a *ambience) takeIn(snap *observe.Snapshot, damage []observe.Damage) {
	open := map[string]bool{"": true}
	for _, w := range snap.Windows {
		open[w.ID] = true
	}
	if snap.Level != observe.Minimal { // which lists no popups
		maps.DeleteFunc(a.watched, func(id string, _ time.Time) bool { return !open[id] })
		maps.DeleteFunc(a.rested, func(id string, _ time.Duration) bool { return !open[id] })
	}
	for id := range open {
		if a.watched[id].IsZero() {
			a.watched[id] = snap.Taken
		}
		if !a.calm.IsZero() {
			a.rested[id] = max(a.rested[id], min(snap.Taken.Sub(a.calm), snap.Taken.Sub(a.watched[id])))
		}
	}

	for _, d := range damage {
		if d.To.After(a.read) {
			a.note(d, !a.calm.IsZero() && !d.From.Before(a.calm))
		}
	}
	if snap.Taken.After(a.read) {
		a.read = snap.Taken
	}
	a.spots = slices.DeleteFunc(a.spots, func(s spot) bool { return a.read.Sub(s.last) > tick })
}

// note keeps alive the spots that d falls on, and counts it if nothing caused it.
func (a *ambience) note(d observe.Damage, uncaused bool) {
	if isSliver(d.Bounds) {
		return
	}
	for i := range a.spots {
		s := &a.spots[i]
		if similarSize := s.box.Area() <= 8*d.Bounds.Area() && d.Bounds.Area() <= 8*s.box.Area(); (!similarSize || !s.box.Overlaps(d.Bounds)) && !sameTrack(s.box, d.Bounds) {
			continue
		}
		if uncaused && d.To.After(s.last) {
			s.times++
			s.box = s.box.Union(d.Bounds)
		}
		s.last = d.To
		return
	}
	if uncaused && len(a.spots) < maxSpots {
		a.spots = append(a.spots, spot{box: d.Bounds, times: 1, last: d.To})
	}
}

// restlessness returns how often something at box has changed by itself lately.
func restlessness(spots []spot, box observe.Rect) int {
	times := 0
	for _, s := range spots {
		if coincide(s.box, box) {
			times = max(times, s.times)
		}
	}
	return times
}

// coincide reports whether either box lies mostly in the other, or both lie on one track.
func coincide(a, b observe.Rect) bool { return max(a.Share(b), b.Share(a)) >= 0.5 || sameTrack(a, b) }

// sameTrack reports whether two boxes could be the block that travels along a progress bar.
func sameTrack(a, b observe.Rect) bool {
	return a.Top == b.Top && a.Bottom == b.Bottom && a.Height() <= 2*ringWidth && a.Union(b).Width() <= 2*controlWidth
}
