// Package raster finds sliders and dials in pixels.
package raster

import (
	"encoding/binary"
	"image"
)

// A Raster reads a picture several times faster than RGBAAt does, which counts when every scroll scans a whole window.
type Raster struct {
	pix           []byte
	width, height int
	// across and down are the bytes from one pixel to the next.
	across, down int
	scale        float64
}

// Of takes four bytes a pixel, of which the first three are colours in any order, at a monitor's scale.
func Of(pix []byte, stride int, size image.Point, scale float64) *Raster {
	return &Raster{pix: pix, width: size.X, height: size.Y, across: 4, down: stride, scale: scale}
}

// swapped returns the same pixels with rows for columns.
func (r *Raster) swapped() *Raster {
	return &Raster{pix: r.pix, width: r.height, height: r.width, across: r.down, down: r.across, scale: r.scale}
}

func (r *Raster) scaled(length int) int { return int(float64(length) * r.scale) }

func (r *Raster) has(x, y int) bool { return uint(x) < uint(r.width) && uint(y) < uint(r.height) }

// at returns a pixel that the raster has.
func (r *Raster) at(x, y int) pixel {
	return pixel(binary.LittleEndian.Uint32(r.pix[y*r.down+x*r.across:]))
}

// differs reports whether something is drawn on ground at a point, which may be outside.
func (r *Raster) differs(x, y int, ground pixel) bool { return r.has(x, y) && !r.at(x, y).like(ground) }

// A pixel has its colours in its three lowest bytes.
type pixel uint32

// distance is the difference in the colour that differs most.
func (p pixel) distance(q pixel) (most int) {
	for shift := 0; shift < 24; shift += 8 {
		d := int(p>>shift&0xff) - int(q>>shift&0xff)
		most = max(most, d, -d)
	}
	return most
}

// like reports whether the two differ by no more than noise in each colour.
func (p pixel) like(q pixel) bool {
	const noise = 6
	return p&0xff-q&0xff+noise <= 2*noise && p>>8&0xff-q>>8&0xff+noise <= 2*noise && p>>16&0xff-q>>16&0xff+noise <= 2*noise
}
