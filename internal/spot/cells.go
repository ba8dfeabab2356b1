package spot

import (
	"image"
	"math"
	"slices"

	"saccade/internal/onnx"
	"saccade/observe"
)

// The network's output, as in train/things.py and train/spotter.py.
const (
	cellSide     = 4 // pixels
	distanceUnit = 8

	text, toggle, field, icon, kinds = 0, 1, 2, 3, 4

	// The first channel of each group, after one for each kind's core.
	sidesAt, toggleRolesAt, statesAt, fieldRolesAt = 4, 20, 23, 26
)

var (
	roles = [kinds][]observe.Role{
		text: {observe.RoleText}, icon: {observe.RoleIcon},
		toggle: {observe.RoleCheckbox, observe.RoleRadio, observe.RoleSwitch},
		field:  {observe.RoleTextbox, observe.RoleCombobox},
	}
	states = []observe.States{0, observe.Checked, observe.Mixed}
)

// arrowCells is how many cells at the end of a field tell whether it drops down.
const arrowCells = 4

// leastLogit is that of the least likely cell that counts, at a probability of about 0.3.
const leastLogit = -0.85

// A cell is a place in the core of a thing, and what the network says of that thing there.
type cell struct {
	place
	score float32
	// sides are the distances to the left, top, right and bottom.
	sides         [4]float32
	roles, states [3]float32 // probabilities
}

type place struct {
	kind int
	image.Point
}

func moved(cells []cell, by image.Point) []cell {
	cells = slices.Clone(cells)
	for i := range cells {
		cells[i].Point = cells[i].Add(by)
	}
	return cells
}

// cellsOf returns the cells of the network's output that lie within a box of its input.
func cellsOf(scores onnx.Tensor, within image.Rectangle) (cells []cell) {
	columns := int(scores.Shape[3])
	plane := columns * int(scores.Shape[2])
	for kind := range kinds {
		for y := within.Min.Y / cellSide; y < within.Max.Y/cellSide; y++ {
			for x := within.Min.X / cellSide; x < within.Max.X/cellSide; x++ {
				if channels := scores.Floats[y*columns+x:]; channels[kind*plane] >= leastLogit {
					cells = append(cells, cellAt(place{kind, image.Pt(x, y)}, func(channel int) float32 { return channels[channel*plane] }))
				}
			}
		}
	}
	return cells
}

func cellAt(at place, channel func(int) float32) cell {
	exp := func(logit float32) float32 { return float32(math.Exp(float64(min(logit, 50)))) }
	softmax := func(first, count int) (probabilities [3]float32) {
		for i := range count {
			for j := range count {
				probabilities[i] += exp(channel(first+j) - channel(first+i))
			}
			probabilities[i] = 1 / probabilities[i]
		}
		return probabilities
	}
	c := cell{place: at, score: 1 / (1 + exp(-channel(at.kind))), roles: [3]float32{1}, states: [3]float32{1}}
	for side := range c.sides {
		c.sides[side] = distanceUnit * channel(sidesAt+4*at.kind+side)
	}
	switch at.kind {
	case toggle:
		c.roles, c.states = softmax(toggleRolesAt, len(roles[toggle])), softmax(statesAt, len(states))
	case field:
		c.roles = softmax(fieldRolesAt, len(roles[field]))
	}
	return c
}

// side returns where the cell puts one side of its thing, in logical pixels.
func (c cell) side(side int) float64 {
	centre := [2]int{c.X, c.Y}[side%2]*cellSide + cellSide/2
	return float64(centre) + float64(c.sides[side])*float64(side/2*2-1)
}

// agrees reports whether two neighbours are of one thing, and not of lines that are set close.
func (c cell) agrees(other cell) bool {
	apart := math.Abs(c.side(1)+c.side(3)-other.side(1)-other.side(3)) / 2
	return apart <= max(c.side(3)-c.side(1), other.side(3)-other.side(1))/2
}

// things joins neighbouring cells.
func (v view) things(cells []cell) (things []Thing) {
	free := make(map[place]int, len(cells))
	for i, c := range cells {
		free[c.place] = i
	}
	var core []cell
	for _, first := range cells {
		if _, ok := free[first.place]; !ok {
			continue
		}
		delete(free, first.place)
		core = append(core[:0], first)
		for i := 0; i < len(core); i++ {
			for n := range 9 {
				next := place{first.kind, core[i].Add(image.Pt(n%3-1, n/3-1))}
				if at, ok := free[next]; ok && core[i].agrees(cells[at]) {
					delete(free, next)
					core = append(core, cells[at])
				}
			}
		}
		if thing := v.thingOf(core); !thing.Box.Empty() {
			things = append(things, thing)
		}
	}
	return things
}

// thingOf takes each end of a thing from the cells nearest to it, and the rest from all.
func (v view) thingOf(core []cell) Thing {
	left, right := core[0].X, core[0].X
	for _, c := range core {
		left, right = min(left, c.X), max(right, c.X)
	}
	var sides, weights [4]float64
	var role, state [3]float64
	var votes float64
	best := make([]float64, right-left+1) // in each column
	for _, c := range core {
		weight := float64(c.score * c.score)
		for side, counts := range [4]bool{c.X <= left+1, true, c.X >= right-1, true} {
			if counts {
				sides[side], weights[side] = sides[side]+weight*c.side(side), weights[side]+weight
			}
		}
		if c.kind != field || c.X >= right-arrowCells {
			for i := range role {
				role[i], state[i] = role[i]+weight*float64(c.roles[i]), state[i]+weight*float64(c.states[i])
			}
			votes += weight
		}
		best[c.X-left] = max(best[c.X-left], float64(c.score))
	}
	slices.Sort(best)
	likeliestRole, likeliestState := slices.Index(role[:], slices.Max(role[:])), slices.Index(state[:], slices.Max(state[:]))
	return Thing{
		Role: roles[core[0].kind][likeliestRole], States: states[likeliestState],
		Box:   v.toDevice(sides[0]/weights[0], sides[1]/weights[1], sides[2]/weights[2], sides[3]/weights[3]),
		Score: best[len(best)/2], RoleScore: role[likeliestRole] / votes, StateScore: state[likeliestState] / votes,
	}
}
