package sightbench

import "saccade/observe"

// formTargets lists the searches for a form. Its page was written for them, so every fact counts.
func (s *Shot) formTargets() []target {
	all := make([]target, len(s.Truth))
	for i := range s.Truth {
		fact := &s.Truth[i]
		name := observe.Quote(fact.Name)
		switch {
		case fact.Decoy:
			all[i] = target{Decoy, "field " + name, nil}
		case fact.States.Has(observe.Multiline):
			all[i] = target{TextArea, "field " + name, fact}
		case fact.Role == observe.RoleTextbox || fact.Role == observe.RoleSpinButton:
			all[i] = target{Field, "field " + name, fact}
		case fact.Role == observe.RoleCombobox:
			all[i] = target{DropDown, "combobox " + name, fact}
		case fact.Role == observe.RoleSwitch:
			all[i] = target{Switch, "switch " + name, fact}
		case fact.Role == observe.RoleCheckbox || fact.Role == observe.RoleRadio:
			all[i] = target{Toggle, string(fact.Role) + " " + name, fact}
		default:
			all[i] = target{Text, name, fact}
		}
	}
	return all
}
