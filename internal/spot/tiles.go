package spot

import (
	"bytes"
	"hash/maphash"
	"image"
	"math"

	"saccade/internal/onnx"
	"saccade/observe"
)

// Sizes in logical pixels, all multiples of unit.
const (
	// unit is what the sides of the network's input must be multiples of.
	unit                  = 16
	tileWidth, tileHeight = 480, 288
	// halo is how far around a tile the network looks.
	halo = 32
)

// A view is an area of a picture in logical pixels, counted from its corner.
type view struct {
	px    *observe.Pixels
	area  image.Rectangle
	scale float64
}

type tileKey struct {
	pixels uint64
	// around is the tile with its halo, from the tile's corner, and size what it takes in device pixels.
	around image.Rectangle
	size   image.Point
	// phase is where the tile starts within a device pixel.
	phase [2]float64
	scale float64
}

// bounds is rounded up to whole units. What lies beyond the area repeats its edge.
func (v view) bounds() image.Rectangle {
	units := func(length int) int { return int(math.Ceil(float64(length)/v.scale/unit)) * unit }
	return image.Rect(0, 0, units(v.area.Dx()), units(v.area.Dy()))
}

func (v view) tiles() (tiles []image.Rectangle) {
	all := v.bounds()
	for y := 0; y < all.Max.Y; y += tileHeight {
		for x := 0; x < all.Max.X; x += tileWidth {
			tiles = append(tiles, image.Rect(x, y, x+tileWidth, y+tileHeight).Intersect(all))
		}
	}
	return tiles
}

func (v view) withHalo(tile image.Rectangle) image.Rectangle {
	return tile.Inset(-halo).Intersect(v.bounds())
}

// toDevice returns the pixels of the area that lie within those sides.
func (v view) toDevice(left, top, right, bottom float64) image.Rectangle {
	at := func(side float64) int { return int(math.Round(side * v.scale)) }
	return image.Rectangle{image.Pt(at(left), at(top)), image.Pt(at(right), at(bottom))}.Add(v.area.Min).Intersect(v.area)
}

func (v view) pixelsOf(box image.Rectangle) image.Rectangle {
	return v.toDevice(float64(box.Min.X), float64(box.Min.Y), float64(box.Max.X), float64(box.Max.Y))
}

func (v view) keyOf(seed maphash.Seed, tile image.Rectangle) tileKey {
	around := v.withHalo(tile)
	pixels := v.pixelsOf(around)
	phase := [2]float64{math.Mod(float64(tile.Min.X)*v.scale, 1), math.Mod(float64(tile.Min.Y)*v.scale, 1)}
	return tileKey{Digest(seed, v.px, pixels), around.Sub(tile.Min), pixels.Size(), phase, v.scale}
}

// Digest returns a hash of the pixels in box.
func Digest(seed maphash.Seed, px *observe.Pixels, box image.Rectangle) uint64 {
	var hash maphash.Hash
	hash.SetSeed(seed)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		_, _ = hash.Write(px.Row(y, box.Min.X, box.Max.X)) // never fails
	}
	return hash.Sum64()
}

// busy returns the part of box where some row differs from the next, with a unit around it.
// Plain colours and upright lines are not worth the network's time.
func (v view) busy(box image.Rectangle) (busy image.Rectangle) {
	for y := box.Min.Y; y < box.Max.Y; y += unit {
		for x := box.Min.X; x < box.Max.X; x += unit {
			if block := image.Rect(x, y, x+unit, y+unit); !block.In(busy) && !v.blank(block.Inset(-1).Intersect(box)) {
				busy = busy.Union(block)
			}
		}
	}
	if busy.Empty() {
		return busy
	}
	return busy.Inset(-unit).Intersect(box)
}

// blank reports whether all rows of block are alike.
func (v view) blank(block image.Rectangle) bool {
	box := v.pixelsOf(block)
	for y := box.Min.Y + 1; y < box.Max.Y; y++ {
		if !bytes.Equal(v.px.Row(y, box.Min.X, box.Max.X), v.px.Row(y-1, box.Min.X, box.Max.X)) {
			return false
		}
	}
	return true
}

// levels returns the network's input for box. Above scale 1, each level is the mean of the four pixels around its centre.
func (v view) levels(box image.Rectangle) onnx.Tensor {
	width, plane, pixels := box.Dx(), box.Dx()*box.Dy(), v.pixelsOf(box)
	nearest := func(logical, origin, first, end int) (int, int) {
		centre := float64(origin) + (float64(logical)+0.5)*v.scale
		reach := min((v.scale-1)/2, 0.5)
		return min(max(int(centre-reach), first), end-1), min(max(int(centre+reach), first), end-1)
	}
	columns := make([][2]int, width)
	for x := range columns {
		a, b := nearest(box.Min.X+x, v.area.Min.X, pixels.Min.X, pixels.Max.X)
		columns[x] = [2]int{4 * a, 4 * b}
	}
	levels := make([]float32, 3*plane)
	for y := range box.Dy() {
		a, b := nearest(box.Min.Y+y, v.area.Min.Y, pixels.Min.Y, pixels.Max.Y)
		upper, lower := v.px.Row(a, 0, v.px.Width), v.px.Row(b, 0, v.px.Width)
		for c := range 3 {
			out := levels[c*plane+y*width:][:width]
			for x, at := range columns {
				sum := int(upper[at[0]+c]) + int(upper[at[1]+c]) + int(lower[at[0]+c]) + int(lower[at[1]+c])
				out[x] = float32(sum)*(1.0/510) - 1
			}
		}
	}
	return onnx.Tensor{Shape: []int64{1, 3, int64(box.Dy()), int64(width)}, Floats: levels}
}
