//go:build linux

package sway

import (
	"context"
	"encoding/json"
	"strings"
)

// PickKeyboard has sway put a keyboard to use on a seat that uses none, which it
// does for any that is configured. So one that is enabled is enabled again: a
// real one if there is any, since sway may reset a virtual one's keymap.
func (c *Client) PickKeyboard(ctx context.Context) error {
	reply, err := c.Query(ctx, "get_inputs")
	if err != nil {
		return err
	}
	var inputs []struct {
		Identifier string `json:"identifier"`
		Type       string `json:"type"`
		Libinput   *struct {
			SendEvents string `json:"send_events"`
		} `json:"libinput"`
	}
	if err := json.Unmarshal(reply, &inputs); err != nil {
		return unreachable(err)
	}
	picked := ""
	for _, input := range inputs {
		switch {
		case input.Type != "keyboard", strings.ContainsAny(input.Identifier, `"'\$`): // a device chooses its own name
		case input.Libinput == nil && picked == "", input.Libinput != nil && input.Libinput.SendEvents == "enabled":
			picked = input.Identifier
		}
	}
	if picked != "" {
		_, err = c.Command(ctx, `input "`+picked+`" events enabled`)
	}
	return err
}
