package saccade

import (
	"context"

	"saccade/internal/assemble"
	"saccade/internal/fault"
	"saccade/observe"
	"saccade/templates"
)

// SaveTemplate says what Client.SaveTemplate should cut from the screen.
type SaveTemplate struct {
	Name string
	// Area must not be zero.
	Area
	// Replace overwrites a template of the same name.
	Replace bool
}

// SaveTemplate saves part of the screen, to be found again as: template "NAME".
func (c *Client) SaveTemplate(ctx context.Context, s SaveTemplate) (templates.Info, error) {
	return withModels(ctx, c, func(ctx context.Context, models *assemble.Models) (templates.Info, error) {
		if s.isZero() {
			return templates.Info{}, fault.New(InvalidArgument, "give a target or a region", "a template needs a part of the screen")
		}
		p, err := c.place(ctx, s.Area, observe.Minimal)
		if err != nil {
			return templates.Info{}, err
		}
		size, scale, err := c.resolution(&p)
		if err != nil {
			return templates.Info{}, err
		}
		if len(p.notes) > 0 {
			return templates.Info{}, fault.New(Covered, "bring all of it into view", "not all of it shows: %s", p.notes[0])
		}
		return models.Templates.Save(s.Name, c.compose(p.bounds, size).RGBA, scale, s.Replace)
	})
}

// Templates lists the saved templates.
func (c *Client) Templates(ctx context.Context) ([]templates.Info, error) {
	return withModels(ctx, c, func(_ context.Context, models *assemble.Models) ([]templates.Info, error) {
		return models.Templates.List()
	})
}

// DeleteTemplate removes a template's file.
func (c *Client) DeleteTemplate(ctx context.Context, name string) error {
	_, err := withModels(ctx, c, func(_ context.Context, models *assemble.Models) (struct{}, error) {
		return struct{}{}, models.Templates.Delete(name)
	})
	return err
}

// withModels is call for what needs the models that the settings chose.
func withModels[T any](ctx context.Context, c *Client, run func(context.Context, *assemble.Models) (T, error)) (T, error) {
	return call(ctx, c.engine, func(ctx context.Context) (none T, err error) {
		if c.engine.desktop == nil {
			return none, fault.New(Unavailable, "use Open, or the packages templates and models/vlm", "an Engine from New has no template folder or vision model")
		}
		return run(ctx, c.engine.desktop.Models)
	})
}
