package server

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"saccade"
	"saccade/internal/fault"
)

func statusTool() *tool {
	return define(spec{
		name: "status", category: Always, risk: Reads,
		doc: "Report the desktop, what works on it, and the remedy for what does not.",
	}, runStatus)
}

type statusData struct {
	saccade.Status
	Mode string `json:"policy"`
	// Secrets holds their names.
	Secrets []string `json:"secrets,omitempty"`
	// Stopped says by whom and why, while a stop is on.
	Stopped string `json:"stopped,omitempty"`
}

func runStatus(ctx context.Context, c *call, _ struct{}) (reply, error) {
	status, err := c.engine.Status(ctx)
	if err != nil {
		return reply{}, err
	}
	status.ReadOnly = status.ReadOnly || c.server.settings.Server.ReadOnly
	data := statusData{Status: status, Mode: c.server.policy.Mode(), Secrets: slices.Sorted(maps.Keys(c.server.settings.Secrets))}
	text := status.String() + "policy: " + data.Mode + "\n"
	if len(data.Secrets) > 0 {
		text += fmt.Sprintf("secrets: %q\n", data.Secrets)
	}
	if stopped := c.server.stop().Err(); stopped != nil {
		data.Stopped = fault.From(stopped).Message
		text += "stopped: " + data.Stopped
	}
	return reply{data: data, text: text}, nil
}
