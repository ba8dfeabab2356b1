package observe

import (
	"cmp"
	"slices"
)

// byPosition returns siblings from top to bottom and left to right.
// Toolkits list widgets as they were added, which is often backwards. Those
// that overlap keep their order, which says which is on top.
func byPosition(nodes []*Node) []*Node {
	if len(nodes) < 2 || slices.ContainsFunc(nodes, func(n *Node) bool { return n.Bounds.Empty() }) {
		return nodes
	}
	groups := splitAtGaps(nodes, func(r Rect) (int, int) { return r.Top, r.Bottom })
	if len(groups) == 1 {
		groups = splitAtGaps(nodes, func(r Rect) (int, int) { return r.Left, r.Right })
	}
	if len(groups) == 1 {
		return nodes
	}
	ordered := make([]*Node, 0, len(nodes))
	for _, group := range groups {
		ordered = append(ordered, byPosition(group)...)
	}
	return ordered
}

// splitAtGaps groups nodes between the lines along one axis that cross none of them.
func splitAtGaps(nodes []*Node, span func(Rect) (from, to int)) [][]*Node {
	const slack = 2 // neighbours often share a border
	start := func(n *Node) int { from, _ := span(n.Bounds); return from }
	groupOf := make(map[*Node]int, len(nodes))
	count, reach := 0, 0
	for _, n := range slices.SortedStableFunc(slices.Values(nodes), func(a, b *Node) int { return cmp.Compare(start(a), start(b)) }) {
		from, to := span(n.Bounds)
		if count == 0 || from >= reach-slack {
			count, reach = count+1, to
		}
		groupOf[n], reach = count-1, max(reach, to)
	}
	groups := make([][]*Node, count)
	for _, n := range nodes {
		groups[groupOf[n]] = append(groups[groupOf[n]], n)
	}
	return groups
}
