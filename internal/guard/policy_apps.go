package guard

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"saccade/act"
	"saccade/observe"
)

// spellings returns an application's id with its last part, as "mousepad" is of "org.xfce.mousepad".
func spellings(id string) []string {
	id = strings.TrimSuffix(id, ".desktop")
	return []string{id, id[strings.LastIndex(id, ".")+1:]}
}

// appNames returns what a window's application is called: its id and its program's name.
func appNames(w observe.Window) []string {
	all := spellings(w.App)
	if program := programOf(w.PID); program != "" {
		all = append(all, programNames(program)...)
	}
	return all
}

func (p *Policy) limitsApps() bool { return p.strict() || !p.allowApps.empty() }

// Mask returns what tells the windows that are off limits, or nil if none can be.
func (p *Policy) Mask() observe.Mask {
	if !p.limitsApps() && p.denyApps.empty() && p.allowWindows.empty() && p.denyWindows.empty() {
		return nil
	}
	return func(w observe.Window, all []observe.Window) bool {
		// Where the desktop does not say whose dialog a window is, it may be that of any of its process's.
		mayBeOwned := !w.OwnerKnown && w.OwnerHandle == "" && slices.ContainsFunc(all, func(other observe.Window) bool {
			return other.PID == w.PID && (w.PID != 0 || other.App == w.App) && p.denyWindows.match(other.Title)
		})
		app := appNames(w)
		// A dialog or a menu shares its owner's fate, whatever its own title.
		titleAllowed := p.allowWindows.empty() || p.allowWindows.match(w.Title) || w.OwnerHandle != ""
		return p.denyApps.match(app...) || p.denyWindows.match(w.Title) || mayBeOwned || !titleAllowed || p.limitsApps() && !p.allowApps.match(app...)
	}
}

// CheckApp refuses to start argv if the lists of applications rule it out. An
// installed application with that very command lends it its id and name.
func (p *Policy) CheckApp(argv []string, installed []act.App) error {
	if len(argv) == 0 {
		return nil
	}
	program := argv[0]
	if elsewhere(program) {
		if _, err := p.CheckPath(program); err != nil {
			return err
		}
	}
	// A program that merely has a listed name, in some other folder, is not that application.
	var trusted []string
	path, _ := exec.LookPath(program)
	if onPath, err := exec.LookPath(filepath.Base(program)); filepath.Base(program) == program || err == nil && resolve(onPath) == resolve(path) {
		trusted = append(trusted, programNames(program)...)
	}
	suspected := programNames(program)
	if path != "" {
		suspected = append(suspected, programNames(resolve(path))...)
	}
	for _, app := range installed {
		if slices.Equal(app.Command, argv) {
			trusted = append(append(trusted, spellings(app.ID)...), app.Name)
		}
	}
	switch {
	case p.denyApps.match(slices.Concat(trusted, suspected)...):
		return denied("policy.deny_apps", "the application %s is denied", observe.Quote(program))
	case p.limitsApps() && !p.allowApps.match(trusted...):
		return denied("policy.allow_apps", "the application %s is not listed", observe.Quote(program))
	}
	return nil
}

// ListsApps reports whether CheckApp can refuse anything.
func (p *Policy) ListsApps() bool { return p.limitsApps() || !p.denyApps.empty() }
