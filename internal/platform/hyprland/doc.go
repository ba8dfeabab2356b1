// Package hyprland lists and changes windows through Hyprland's control socket,
// under a classic configuration or a Lua one.
package hyprland
