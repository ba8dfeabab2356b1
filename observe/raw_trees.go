package observe

import "context"

// Trees returns, by window id, the trees of the visible windows of a recent
// snapshot as their applications give them.
func (o *Observer) Trees(ctx context.Context, snap *Snapshot) (map[string]Tree, error) {
	select {
	case o.turn <- struct{}{}:
		defer func() { <-o.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	trees := map[string]Tree{}
	// A snapshot lists no masked window.
	for i, tree := range o.readTrees(ctx, snap.Windows, nil, Options{}) {
		if tree.Root != nil || tree.Err != nil || tree.Absent != "" {
			trees[snap.Windows[i].ID] = tree
		}
	}
	return trees, ctx.Err()
}
