package saccade

// Backend names the back end that serves a capability, such as "capture" or
// "input", as Status would, but at no cost. It is empty if there is none.
func (e *Engine) Backend(capability string) string {
	if e.desktop == nil {
		return ""
	}
	return e.desktop.Backend(capability)
}
