package saccade

import (
	"context"

	"saccade/act"
	"saccade/internal/fault"
	"saccade/verify"
)

// RunCommand runs argv in dir, or the current folder, with the desktop's
// environment and no shell, and waits until it or ctx ends. It counts as an
// action. The policy on commands is the server's to apply, and is not applied here.
func (c *Client) RunCommand(ctx context.Context, argv []string, dir string) (act.Output, error) {
	return acting(ctx, c.engine, verify.MaxWait, func(ctx context.Context) (act.Output, error) {
		b := c.engine.backends
		if b.Devices.Commander == nil {
			return act.Output{}, fault.New(Unavailable, "call status for the remedy", "this desktop runs no commands")
		}
		if b.Gate != nil {
			if err := b.Gate(ctx); err != nil {
				return act.Output{}, err
			}
		}
		return b.Devices.Commander.Run(ctx, argv, dir)
	})
}
