package observe

import (
	"bytes"
	"hash/maphash"
	"image"
	"slices"
	"unsafe"
)

const (
	// tileSide is the grain, in device pixels, at which nearby changes merge.
	tileSide = 16
	// maxRegions bounds the boxes reported for one comparison; more become one.
	maxRegions = 96
)

// Differences returns tight boxes around the places within area where two
// pictures of one size differ. Changes close to each other share a box.
func Differences(a, b *Pixels, area image.Rectangle) []image.Rectangle {
	return differencesInRows(a, b, area, func(int) bool { return true })
}

// rowDigests holds a 64-bit hash of each row of a picture, or zero where it has none yet.
// Comparing with them reads one picture from memory in place of two.
type rowDigests []uint64

var digestSeed = maphash.MakeSeed()

// differences is Differences for the whole of old, whose digests d holds. It leaves in d those of fresh.
func (d rowDigests) differences(old, fresh *Pixels) []image.Rectangle {
	return differencesInRows(old, fresh, old.Bounds(), func(y int) bool {
		row, was := fresh.Row(y, 0, fresh.Width), d[y]
		// maphash.Bytes goes by short pieces, at half the speed.
		d[y] = maphash.Comparable(digestSeed, unsafe.String(unsafe.SliceData(row), len(row)))
		return d[y] != was
	})
}

func differencesInRows(a, b *Pixels, area image.Rectangle, mayDiffer func(y int) bool) []image.Rectangle {
	var regions []image.Rectangle
	area = area.Intersect(a.Bounds())
	columns := make([]image.Rectangle, (area.Dx()+tileSide-1)/tileSide)
	for top := area.Min.Y; top < area.Max.Y; top += tileSide {
		clear(columns)
		for y := top; y < min(top+tileSide, area.Max.Y); y++ {
			if mayDiffer(y) {
				markRow(columns, a.Row(y, area.Min.X, area.Max.X), b.Row(y, area.Min.X, area.Max.X), area.Min.X, y)
			}
		}
		for _, box := range columns {
			if !box.Empty() {
				regions = absorb(regions, box)
			}
		}
	}
	return regions
}

// markRow grows each tile's box over the pixels of one row that differ in it.
func markRow(tiles []image.Rectangle, a, b []byte, left, y int) {
	if bytes.Equal(a, b) {
		return
	}
	for i := range tiles {
		first, last := 4*i*tileSide, min(4*(i+1)*tileSide, len(a))
		if bytes.Equal(a[first:last], b[first:last]) {
			continue
		}
		for a[first] == b[first] {
			first++
		}
		for a[last-1] == b[last-1] {
			last--
		}
		tiles[i] = tiles[i].Union(image.Rect(left+first/4, y, left+(last+3)/4, y+1))
	}
}

// absorb adds box to regions, joining it with all that it nearly touches.
func absorb(regions []image.Rectangle, box image.Rectangle) []image.Rectangle {
	for {
		reach := box.Inset(-tileSide / 4)
		i := slices.IndexFunc(regions, reach.Overlaps)
		if i < 0 && len(regions) < maxRegions {
			return append(regions, box)
		}
		i = max(i, 0)
		box = box.Union(regions[i])
		regions = slices.Delete(regions, i, i+1)
	}
}
