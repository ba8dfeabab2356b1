package guard

// On returns the same policy for the host desktop, or for a private one.
func (p *Policy) On(host bool) *Policy {
	moved := *p
	moved.host = host
	return &moved
}
