package server

import (
	"slices"

	"saccade"
	"saccade/internal/fault"
	"saccade/internal/guard"
	"saccade/internal/settings"
)

// narrowed returns the settings as they hold for the caller.
func (c Caller) narrowed(s saccade.Settings) (saccade.Settings, error) {
	if c.Role == "" {
		return s, nil
	}
	role, err := guard.RoleOf(s, c.Role)
	if err != nil {
		return s, err
	}
	return guard.Narrow(s, role)
}

// offer picks the tools that both the server's filters and the caller's role let through.
func (r *rules) offer(caller Caller) (err error) {
	if r.offered, err = offered(r.all, r.settings.Server); err == nil && caller.Role != "" {
		r.offered, err = withinRole(r.offered, r.all, r.settings.Roles[caller.Role])
	}
	return err
}

// withinRole returns those of the tools that the role's own filters let through.
func withinRole(tools, all []*tool, role settings.Role) ([]*tool, error) {
	filters := settings.Server{Categories: role.Categories, AllowTools: role.AllowTools, DenyTools: role.DenyTools}
	if len(filters.Categories) == 0 {
		filters.Categories = []string{"all"}
	}
	granted, err := offered(all, filters)
	return slices.DeleteFunc(slices.Clone(tools), func(t *tool) bool {
		least, _ := t.risks()
		return findTool(granted, t.name) == nil || !hostAllows(role, t, least)
	}), err
}

// hostAllows holds to the role's host what concerns the whole machine, whatever the desktop is: the os_
// tools, and resume, as the server has only a remote client's word that a person agreed.
func hostAllows(role settings.Role, t *tool, risk Risk) bool {
	return t.category != System && t.name != "resume" || role.Host == "input" || role.Host == "read" && risk == Reads
}

// deniesByName reports whether the server's filters or the caller's role name the tool as one to deny.
func (s *Server) deniesByName(tool string) bool {
	return slices.Contains(s.settings.Server.DenyTools, tool) || slices.Contains(s.settings.Roles[s.caller.Role].DenyTools, tool)
}

// remedy adds to the next step for a refusal that the caller's role may be the cause of.
func (c Caller) remedy(local string) string {
	if c.Role == "" {
		return local
	}
	return local + ", and for a key whose role allows this"
}

func (c Caller) notOffered(tool string) error {
	return fault.New(fault.Denied, c.remedy("ask the user to change the tool filters"), "%s is not offered by this server", tool)
}
