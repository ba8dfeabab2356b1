package observe

import (
	"image"
	"math"
	"slices"
)

// In levels of brightness, out of 255.
const (
	// levelSlack is what rounding and compression account for.
	levelSlack = 3
	// inkLevels is how far ink is from its ground.
	inkLevels = 40
)

// A tint is a sheet of one colour that was laid over a picture. It turned each level of before into gain*level + offset.
type tint struct {
	before, now  shades
	gain, offset float64
}

// tintBetween returns the tint that best explains how the ink has changed, if one explains much of it.
func tintBetween(before, now shades) (best tint, found bool) {
	census := before.census()
	commonest := indexOfMax(census[:])
	ground := commonest
	best, found = tintOver(ground, commonest, before, now)
	// A dialog may hide most of that, as of an editor's canvas. With lesser grounds a tint may fit by chance, so it must be black.
	const leastPercent = 10
	for !found {
		census[ground] = 0
		if ground = indexOfMax(census[:]); census[ground] < leastPercent {
			break
		}
		best, found = tintOver(ground, commonest, before, now)
		found = found && best.offset <= levelSlack
	}
	return best, found
}

// tintOver is tintBetween for the ink that stood on one level of ground. The commonest level is no ink.
func tintOver(ground, commonest int, before, now shades) (best tint, found bool) {
	const (
		fewestSamples = 100
		leastGain     = 0.08
		mostGain      = 0.97
	)
	inked := 0
	var grounds [256]int
	changes := map[[2]uint8]int{}
	for i, was := range before.levels {
		if is := now.levels[i]; int(was) == ground {
			grounds[is]++
		} else if is != was && int(was) != commonest && abs(int(was)-ground) >= inkLevels {
			changes[[2]uint8{was, is}]++
			inked++
		}
	}
	most := max(fewestSamples, inked/4)
	// A large dialog has more of the ground than the backdrop has.
	for range 2 {
		dimmed := indexOfMax(grounds[:])
		if 10*grounds[dimmed] < len(before.levels) {
			break
		}
		grounds[dimmed] = 0
		// Each change votes for the gains that would make it, in hundredths.
		var votes [100]int
		for change, count := range changes {
			span, rise := float64(int(change[0])-ground), float64(int(change[1])-dimmed)
			one, other := 100*(rise-1.5)/span, 100*(rise+1.5)/span
			for gain := max(math.Ceil(min(one, other)), 0); gain <= min(max(one, other), 99); gain++ {
				votes[int(gain)] += count
			}
		}
		gain := float64(indexOfMax(votes[:])) / 100
		offset := float64(dimmed) - gain*float64(ground)
		possible := offset >= -levelSlack && offset+255*gain <= 255+levelSlack // the sheet has a colour
		if count := slices.Max(votes[:]); count >= most && possible && gain >= leastGain && gain <= mostGain {
			best, found, most = tint{before, now, gain, offset}, true, count
		}
	}
	return best, found
}

// weigh compares sample i with what the tint would make of it. It returns 1 if
// that bears the tint out, -1 if something else is there, and 0 if it does not tell.
func (t tint) weigh(i int) int {
	was, is := float64(t.before.levels[i]), float64(t.now.levels[i])
	tinted := t.gain*was + t.offset
	switch shadow := tinted / 5; { // a dialog casts one
	case is > tinted+levelSlack || is < tinted-levelSlack-shadow:
		return -1
	case math.Abs(tinted-was) >= 2*levelSlack && math.Abs(is-was) >= 2*levelSlack:
		return 1
	}
	return 0
}

// tally counts the samples in box that bear the tint out, and those that show something else.
func (t tint) tally(box image.Rectangle) (dimmed, other int) {
	t.now.within(box, func(i int) {
		weight := t.weigh(i)
		dimmed, other = dimmed+max(weight, 0), other+max(-weight, 0)
	})
	return dimmed, other
}

// isLit reports whether sample i is new, and too bright or too dark to lie under the tint.
func (t tint) isLit(i int) bool {
	is := float64(t.now.levels[i])
	return t.now.levels[i] != t.before.levels[i] && (is > t.offset+255*t.gain+2*levelSlack || is < 0.8*t.offset-2*levelSlack)
}

// lit reports whether box holds more than a speck that is lit.
func (t tint) lit(box image.Rectangle) bool {
	const fewestSamples = 4
	count := 0
	t.now.within(box, func(i int) {
		if t.isLit(i) {
			count++
		}
	})
	return count >= fewestSamples
}

// newlyDrawn reports whether the ink in box is mostly where there was none.
func (t tint) newlyDrawn(box image.Rectangle) bool {
	box = box.Inset(-t.now.step)
	ground, oldGround, peak := t.now.groundIn(box), t.before.groundIn(box), 0
	t.now.within(box, func(i int) { peak = max(peak, abs(int(t.now.levels[i])-ground)) })
	ink, old := 0, 0
	t.now.within(box, func(i int) {
		if d := abs(int(t.now.levels[i]) - ground); 2*d > peak && d > 2*levelSlack {
			if ink++; abs(int(t.before.levels[i])-oldGround) > 2*levelSlack {
				old++
			}
		}
	})
	return 3*old < 2*ink
}
