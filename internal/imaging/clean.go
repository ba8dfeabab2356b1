package imaging

import (
	"image"
	"math"
)

func (k *Ink) erase(box image.Rectangle) {
	box = box.Intersect(k.level.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		clear(k.row(y, box))
	}
}

// EraseCaret removes a thin bar that is taller than all the other ink.
func (k *Ink) EraseCaret() {
	box := k.Tight(k.level.Rect)
	if box.Dy() < k.Px(11) || box.Dy() > math.MaxUint8 {
		return
	}
	// Qt's caret inverts the letter that it crosses, so it may have holes.
	inked := make([]uint8, box.Dx())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x, v := range k.row(y, box) {
			if v >= traceInk {
				inked[x]++
			}
		}
	}
	bars := spans(inked, uint8(box.Dy()-k.Px(2)), 1)
	if len(bars) != 1 || bars[0][1]-bars[0][0] > k.Px(2) {
		return
	}
	bar := image.Rect(box.Min.X+bars[0][0], box.Min.Y, box.Min.X+bars[0][1], box.Max.Y)
	for _, chunk := range k.Chunks(box, k.Px(3)) {
		if bar.In(chunk.Inset(-1)) && chunk.Dx() <= box.Dy()+2 && bar.Min.X > chunk.Min.X+1 && bar.Max.X < chunk.Max.X-1 {
			return // the stem of an icon
		}
	}
	for y := box.Min.Y + 1; y < box.Max.Y-1; y++ {
		atEnd := y < box.Min.Y+box.Dy()/3 || y >= box.Max.Y-box.Dy()/3
		if atEnd && k.Tight(image.Rect(bar.Min.X-1, y, bar.Max.X+1, y+1)).Empty() {
			return // the gap under the dot of a j, or over the underline of an L
		}
	}
	if !k.Tight(image.Rect(bar.Min.X-2, bar.Min.Y, bar.Min.X-1, bar.Min.Y+k.Px(2))).Empty() {
		return // the flag of a 1 or the slope of a 4
	}
	if hook := k.Tight(image.Rect(bar.Min.X-k.Px(4), bar.Min.Y, bar.Min.X-1, bar.Max.Y)); !hook.Empty() &&
		hook.Min.X > bar.Min.X-k.Px(4) && hook.Max.Y == box.Max.Y && hook.Dy() <= k.Px(2) {
		return // a J that goes below the line
	}
	before, after := box, box
	before.Max.X, after.Min.X = bar.Min.X-1, bar.Max.X+1
	rest := k.Tight(before).Union(k.Tight(after))
	if box.Dx() <= box.Dy() && 3*rest.Dy() < 2*box.Dy() && box.Min.X < bar.Min.X && box.Max.X > bar.Max.X {
		return // the stem of a lone 4
	}
	// An l or a p passes the other letters at one end only.
	if rest.Dx() >= k.Px(4) && rest.Min.Y > box.Min.Y && box.Max.Y-k.Baseline(rest) >= k.Px(2) && box.Dy()-rest.Dy() >= k.Px(2) && !k.crossesS(bar, rest) {
		k.erase(bar)
		(&Ink{level: k.pale}).erase(bar) // or it would be the pale part of an icon
		k.erase(image.Rect(box.Min.X, box.Min.Y, box.Max.X, rest.Min.Y))
		k.erase(image.Rect(box.Min.X, rest.Max.Y, box.Max.X, box.Max.Y))
	}
}

// crossesS reports whether bar is that of a dollar sign: little taller than the
// text, with strokes through it at the top, the middle and the bottom.
func (k *Ink) crossesS(bar, text image.Rectangle) bool {
	top, baseline := text.Min.Y, k.Baseline(text)
	height := baseline - top
	inked := func(x, from, to int) bool { return !k.Tight(image.Rect(x, from, x+1, to)).Empty() }
	through := func(from, to int) bool { return inked(bar.Min.X-1, from, to) && inked(bar.Max.X, from, to) }
	return 2*bar.Dy() <= 3*height && through(top, top+height/4) && through(top+height/3, baseline-height/3) && through(baseline-height/4, baseline)
}

