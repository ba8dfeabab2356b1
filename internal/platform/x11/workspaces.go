package x11

import (
	"context"
	"strconv"
	"strings"

	"saccade/observe"
)

// Layout implements observe.LayoutSource, with the workspaces alone.
func (c *Client) Layout(ctx context.Context) (observe.Layout, error) {
	return ask(ctx, c, func(context.Context) (layout observe.Layout, err error) {
		const most = 1024
		names := strings.Split(c.property(c.root, c.atoms.desktopNames).text(), "\x00")
		current := c.property(c.root, c.atoms.currentDesktop).words().at(0)
		for i := range min(c.property(c.root, c.atoms.desktopCount).words().at(0), most) {
			name := strconv.Itoa(int(i) + 1)
			if int(i) < len(names) && names[i] != "" {
				name = names[i]
			}
			layout.Workspaces = append(layout.Workspaces, observe.Workspace{Name: name, Visible: i == current})
		}
		return layout, nil
	})
}
