package atspi

import (
	"slices"
	"time"

	"saccade/observe"
)

// Chromium sends a page's boxes to its tree twice a second at most, later when
// it is busy, and with no event.
const (
	// pageLag is how long a part of a page is read again after its pixels changed.
	pageLag = 600 * time.Millisecond
	// pageWatch is how long its box alone is checked, also after it was seen to move.
	pageWatch = 5 * time.Second
)

// repainted notes that the tree may trail the pixels of o.
func (o *object) repainted() {
	o.lagsUntil = time.Now().Add(pageLag)
	o.watch()
}

func (o *object) watch() { o.watchedUntil = time.Now().Add(pageWatch) }

// watchOutliers watches what lies outside its parent in a page that was
// repainted. It may have slid into view, far from any pixels of its own.
func (o *object) watchOutliers() {
	o.each(func(d *object) {
		if d.layout.webScale != 0 {
			for _, outlier := range d.sentinels() {
				outlier.watch()
			}
		}
	})
}

// doubtLagging checks the parts of a page that may trail their pixels on each
// call, up to and including the first after they must have caught up.
func (a *app) doubtLagging(q *inquiry) {
	if a.toolkit != toolkitChromium {
		return
	}
	now := time.Now()
	due := func(until *time.Time) bool {
		set := !until.IsZero()
		if now.After(*until) {
			*until = time.Time{}
		}
		return set
	}
	doubt := func(o *object) {
		o.stale = true
		o.doubtAncestors(a.pass)
	}
	var watched []*object
	for _, t := range a.tops {
		t.each(func(o *object) {
			if due(&o.lagsUntil) {
				doubt(o)
			}
			if due(&o.watchedUntil) && !o.stale && !o.box.Empty() {
				watched = append(watched, o)
			}
		})
	}
	for batch := range slices.Chunk(watched, inFlight) {
		boxes := make([]func() observe.Rect, len(batch))
		for i, o := range batch {
			boxes[i] = q.askBox(o.path)
		}
		for i, o := range batch {
			if boxes[i]() != o.box {
				doubt(o)
			}
		}
	}
}
