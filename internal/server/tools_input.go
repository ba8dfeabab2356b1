package server

import (
	"context"

	"saccade"
)

func inputTools() []*tool {
	return []*tool{
		defineAction[saccade.Click](spec{
			name: "click", category: Input, risk: Acts,
			doc: "Click a target, once it is unique, in view, enabled and uncovered. Returns a verdict and what changed.",
		}),
		defineAction[saccade.Type](spec{
			name: "type", category: Input, risk: Acts,
			doc: "Type text into a field, focusing it first, and read it back.",
		}),
		defineAction[saccade.Press](spec{
			name: "press", category: Input, risk: Acts,
			doc: "Press keys or shortcuts.",
		}),
		defineAction[saccade.Scroll](spec{
			name: "scroll", category: Input, risk: Acts,
			doc: "Turn the wheel, optionally until a target is in view.",
		}),
		defineAction[saccade.Drag](spec{
			name: "drag", category: Input, risk: Acts,
			doc: "Drag and drop, once both ends are in view.",
		}),
		defineAction[saccade.Move](spec{
			name: "move", category: Input, risk: Acts,
			doc: "Hover: move the pointer, and report a tooltip.",
		}),
		defineAction[saccade.Invoke](spec{
			name: "invoke", category: Input, risk: Acts,
			doc: "Set a value, choose an option, follow a menu path or select text in one call, and read it back.",
		}),
		stepsTool(),
	}
}

// defineAction makes a tool whose arguments are the fields of an action.
func defineAction[A saccade.Action](s spec) *tool {
	return define(s, func(ctx context.Context, c *call, action A) (reply, error) {
		result, err := c.Do(ctx, action)
		if err != nil {
			return reply{}, err
		}
		return c.resultReply(result), nil
	})
}
