package assemble

import "slices"

const nothingToIntegrate = "Only GNOME and KDE Plasma on Wayland need this."

// remark has status ask problem what is amiss with a capability that has a back end.
func (d *Desktop) remark(need string, problem func() error) {
	if d.remarks == nil {
		d.remarks = map[string]func() error{}
	}
	d.remarks[need] = problem
}

// backends returns what was probed, with the remarks that hold now.
func (d *Desktop) backends() []Capability {
	all := slices.Clone(d.probed)
	for i, c := range all {
		if problem := d.remarks[c.Name]; problem != nil {
			all[i] = capability(c.Name, c.Backend, problem())
			all[i].Backend = c.Backend
		}
	}
	return all
}
