// Package wayland captures the screen and sends input on compositors that have
// the wlroots protocols, such as sway, labwc, Wayfire and Hyprland.
package wayland
