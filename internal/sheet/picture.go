package sheet

import (
	"hash/crc32"
	"image"
	"slices"
)

// Differences of colour, out of 255, in the channel that differs most.
const (
	faintEdge   = 7
	otherGround = 9
	inkLevel    = 48
	otherInk    = 110
)

// A Picture has four bytes a pixel, of which the last is ignored. Rect starts at (0, 0).
type Picture struct {
	Pix    []byte
	Stride int
	Rect   image.Rectangle
}

type colour [3]uint8

func (c colour) distance(d colour) (most int) {
	for i := range c {
		most = max(most, int(c[i])-int(d[i]), int(d[i])-int(c[i]))
	}
	return most
}

func median(colours []colour) (m colour) {
	for channel := range m {
		var counts [256]int
		for _, c := range colours {
			counts[c[channel]]++
		}
		for seen := counts[0]; 2*seen < len(colours); seen += counts[m[channel]] {
			m[channel]++
		}
	}
	return m
}

// at repeats the picture's rim beyond it.
func (p Picture) at(x, y int) colour {
	return colour(p.Pix[min(max(y, 0), p.Rect.Max.Y-1)*p.Stride+4*min(max(x, 0), p.Rect.Max.X-1):])
}

func (p Picture) checksum(box image.Rectangle) (sum uint32) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		sum = crc32.Update(sum, crc32.IEEETable, p.Pix[y*p.Stride+4*box.Min.X:y*p.Stride+4*box.Max.X])
	}
	return sum
}

// ground returns the usual colour of box.
func (p Picture) ground(box image.Rectangle) colour {
	const across, down = 12, 5
	var samples [across * down]colour
	for i := range samples {
		samples[i] = p.at(box.Min.X+(i%across)*(box.Dx()-1)/(across-1), box.Min.Y+(i/across)*(box.Dy()-1)/(down-1))
	}
	return median(samples[:])
}

// ink returns the box around what stands out from the ground in box.
func (p Picture) ink(box image.Rectangle, ground colour) (ink image.Rectangle) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if p.at(x, y).distance(ground) >= inkLevel {
				ink = ink.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return ink
}

// hueOfInk returns what the ink in box takes from or adds to each channel of the ground, with the most at 255.
func (p Picture) hueOfInk(box image.Rectangle, ground colour) (hue colour) {
	var sums [3]int
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			for i, level := range p.at(x, y) {
				sums[i] += max(int(level)-int(ground[i]), int(ground[i])-int(level))
			}
		}
	}
	for i, sum := range sums {
		hue[i] = uint8(255 * sum / max(slices.Max(sums[:]), 1))
	}
	return hue
}

// An axis says which way a line runs.
type axis bool

const upright, level axis = true, false

// steps reports whether the colour changes across a line, at a point along it.
func (p Picture) steps(a axis, line, along int) bool {
	if a == upright {
		return p.at(line, along).distance(p.at(line-1, along)) >= faintEdge
	}
	return p.at(along, line).distance(p.at(along, line-1)) >= faintEdge
}

// isEdge reports whether the colour changes across a line nearly all the way from one point to another.
func (p Picture) isEdge(a axis, line, from, to int) bool {
	spare := (to - from) / 8
	for along := from; along < to && spare >= 0; along++ {
		if !p.steps(a, line, along) {
			spare--
		}
	}
	return spare >= 0 && to > from
}

// divisions returns where the lines from first up to last are edges. Those within width of each other count once.
func (p Picture) divisions(a axis, first, last, from, to, width int) (lines []int) {
	for line := first; line < last; line++ {
		if !p.isEdge(a, line, from, to) {
			continue
		}
		start, end := line, line
		for ; line < min(end+width, last); line++ {
			if p.isEdge(a, line+1, from, to) {
				end = line + 1
			}
		}
		lines = append(lines, (start+end+1)/2)
	}
	return lines
}
