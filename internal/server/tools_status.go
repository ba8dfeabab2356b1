package server

import "context"

func statusTool() *tool {
	return define(spec{
		name: "status", category: Always, risk: Reads,
		doc: "Report the desktop, what works on it, and the remedy for what does not.",
	}, runStatus)
}

func runStatus(ctx context.Context, c *call, _ struct{}) (reply, error) {
	status, err := c.engine.Status(ctx)
	if err != nil {
		return reply{}, err
	}
	status.ReadOnly = status.ReadOnly || c.server.settings.Server.ReadOnly
	return reply{data: status, text: status.String()}, nil
}
