package saccade

import (
	"slices"
	"sync"

	"saccade/internal/fault"
	"saccade/internal/step"
	"saccade/observe"
)

const (
	// keptSnapshots is how many of a client's observations can be the base of a diff.
	keptSnapshots = 32
	// keptTexts bounds the memory of what a client was told that texts say.
	keptTexts = 1 << 16
)

// A Client is one user of an Engine, with observations, screenshots and a
// focus region of its own. It is safe for concurrent use.
type Client struct {
	engine *Engine
	films  films

	mu        sync.Mutex
	snapshots []*observe.Snapshot // oldest first
	pictures  []placedPicture     // oldest first
	region    observe.Rect
	// texts holds, by id, what the client last heard that a text read from pixels says.
	texts map[string]string
}

// NewClient returns a Client that has seen nothing yet. It needs no closing.
func (e *Engine) NewClient() *Client { return &Client{engine: e, texts: map[string]string{}} }

// publish gives a copy of snap an id, and keeps it for diffs.
func (c *Client) publish(snap *observe.Snapshot) (*observe.Snapshot, error) {
	named := *snap
	var err error
	if named.ID, err = observe.NextID(c.engine.backends.Sources.IDs, observe.SnapshotIDs); err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.snapshots = append(slices.Delete(c.snapshots, 0, max(0, len(c.snapshots)+1-keptSnapshots)), &named)
	return &named, nil
}

// tell records that the client has been shown the elements.
func (c *Client) tell(elements ...observe.Element) {
	for _, e := range elements {
		if e.Key == "" && e.Role == observe.RoleText {
			c.view().Reread(e.ID, e.Name)
		}
	}
}

func (c *Client) tellDiff(diff observe.Diff) {
	c.tell(diff.Added...)
	for _, change := range diff.Changed {
		c.tell(change.Element)
	}
}

// recall returns a published snapshot by id, or the newest for "last".
func (c *Client) recall(id string) (*observe.Snapshot, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, snap := range slices.Backward(c.snapshots) {
		if snap.ID == id || id == "last" {
			return snap, nil
		}
	}
	return nil, fault.New(Stale, "observe without since", "%s is not one of your last %d observations", observe.Quote(id), keptSnapshots)
}

func (c *Client) scene() *step.Scene { return c.engine.runner.Scene(c.view()) }

// A viewpoint is a Client as the step loop sees it.
type viewpoint struct{ *Client }

func (c *Client) view() viewpoint { return viewpoint{c} }

func (v viewpoint) Region() observe.Rect {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.region
}

func (v viewpoint) Reread(id, name string) string {
	v.mu.Lock()
	defer v.mu.Unlock()
	was := v.texts[id]
	if len(v.texts) >= keptTexts {
		clear(v.texts)
	}
	v.texts[id] = name
	return was
}
