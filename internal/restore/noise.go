package restore

import (
	"bytes"
	"image"
	"math"
	"math/bits"

	"saccade/observe"
)

// Steps of brightness, out of 255.
const (
	visibleStep = 6
	faintStep   = 24 // the most by which noise strays from the ground
	strongStep  = 30 // the least that is drawn on purpose
)

// Lengths in pixels.
const (
	groundRun = 4  // of one level, which make a ground
	plainRun  = 24 // of one level, which a photograph seldom has
	ripple    = 7  // over which a ground is followed once it stops being even
)

const (
	// reach is how many tiles to each side have a say in whether one is noisy.
	reach = 2
	// Those need minRipples together, or a neighbour needs minTileRipples by itself.
	minRipples, minTileRipples = 24, 5
)

// An evidence counts how the stretches of even ground in an area end. Drawn
// ground ends at ink. Through compression, it starts to ripple some way before.
type evidence struct {
	crisp, rippling int
	// Of the pixels that were looked at, plain lie in long even stretches, and steps differ visibly from the one before.
	pixels, plain, steps int
}

func (e *evidence) add(other evidence) {
	*e = evidence{e.crisp + other.crisp, e.rippling + other.rippling, e.pixels + other.pixels, e.plain + other.plain, e.steps + other.steps}
}

// isNoisy judges a tile by the evidence in it and in the tiles at some steps from it. VNC
// compresses parts of a screen without loss, so a few tiles may be noisy among clean ones.
func isNoisy(at func(steps image.Point) evidence) bool {
	own := at(image.Point{})
	if own.steps == 0 {
		return false
	}
	var around evidence
	beside := false
	for y := -reach; y <= reach; y++ {
		for x := -reach; x <= reach; x++ {
			e := at(image.Pt(x, y))
			around.add(e)
			beside = beside || max(x, -x, y, -y) <= 1 && e.rippling >= minTileRipples && 6*e.rippling >= e.crisp
		}
	}
	// A photograph or video ripples too, but has no plain ground. Restoring it would only cost time.
	return (around.rippling >= minRipples && 3*around.rippling >= around.crisp || beside && own.rippling > 0) && 4*around.plain >= around.pixels
}

// examine looks along every other row of tile, and along the rest if that shows a ripple.
func examine(px *observe.Pixels, tile image.Rectangle) evidence {
	e := examineRows(px, tile)
	if tile.Min.Y++; e.rippling > 0 {
		e.add(examineRows(px, tile))
	}
	return e
}

func examineRows(px *observe.Pixels, tile image.Rectangle) (e evidence) {
	left, right := max(tile.Min.X-groundRun, 0), min(tile.Max.X+ripple, px.Width)
	for y := tile.Min.Y; y < tile.Max.Y; y += 2 {
		row := px.Row(y, left, right)
		end := len(row)/4 - ripple
		e.pixels += max(end, 0)
		if end > 0 && bytes.Equal(row[4:4*end], row[:4*end-4]) {
			e.plain += end
			continue
		}
		for start, x := 0, 1; x <= end; x++ {
			before, green := row[4*x-3], row[4*x+1]
			if green == before && x < end {
				continue
			}
			if max(before, green)-min(before, green) >= visibleStep {
				e.steps++
			}
			if x-start >= plainRun {
				e.plain += x - start
			}
			if x-start >= groundRun && x < end {
				e.judge(row[4*x-3:])
			}
			start = x
		}
	}
	return e
}

// judge counts the end of a ground, whose last pixel starts row. Noise strays to
// both sides of it, unless it is white or black, and does not repeat as dots do.
func (e *evidence) judge(row []byte) {
	ground, turns, slope := int(row[0]), 0, 0
	lighter, darker := ground == math.MaxUint8, ground == 0
	var levels uint64 // a bit for each
	for i := 1; i <= ripple; i++ {
		level := int(row[4*i])
		switch away := max(level-ground, ground-level); {
		case away >= strongStep && turns == 0:
			e.crisp++
			return
		case away > faintStep:
			return
		case away > 0:
			levels, lighter, darker = levels|1<<(level-ground+faintStep), lighter || level > ground, darker || level < ground
		}
		if step := level - int(row[4*i-4]); step != 0 {
			if step*slope < -1 {
				turns++
			}
			slope = step
		}
		if turns >= 2 && lighter && darker && bits.OnesCount64(levels) >= 3 {
			e.rippling++
			return
		}
	}
}

// survey returns the tiles that areas touch, and the corners of those that are noisy.
func survey(px *observe.Pixels, areas []image.Rectangle) (tiles []image.Rectangle, noisy map[image.Point]bool) {
	tileAt := func(corner image.Point) image.Rectangle {
		return image.Rectangle{corner, corner.Add(image.Pt(tileSide, tileSide))}.Intersect(px.Bounds())
	}
	examined, listed := map[image.Point]evidence{}, map[image.Point]bool{}
	evidenceAt := func(corner image.Point) evidence {
		e, known := examined[corner]
		if !known {
			e = examine(px, tileAt(corner))
			examined[corner] = e
		}
		return e
	}
	noisy = map[image.Point]bool{}
	for _, area := range areas {
		area = area.Intersect(px.Bounds())
		for y := area.Min.Y / tileSide * tileSide; y < area.Max.Y; y += tileSide {
			for x := area.Min.X / tileSide * tileSide; x < area.Max.X; x += tileSide {
				corner := image.Pt(x, y)
				if listed[corner] {
					continue
				}
				tiles, listed[corner] = append(tiles, tileAt(corner)), true
				if isNoisy(func(steps image.Point) evidence { return evidenceAt(corner.Add(steps.Mul(tileSide))) }) {
					noisy[corner] = true
				}
			}
		}
	}
	return tiles, noisy
}
