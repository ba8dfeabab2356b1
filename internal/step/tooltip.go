package step

import (
	"cmp"
	"context"
	"slices"
	"time"

	"saccade/internal/delay"
	"saccade/internal/toolbar"
	"saccade/locate"
	"saccade/observe"
	"saccade/verify"
)

const (
	// tooltipTime covers the delay of a tooltip: 500 ms in GTK and Chromium, 700 in Qt.
	tooltipTime = 1100 * time.Millisecond
	// briskTime is the least wait for one that follows another, which GTK and Qt show at once.
	briskTime = 250 * time.Millisecond
	// browseTime is past the moment at which GTK 3 gives up being brisk, and with that drops a tooltip that was due.
	browseTime = 650 * time.Millisecond
	// tooltipReach is how far from the pointer one opens, in pixels.
	tooltipReach = 80
	// tooltipMargin is the padding around its text.
	tooltipMargin = 16
)

// A tooltip is the text that hovering has brought up. It is zero for none.
type tooltip struct {
	// line is its first line, text all of them as one, and box holds them.
	line, text string
	box        observe.Rect
}

func (t tooltip) title() string { return toolbar.Title(t.line) }

// A tooltipReader hovers over icons. It takes only Minimal looks, so that what
// a tooltip covers for a moment keeps its id.
type tooltipReader struct {
	*Stage
	// snap is the look before the first hover, and bare watches from it.
	snap *observe.Snapshot
	bare *verify.Watch
	// showing is what the last hover left on screen.
	showing tooltip
	// last is where the latest tooltip was, though it may have gone.
	last observe.Rect
	// displaced means that the icons may no longer be where they were.
	displaced bool
	// lag is how long the last tooltip took that followed another.
	lag time.Duration
	// dismissed is when the pointer last left a tooltip.
	dismissed time.Time
}

// skim is read with no more patience than the application has shown that it
// needs. It is unsure if that was too little to tell an icon with no tooltip from a slow one.
func (r *tooltipReader) skim(ctx context.Context, icon locate.Match) (tip tooltip, sure bool, err error) {
	left, patience := r.showing, briskTime+r.lag
	if left.line == "" || r.lag == 0 || patience >= tooltipTime {
		tip, err = r.read(ctx, icon)
		return tip, true, err
	}
	tip, err = r.await(ctx, icon, patience)
	return tip, tip.line != "" && tip != left, err
}

// read puts the pointer on an icon and waits for its tooltip.
func (r *tooltipReader) read(ctx context.Context, icon locate.Match) (tooltip, error) {
	if rest := time.Until(r.dismissed.Add(browseTime)); r.showing.line == "" && rest > 0 {
		if tip, err := r.await(ctx, icon, rest); tip.line != "" || err != nil || r.displaced {
			return tip, err
		}
	}
	return r.await(ctx, icon, tooltipTime)
}

func (r *tooltipReader) await(ctx context.Context, icon locate.Match, patience time.Duration) (tooltip, error) {
	r.dismiss()
	// GTK 3 may spend one motion on ending the last tooltip, and merges those of one frame.
	if err := r.arrive(ctx, icon.Point.Sub(observe.Point{Y: 1}), icon.Window.Bounds); err != nil {
		return tooltip{}, err
	}
	r.Verifier.Sync(ctx, r.snap, icon.Window, time.Now().Add(tooltipTime))
	if err := delay.For(ctx, stillTime); err != nil {
		return tooltip{}, err
	}
	if err := r.Hands.MoveTo(ctx, icon.Point); err != nil {
		return tooltip{}, err
	}
	left := r.showing // it stays for a moment, or for good if the application hangs
	near, stirred, examined := icon.Bounds.Grow(tooltipReach), time.Now(), time.Time{}
	begun, seen := stirred, stirred
	_, fresh, err := r.until(ctx, observe.Minimal, patience, func(now *observe.Snapshot) bool {
		if front, _ := now.FocusedWindow(); front.ID != icon.Window.ID || !icon.Window.Inferred && front.Bounds != icon.Window.Bounds {
			r.displaced, r.showing = true, tooltip{}
			return true
		}
		if slices.ContainsFunc(r.Observer.Damage(seen), func(d observe.Damage) bool { return d.Bounds.Overlaps(near) || d.Bounds.Overlaps(r.last) }) {
			stirred = now.Taken
		}
		if seen = now.Taken; !examined.Before(stirred) || seen.Sub(stirred) < stillTime {
			return false
		}
		examined, r.showing = stirred, r.noteTooltip(ctx, r.bare, r.snap, icon, r.last)
		return r.showing.line != "" && r.showing != left
	})
	if fresh && left.line != "" {
		r.lag = time.Since(begun)
	}
	if err == nil && !fresh && examined.Before(stirred) {
		r.showing = r.noteTooltip(ctx, r.bare, r.snap, icon, r.last)
	}
	r.last = cmp.Or(r.showing.box, r.last)
	return r.showing, err
}

func (r *tooltipReader) dismiss() {
	if r.showing.line != "" {
		r.dismissed = time.Now()
	}
}

// moveOff puts the pointer on a part of a window that shows and is clear of box, if there is one.
func (s *Stage) moveOff(ctx context.Context, snap *observe.Snapshot, box observe.Rect, w observe.Window) error {
	window := cmp.Or(w.Bounds, box.Grow(tooltipReach))
	for _, eighths := range []observe.Point{{X: 4, Y: 4}, {X: 1, Y: 6}, {X: 7, Y: 6}, {X: 1, Y: 1}, {X: 7, Y: 1}} {
		away := window.Origin().Add(observe.Point{X: window.Width() * eighths.X / 8, Y: window.Height() * eighths.Y / 8})
		front, _ := snap.WindowAt(away)
		if front.ID == w.ID && snap.Screen.Shows(away) && !away.In(box.Grow(tooltipMargin)) && s.Fence.checkPoint(ctx, away) == nil {
			return s.arrive(ctx, away, window)
		}
	}
	return nil
}

// leave takes the pointer away from an icon, and reports whether the tooltip went. Another may have taken its place.
func (r *tooltipReader) leave(ctx context.Context, icon locate.Match) (gone bool, err error) {
	left := r.showing
	r.dismiss()
	if err := r.moveOff(ctx, r.snap, icon.Bounds.Union(left.box), icon.Window); err != nil {
		return false, err
	}
	_, gone, err = r.until(ctx, observe.Minimal, tooltipTime, func(*observe.Snapshot) bool {
		if r.showing = (tooltip{}); !r.bare.Reshaped(left.box) {
			return true
		}
		r.showing = r.noteTooltip(ctx, r.bare, r.snap, icon, left.box)
		return r.showing.line != "" && r.showing.line != left.line
	})
	return gone, err
}
