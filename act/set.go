package act

// Devices is everything that a desktop can be acted on with. Any may be nil.
type Devices struct {
	Pointer    Pointer
	Keyboard   Keyboard
	Manager    WindowManager
	Clipboard  Clipboard
	Invoker    Invoker
	Launcher   Launcher
	Commander  Commander
	Overlay    Overlay
	Touchpad   Touchpad
	Compositor Compositor
}
