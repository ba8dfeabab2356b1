package step

import (
	"encoding/binary"
	"image/color"
)

// A raster reads a picture several times faster than RGBAAt does, which counts when every scroll scans a whole window.
type raster struct {
	pix           []byte
	width, height int
	// across and down are the bytes from one pixel to the next.
	across, down int
	scale        float64
}

func rasterOf(c cutting) *raster {
	return &raster{pix: c.Pix, width: c.Rect.Dx(), height: c.Rect.Dy(), across: 4, down: c.Stride, scale: c.scale}
}

// swapped returns the same pixels with rows for columns.
func (r *raster) swapped() *raster {
	return &raster{pix: r.pix, width: r.height, height: r.width, across: r.down, down: r.across, scale: r.scale}
}

func (r *raster) scaled(length int) int { return int(float64(length) * r.scale) }

func (r *raster) has(x, y int) bool { return uint(x) < uint(r.width) && uint(y) < uint(r.height) }

// at returns a pixel that the raster has.
func (r *raster) at(x, y int) pixel {
	return pixel(binary.LittleEndian.Uint32(r.pix[y*r.down+x*r.across:]))
}

// differs reports whether something is drawn on ground at a point, which may be outside.
func (r *raster) differs(x, y int, ground pixel) bool { return r.has(x, y) && !r.at(x, y).like(ground) }

// A pixel has red in its lowest byte, then green and blue.
type pixel uint32

func (p pixel) rgba() color.RGBA { return color.RGBA{R: uint8(p), G: uint8(p >> 8), B: uint8(p >> 16)} }

// like reports whether the two differ by no more than noise in each colour.
func (p pixel) like(q pixel) bool {
	const noise = 6
	return p&0xff-q&0xff+noise <= 2*noise && p>>8&0xff-q>>8&0xff+noise <= 2*noise && p>>16&0xff-q>>16&0xff+noise <= 2*noise
}
