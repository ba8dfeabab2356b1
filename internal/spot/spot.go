// Package spot finds labels, toggles, fields and icons with a network, however
// they are drawn and whatever lies behind them. README.md is its model's card.
package spot

import (
	"context"
	_ "embed"
	"hash/maphash"
	"image"
	"slices"

	"golang.org/x/sync/errgroup"

	"saccade/internal/memo"
	"saccade/internal/onnx"
	"saccade/observe"
)

//go:embed spotter.onnx
var model []byte

// generation is how many tiles, of some 40 kB, each half of the cache holds.
const generation = 128

// A Thing is something that was found.
type Thing struct {
	// Role is RoleText, RoleIcon, RoleTextbox, RoleCombobox, RoleCheckbox, RoleRadio or RoleSwitch.
	Role   observe.Role
	Box    image.Rectangle
	States observe.States
	// These are the probabilities that there is such a label, toggle, field or icon, and that its Role and States are right.
	Score, RoleScore, StateScore float64
}

// A Spotter spots things. It is safe for concurrent use.
type Spotter struct {
	network *onnx.Lazy
	workers int
	seed    maphash.Seed
	tiles   *memo.Cache[tileKey, []cell]
}

// New returns a Spotter that works on up to workers tiles at once. It loads
// nothing until it is used. Without ONNX Runtime, it finds nothing.
func New(runtime onnx.Options, workers int) *Spotter {
	return &Spotter{
		network: onnx.NewLazy(onnx.Model{Data: model, Inputs: []string{"levels"}, Outputs: []string{"scores"}}, runtime),
		workers: max(workers, 1), seed: maphash.MakeSeed(), tiles: memo.New[tileKey, []cell](generation),
	}
}

// Load loads the network now, and reports whether it can run.
func (s *Spotter) Load() bool { return s.network.Session() != nil }

// Close frees the network.
func (s *Spotter) Close() error { return s.network.Close() }

// Spot returns the things in area. Scale is that of the monitor. It pays only for the
// tiles that it has not seen lately, which are laid out from the corner of area.
func (s *Spotter) Spot(ctx context.Context, px *observe.Pixels, area image.Rectangle, scale float64) ([]Thing, error) {
	if area = area.Intersect(px.Bounds()); area.Empty() || !s.Load() {
		return nil, nil
	}
	v := view{px, area, max(scale, 1)}
	tiles := v.tiles()
	cells := make([][]cell, len(tiles))
	var workers errgroup.Group
	workers.SetLimit(s.workers)
	for i, tile := range tiles {
		workers.Go(func() error {
			found, err := s.tiles.Get(v.keyOf(s.seed, tile), func() ([]cell, error) { return s.run(ctx, v, tile) })
			cells[i] = moved(found, tile.Min.Div(cellSide))
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	return v.things(slices.Concat(cells...)), nil
}

// run returns the cells of a tile that are in the core of something, placed from its corner.
func (s *Spotter) run(ctx context.Context, v view, tile image.Rectangle) ([]cell, error) {
	busy := v.busy(v.withHalo(tile))
	if !busy.Overlaps(tile) {
		return nil, nil
	}
	outputs, err := s.network.Session().Run(ctx, v.levels(busy))
	if err != nil {
		return nil, err
	}
	cells := cellsOf(outputs[0], tile.Intersect(busy).Sub(busy.Min))
	return moved(cells, busy.Min.Sub(tile.Min).Div(cellSide)), nil
}