// EraseUnderlines removes the lines under links and mnemonics in box. An
// underscore stays, as no letter stands on it.
func (k *Ink) EraseUnderlines(box image.Rectangle) {
	baseline := k.Baseline(box)
	if baseline >= box.Max.Y || baseline-box.Min.Y < k.Px(5) {
		return
	}
	bodies := image.Rect(box.Min.X, box.Min.Y, box.Max.X, baseline)
	peaks := k.columnPeaks(bodies)
	underLetters := func(x0, x1 int) bool { // a heading's rule may run on far past it
		covered := 0
		for _, span := range spans(peaks[x0-box.Min.X:x1-box.Min.X], traceInk, 1) {
			covered += span[1] - span[0]
		}
		return 3*covered >= x1-x0 || covered >= bodies.Dy()
	}
	var lines []image.Rectangle
	// Scaling blurs an underline into its letter. Counting only solid ink parts
	// them, but also parts a g from its tail, which is shorter.
	for level, shortest := range map[uint8]int{traceInk: 2, solidInk: bodies.Dy()*6/10 + 1} {
		for _, piece := range k.pieces(box, level) {
			b := piece.box
			if b.Min.Y >= baseline && b.Dy() <= max(k.Px(1)+1, box.Dy()/10) && b.Dx() >= max(shortest, b.Dy()+1) && underLetters(b.Min.X, b.Max.X) {
				lines = append(lines, b.Inset(-1))
			}
			for _, r := range piece.runs {
				if int(r.y) >= baseline && 5*int(r.x1-r.x0) >= 6*bodies.Dy() && underLetters(int(r.x0), int(r.x1)) {
					lines = append(lines, r.box())
				}
			}
		}
	}
	for _, line := range lines {
		line.Min.Y = max(line.Min.Y, baseline)
		k.erase(line)
	}
}

// EraseMenuArrows removes the small triangles that follow labels in box, which read as commas and tildes.
func (k *Ink) EraseMenuArrows(box image.Rectangle) {
	// Qt draws them gray, with a faint top row.
	for _, piece := range k.pieces(box, traceInk*5/8) {
		b := piece.box
		before := image.Rect(b.Min.X-k.Px(6), box.Min.Y, b.Min.X, box.Max.Y)
		after := image.Rect(b.Max.X+1, box.Min.Y, b.Max.X+k.Px(4), box.Max.Y)
		over := image.Rect(b.Min.X+b.Dx()/2, box.Min.Y, b.Max.X, b.Min.Y-1)
		if b.Dx() >= k.Px(4) && b.Dx() <= k.Px(10) && b.Dy() >= k.Px(2.5) && piece.pointsDown() &&
			!k.Tight(before).Empty() && k.Tight(after).Empty() && k.Tight(over).Empty() {
			k.erase(image.Rect(b.Min.X, b.Min.Y-1, b.Max.X+1, b.Max.Y+1))
		}
	}
}

// pointsDown reports whether g is a solid triangle on its tip, wider than tall.
func (g region) pointsDown() bool { return 4*g.box.Dx() >= 5*g.box.Dy() && g.standsOnTip() }

// standsOnTip reports whether g is a solid triangle on its tip, however steep.
func (g region) standsOnTip() bool {
	w, h := g.box.Dx(), g.box.Dy()
	if tip := g.runs[len(g.runs)-1]; len(g.runs) != h || w > 3*h || 5*int(tip.x1-tip.x0) > 2*w {
		return false
	}
	for i, r := range g.runs {
		left, right := int(r.x0)-g.box.Min.X, g.box.Max.X-int(r.x1)
		if off := left + right - w*i/h; max(off, -off) > max(w/4, 1) || max(left-right, right-left) > 1+w/8 {
			return false
		}
	}
	return true
}

// Bullets reports whether box holds a row of like dots, as in a password field.
func (k *Ink) Bullets(box image.Rectangle) bool {
	if box.Dy() < k.Px(3) || box.Dx() < 2*box.Dy() {
		return false
	}
	pieces, ragged := k.pieces(box, solidInk), 0
	for _, piece := range pieces {
		w, h := piece.box.Dx(), piece.box.Dy()
		// Small dots run together, but no letter is solid across its middle.
		if len(piece.runs) > h+4*max(w/h-1, 0)+k.Px(1) || h < box.Dy()-2 || w < h-2 {
			return false
		}
		if piece.solidity() < 0.68 || w < h-1 { // as one that falls between pixels may be
			ragged++
		}
	}
	return len(pieces) >= 2 && 4*ragged <= len(pieces)
}
