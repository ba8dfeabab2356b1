package assemble

// Backend names the back end that was picked for a capability, if one was.
func (d *Desktop) Backend(capability string) string {
	for _, c := range d.probed {
		if c.Name == capability {
			return c.Backend
		}
	}
	return ""
}
