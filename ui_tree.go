package saccade

import (
	"cmp"
	"context"
	"math"
	"slices"

	"saccade/internal/fault"
	"saccade/observe"
)

const (
	usualTreeDepth, maxTreeDepth = 50, 200
	usualTreeNodes, maxTreeNodes = 300, 5000
)

// UITree says which tree Client.UITree should return.
type UITree struct {
	Target   string `json:"target,omitempty" jsonschema:"A window or element. Default the focused window"`
	Depth    int    `json:"depth,omitempty" jsonschema:"Levels below the target. Default 50"`
	MaxNodes int    `json:"max_nodes,omitempty" jsonschema:"Default 300"`
	Offset   int    `json:"offset,omitempty" jsonschema:"Nodes to skip, to page on. Default 0"`
}

// A TreeNode is one object of an accessibility tree, before anything is folded or fused.
type TreeNode struct {
	// ID is empty for a node that observations leave out.
	ID          string         `json:"id,omitempty"`
	Depth       int            `json:"depth"`
	Role        observe.Role   `json:"role"`
	Name        string         `json:"name,omitempty"`
	Description string         `json:"description,omitempty"`
	Value       string         `json:"value,omitempty"`
	States      observe.States `json:"states"`
	Bounds      observe.Rect   `json:"bbox"`
	// Children also counts those that the depth leaves out.
	Children int `json:"children"`
}

// A TreeApp is the application behind a window.
type TreeApp struct {
	Window string `json:"window"`
	App    string `json:"app"`
	PID    int    `json:"pid"`
	// Problem says why it gives no tree, if so.
	Problem string `json:"problem,omitempty"`
}

// A TreeDump is part of an accessibility tree.
type TreeDump struct {
	// Nodes lists parents before their children. Open popups follow the window.
	Nodes []TreeNode `json:"nodes"`
	// NextOffset is 0 at the end.
	NextOffset int `json:"next_offset,omitempty"`
	// Truncated means that the application has more than can be read.
	Truncated bool `json:"truncated,omitempty"`
	// Focused is the node that has the keyboard, in whichever window.
	Focused *TreeNode `json:"focused"`
	// Apps has an entry for each visible window.
	Apps []TreeApp `json:"apps"`
}

// UITree returns a window's or an element's tree as its application gives it.
func (c *Client) UITree(ctx context.Context, u UITree) (TreeDump, error) {
	return call(ctx, c.engine, func(ctx context.Context) (TreeDump, error) {
		if min(u.Depth, u.MaxNodes, u.Offset) < 0 || u.Depth > maxTreeDepth || u.MaxNodes > maxTreeNodes {
			return TreeDump{}, fault.New(InvalidArgument, "ask for less, and page on with offset",
				"depth must be from 1 to %d, max_nodes from 1 to %d, and offset at least 0", maxTreeDepth, maxTreeNodes)
		}
		if c.engine.backends.Sources.Tree == nil {
			return TreeDump{}, fault.New(Unavailable, "call status for the remedy", "this desktop has no accessibility trees")
		}
		snap, err := c.engine.runner.Verifier.Look(ctx, observe.Options{})
		if err != nil {
			return TreeDump{}, err
		}
		trees, err := c.engine.runner.Observer.Trees(ctx, snap)
		if err != nil {
			return TreeDump{}, err
		}
		roots, truncated, err := c.treeRoots(ctx, u.Target, snap, trees)
		if err != nil {
			return TreeDump{}, err
		}

		ids := map[string]string{}
		for _, e := range slices.Concat(snap.Elements, snap.Unseen) {
			ids[e.Key] = e.ID
		}
		dump := TreeDump{Nodes: []TreeNode{}, Truncated: truncated, Apps: []TreeApp{}}
		seen, end := 0, min(u.Offset, math.MaxInt32/2)+cmp.Or(u.MaxNodes, usualTreeNodes)
		walk(roots, 0, cmp.Or(u.Depth, usualTreeDepth), func(n *observe.Node, depth int) {
			if seen++; seen > end {
				dump.NextOffset = end
			} else if seen > u.Offset {
				dump.Nodes = append(dump.Nodes, treeNode(n, depth, ids[n.Key]))
			}
		})
		for _, w := range snap.Windows {
			tree, asked := trees[w.ID]
			if asked {
				dump.Apps = append(dump.Apps, TreeApp{Window: w.ID, App: w.App, PID: w.PID, Problem: problemOf(tree)})
			}
			walk(rootsOf(tree), 0, maxTreeDepth, func(n *observe.Node, depth int) {
				if w.Focused && n.States.Has(observe.Focused) {
					dump.Focused = new(treeNode(n, depth, ids[n.Key]))
				}
			})
		}
		return dump, nil
	})
}

// treeRoots returns the nodes that a target stands for.
func (c *Client) treeRoots(ctx context.Context, target string, snap *observe.Snapshot, trees map[string]observe.Tree) (roots []*observe.Node, truncated bool, err error) {
	window, _ := snap.FocusedWindow()
	var element observe.Element
	if target != "" {
		found, err := c.locateOne(ctx, c.scene(), target, nil)
		if err != nil {
			return nil, false, err
		}
		window, element = found.Matches[0].Window, found.Matches[0].Element
	}
	for range snap.Windows {
		if window.Kind == observe.KindPopup {
			window, _ = snap.Window(window.Owner)
		}
	}
	tree := trees[window.ID]
	if element.ID == "" && (target == "" || tree.Root != nil) {
		return rootsOf(tree), tree.Truncated, nil
	}
	walk(rootsOf(tree), 0, maxTreeDepth, func(n *observe.Node, _ int) {
		if n.Key == element.Key {
			roots = []*observe.Node{n}
		}
	})
	if roots == nil {
		return nil, false, fault.New(Unavailable, "observe it instead", "%s has no tree: %s", observe.Quote(target), cmp.Or(problemOf(tree), "it is out of view, or known from pixels alone"))
	}
	return roots, tree.Truncated, nil
}

func problemOf(tree observe.Tree) string {
	if tree.Err != nil {
		return fault.From(tree.Err).Message
	}
	return tree.Absent
}

func rootsOf(tree observe.Tree) (roots []*observe.Node) {
	if tree.Root != nil {
		roots = append(roots, tree.Root)
	}
	for _, popup := range tree.Popups {
		roots = append(roots, popup.Root)
	}
	return roots
}

func walk(nodes []*observe.Node, depth, deepest int, visit func(n *observe.Node, depth int)) {
	for _, n := range nodes {
		if visit(n, depth); depth < deepest {
			walk(n.Children, depth+1, deepest, visit)
		}
	}
}

func treeNode(n *observe.Node, depth int, id string) TreeNode {
	return TreeNode{
		ID: id, Depth: depth, Role: n.Role, Name: n.Name, Description: n.Description, Value: n.Value,
		States: n.States, Bounds: n.Bounds, Children: len(n.Children),
	}
}
