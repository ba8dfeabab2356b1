// Package wire is a small Wayland client.
//
// One lock guards a connection, its objects and whatever state their handlers
// touch. Event handlers run under it, as do the functions given to [Conn.Do],
// [Conn.Call] and [Conn.Wait]; requests may be made only from those places.
// A handler owns the files it is given, and must not block.
//
// To regenerate the bindings, set WLR_PROTOCOLS to the protocol directory of a
// wlroots checkout, and install libwayland-dev, plasma-wayland-protocols and
// wayland-protocols 1.37 or later.
package wire

//go:generate go run ./gen bindings.go /usr/share/wayland /usr/share/wayland-protocols /usr/share/plasma-wayland-protocols $WLR_PROTOCOLS
