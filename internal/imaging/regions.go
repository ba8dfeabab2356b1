package imaging

import (
	"encoding/binary"
	"image"
)

// A run is a stretch of one row, from x0 up to x1.
type run struct{ y, x0, x1 int32 }

func (r run) box() image.Rectangle {
	return image.Rectangle{image.Pt(int(r.x0), int(r.y)), image.Pt(int(r.x1), int(r.y)+1)}
}

// A region is a connected set of runs, listed in reading order.
type region struct {
	box  image.Rectangle
	runs []run
}

// splitRuns cuts every row of mask into the runs that are set and those that
// are zero. For each set run, before is the index of the zero run to its left, or -1.
func splitRuns(mask *image.Gray) (set, zero []run, before []int32) {
	width := mask.Rect.Dx()
	for y := range mask.Rect.Dy() {
		row := mask.Pix[y*mask.Stride:][:width]
		for x := 0; x < width; {
			start, left := x, int32(-1)
			for x+8 <= width && binary.LittleEndian.Uint64(row[x:]) == 0 {
				x += 8
			}
			for x < width && row[x] == 0 {
				x++
			}
			if x > start {
				left = int32(len(zero))
				zero = append(zero, run{int32(y), int32(start), int32(x)})
			}
			for start = x; x < width && row[x] != 0; {
				x++
			}
			if x > start {
				set, before = append(set, run{int32(y), int32(start), int32(x)}), append(before, left)
			}
		}
	}
	return set, zero, before
}

// A forest is a union-find structure in which each set's root is its lowest member.
type forest []int32

func newForest(size int) forest {
	f := make(forest, size)
	for i := range f {
		f[i] = int32(i)
	}
	return f
}

func (f forest) root(i int) int {
	for int(f[i]) != i {
		f[i] = f[f[i]]
		i = int(f[i])
	}
	return i
}

func (f forest) join(a, b int) {
	a, b = f.root(a), f.root(b)
	f[max(a, b)] = int32(min(a, b))
}

// number gives each set a number, in the order of their lowest members.
func (f forest) number() (labels []int32, count int) {
	labels = make([]int32, len(f))
	for i := range f {
		if root := f.root(i); root != i {
			labels[i] = labels[root]
			continue
		}
		labels[i] = int32(count)
		count++
	}
	return labels, count
}

// connect groups runs, given in reading order, into regions, and says which
// each belongs to. With a reach of 1, touching at a corner is enough.
func connect(runs []run, reach int32) (regions []region, labels []int32) {
	sets := newForest(len(runs))
	above := 0
	for i, r := range runs {
		for runs[above].y < r.y-1 || runs[above].y < r.y && runs[above].x1+reach <= r.x0 {
			above++
		}
		for j := above; runs[j].y < r.y && runs[j].x0 < r.x1+reach; j++ {
			sets.join(i, j)
		}
	}
	labels, count := sets.number()
	sizes := make([]int, count)
	for _, label := range labels {
		sizes[label]++
	}
	regions, store := make([]region, count), make([]run, len(runs))
	for i, size := range sizes {
		regions[i].runs, store = store[:0:size], store[size:]
	}
	for i, r := range runs {
		g := &regions[labels[i]]
		g.box, g.runs = g.box.Union(r.box()), append(g.runs, r)
	}
	return regions, labels
}

// solidity returns the share of the box that the region covers.
func (g region) solidity() float64 {
	covered := 0
	for _, r := range g.runs {
		covered += int(r.x1 - r.x0)
	}
	return float64(covered) / float64(g.box.Dx()*g.box.Dy())
}

// fill returns the share of the box that lies between the ends of the region's
// rows: 1 for a rectangle and 0.79 for a disc, whatever holes they have.
func (g region) fill() float64 {
	covered := 0
	for i := 0; i < len(g.runs); {
		first := g.runs[i]
		for i < len(g.runs) && g.runs[i].y == first.y {
			i++
		}
		covered += int(g.runs[i-1].x1 - first.x0)
	}
	return float64(covered) / float64(g.box.Dx()*g.box.Dy())
}
