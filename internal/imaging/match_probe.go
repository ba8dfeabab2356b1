package imaging

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// A patternProbe is the colour channel of a pattern that varies most. One
// channel is three times as fast as all, and unlike brightness it sees red on green.
type patternProbe struct {
	gray, mask *image.Gray // mask may be nil
	channel    int         // red, green or blue
	deviation  float64
	pixels     int // under the mask
}

// probes returns what to correlate with the screen to find img, a size of p.
func (p *Pattern) probes(img *image.NRGBA) []patternProbe {
	var probes []patternProbe
	switch p.kind {
	case solidPattern:
		probes = append(probes, newPatternProbe(img, 0, nil))
	case maskedPattern:
		probes = append(probes, maskedProbe(img))
	case stencilPattern:
		probes = append(probes, newPatternProbe(img, 0, nil), newPatternProbe(img, math.MaxUint8, nil))
	}
	return slices.DeleteFunc(probes, func(probe patternProbe) bool { return probe.deviation < flatDeviation })
}

// maskedProbe covers the pixels that no ground shines through.
func maskedProbe(img *image.NRGBA) patternProbe {
	mask := image.NewGray(img.Rect)
	for i := range mask.Pix {
		if img.Pix[4*i+3] >= nearlyOpaque {
			mask.Pix[i] = math.MaxUint8
		}
	}
	return newPatternProbe(img, 0, mask)
}

const nearlyOpaque = 250

func newPatternProbe(img *image.NRGBA, ground int, mask *image.Gray) patternProbe {
	var best patternProbe
	for channel := range 3 {
		probe := patternProbe{gray: image.NewGray(img.Rect), mask: mask, channel: channel}
		var sum, squares float64
		for i := range probe.gray.Pix {
			alpha := int(img.Pix[4*i+3])
			v := (int(img.Pix[4*i+channel])*alpha + ground*(math.MaxUint8-alpha)) / math.MaxUint8
			probe.gray.Pix[i] = uint8(v)
			if mask == nil || mask.Pix[i] != 0 {
				sum, squares, probe.pixels = sum+float64(v), squares+float64(v*v), probe.pixels+1
			}
		}
		n := float64(max(probe.pixels, 1))
		probe.deviation = math.Sqrt(max(0, squares/n-sum*sum/n/n))
		if channel == 0 || probe.deviation > best.deviation {
			best = probe
		}
	}
	return best
}

// peaks returns the places in plane where the likeness is a local maximum of
// at least cutoff, best first.
func (p patternProbe) peaks(plane *image.Gray, cutoff float32) ([]Copy, error) {
	width, height := plane.Rect.Dx()-p.gray.Rect.Dx()+1, plane.Rect.Dy()-p.gray.Rect.Dy()+1
	if width < 1 || height < 1 {
		return nil, nil
	}
	var peaks []Copy
	err := p.correlate(plane, func(scores []float32) {
		for i, score := range scores {
			if score < cutoff {
				continue
			}
			x, y := i%width, i/width
			highest := true
			for ny := max(y-1, 0); ny <= min(y+1, height-1); ny++ {
				for nx := max(x-1, 0); nx <= min(x+1, width-1); nx++ {
					j := ny*width + nx
					highest = highest && (scores[j] < score || scores[j] == score && j >= i)
				}
			}
			if highest {
				peaks = append(peaks, Copy{p.gray.Rect.Add(plane.Rect.Min).Add(image.Pt(x, y)), float64(score)})
			}
		}
	})
	slices.SortStableFunc(peaks, func(a, b Copy) int { return cmp.Compare(b.Score, a.Score) })
	return peaks[:min(len(peaks), maxPatternPeaks)], err
}
