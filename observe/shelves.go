package observe

import "slices"

const (
	// shelfHeight is in logical pixels: about one row of controls.
	shelfHeight = 32
	// maxShelves is how many shelves a box may span before it counts as near everything.
	maxShelves = 16
)

// shelves finds, among many boxes, those that are level with another.
type shelves struct {
	boxes []Rect
	// byShelf and tall hold indexes of boxes, in ascending order.
	byShelf map[int][]int
	tall    []int
	found   []int
}

func shelvesOf(box Rect) (first, last int) { return box.Top / shelfHeight, box.Bottom / shelfHeight }

// add gives box the next index.
func (s *shelves) add(box Rect) {
	index := len(s.boxes)
	s.boxes = append(s.boxes, box)
	first, last := shelvesOf(box)
	if last-first >= maxShelves {
		s.tall = append(s.tall, index)
		return
	}
	if s.byShelf == nil {
		s.byShelf = map[int][]int{}
	}
	for shelf := first; shelf <= last; shelf++ {
		s.byShelf[shelf] = append(s.byShelf[shelf], index)
	}
}

// near returns, in ascending order, the indexes of all boxes that share a row
// of pixels with box, and of some others. They are good until the next call.
func (s *shelves) near(box Rect) []int {
	s.found = s.found[:0]
	first, last := shelvesOf(box)
	if last-first >= maxShelves {
		for index := range s.boxes {
			s.found = append(s.found, index)
		}
		return s.found
	}
	s.found = append(s.found, s.tall...)
	for shelf := first; shelf <= last; shelf++ {
		s.found = append(s.found, s.byShelf[shelf]...)
	}
	slices.Sort(s.found)
	return slices.Compact(s.found)
}
