// Package restore takes the noise of lossy compression out of a screen, such
// as a remote desktop's, so that its surfaces are flat and its edges sharp
// again. It leaves other pixels as they are. README.md is its model's card.
package restore

import (
	"context"
	_ "embed"
	"hash/maphash"
	"image"
	"sync"

	"golang.org/x/sync/errgroup"

	"saccade/internal/memo"
	"saccade/internal/onnx"
	"saccade/observe"
)

//go:embed restorer.onnx
var model []byte

const (
	tileSide = 64
	// halo is how far around a tile the network looks.
	halo = 8
	// generation is how many restored tiles, of 16 kB, each of the cache's two halves holds.
	generation = 768
)

// A Restorer restores screens. It is safe for concurrent use.
type Restorer struct {
	network *onnx.Lazy
	workers int
	seed    maphash.Seed
	tiles   *memo.Cache[uint64, *observe.Pixels]
	spare   sync.Pool // of *observe.Pixels
}

// New returns a Restorer that works on up to workers tiles at once. It loads
// nothing until it meets noise. Without ONNX Runtime, it leaves that in.
func New(runtime onnx.Options, workers int) *Restorer {
	return &Restorer{
		network: onnx.NewLazy(onnx.Model{Data: model, Inputs: []string{"compressed"}, Outputs: []string{"restored"}}, runtime),
		workers: max(workers, 1), seed: maphash.MakeSeed(), tiles: memo.New[uint64, *observe.Pixels](generation),
	}
}

// Close frees the network.
func (r *Restorer) Close() error { return r.network.Close() }

// With lends use a picture like px that is restored within areas, and means
// nothing outside them. Where there is no noise, that is px itself.
func (r *Restorer) With(ctx context.Context, px *observe.Pixels, areas []image.Rectangle, use func(*observe.Pixels) error) error {
	tiles, noisy := survey(px, areas)
	if len(noisy) == 0 || r.network.Session() == nil {
		return use(px)
	}
	out, _ := r.spare.Get().(*observe.Pixels)
	if out == nil || out.Bounds() != px.Bounds() {
		out = observe.NewPixels(px.Width, px.Height)
	}
	defer r.spare.Put(out)
	var workers errgroup.Group
	workers.SetLimit(r.workers)
	for _, tile := range tiles {
		if !noisy[tile.Min] {
			paste(out, tile, px, tile.Min)
			continue
		}
		workers.Go(func() error {
			restored, err := r.restored(ctx, px, tile)
			if err == nil {
				paste(out, tile, restored, image.Point{})
			}
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	return use(out)
}

func paste(to *observe.Pixels, box image.Rectangle, from *observe.Pixels, at image.Point) {
	for y := range box.Dy() {
		copy(to.Row(box.Min.Y+y, box.Min.X, box.Max.X), from.Row(at.Y+y, at.X, at.X+box.Dx()))
	}
}

// restored returns a tile from the cache, or else from the network.
func (r *Restorer) restored(ctx context.Context, px *observe.Pixels, tile image.Rectangle) (*observe.Pixels, error) {
	around := surroundings(px, tile)
	return r.tiles.Get(maphash.Bytes(r.seed, around.Pix), func() (*observe.Pixels, error) { return r.run(ctx, around) })
}

// surroundings copies a whole tile with its halo, repeating the pixels at the edges of px.
func surroundings(px *observe.Pixels, tile image.Rectangle) *observe.Pixels {
	out := observe.NewPixels(tileSide+2*halo, tileSide+2*halo)
	for y := range out.Height {
		from, to := px.Row(min(max(tile.Min.Y-halo+y, 0), px.Height-1), 0, px.Width), out.Row(y, 0, out.Width)
		for x := range out.Width {
			copy(to[4*x:], from[4*min(max(tile.Min.X-halo+x, 0), px.Width-1):][:3])
		}
	}
	return out
}

// run restores the tile in the middle of its surroundings.
func (r *Restorer) run(ctx context.Context, around *observe.Pixels) (*observe.Pixels, error) {
	const side = tileSide + 2*halo
	const plane = side * side
	levels := make([]float32, 3*plane) // red, green, blue
	for i := range plane {
		for c := range 3 {
			levels[(2-c)*plane+i] = float32(around.Pix[4*i+c]) / 255
		}
	}
	outputs, err := r.network.Session().Run(ctx, onnx.Tensor{Shape: []int64{1, 3, side, side}, Floats: levels})
	if err != nil {
		return nil, err
	}
	out := observe.NewPixels(tileSide, tileSide)
	for i := range tileSide * tileSide {
		at := (halo+i/tileSide)*side + halo + i%tileSide
		for c := range 3 {
			out.Pix[4*i+c] = uint8(min(max(outputs[0].Floats[(2-c)*plane+at], 0), 1)*255 + 0.5)
		}
	}
	return out, nil
}
