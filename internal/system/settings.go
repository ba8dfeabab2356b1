package system

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"saccade/internal/fault"
	"saccade/verify"
)

// Settings asks for the machine's settings, or for a change to one.
type Settings struct {
	Action  string `json:"action,omitempty" enum:"get,set" jsonschema:"Default set if there is a value, else get"`
	Setting string `json:"setting,omitempty" enum:"timezone,ntp,hostname,locale,keymap" jsonschema:"For get, default all"`
	Value   string `json:"value,omitempty" jsonschema:"Such as Europe/Paris, on or off, web-1, de_DE.UTF-8 or LC_TIME=de_DE.UTF-8, de"`
}

// Writes reports whether the call is for PlanSetting.
func (in Settings) Writes() bool { return in.Action == "set" || in.Action == "" && in.Value != "" }

// Subject names the setting, if it is one.
func (in Settings) Subject() string {
	if _, known := machineSettings[in.Setting]; !known {
		return ""
	}
	return in.Setting
}

// A setting is a property of a daemon, with the method and the command that change it.
type setting struct {
	service
	property, method string
	program, verb    string
	syntax           *regexp.Regexp
	example          string
}

var machineSettings = map[string]setting{
	"timezone": {timedated, "Timezone", "SetTimezone", "timedatectl", "set-timezone", regexp.MustCompile(`^[A-Za-z][\w+/-]{0,63}$`), "Europe/Paris"},
	"ntp":      {timedated, "NTP", "SetNTP", "timedatectl", "set-ntp", regexp.MustCompile(`^(on|off)$`), "on or off"},
	"hostname": {hostnamed, "StaticHostname", "SetStaticHostname", "hostnamectl", "set-hostname", regexp.MustCompile(`^[A-Za-z0-9]([A-Za-z0-9.-]{0,62}[A-Za-z0-9])?$`), "web-1"},
	"locale":   {localed, "Locale", "SetLocale", "localectl", "set-locale", regexp.MustCompile(`^(LANG|LC_[A-Z]+)=\w[\w.@-]{0,63}$`), "de_DE.UTF-8"},
	"keymap":   {localed, "VConsoleKeymap", "SetVConsoleKeyboard", "localectl", "set-keymap", regexp.MustCompile(`^\w[\w.-]{0,63}$`), "de"},
}

// current returns a setting as its value is written.
func (b *bus) current(ctx context.Context, s setting) (string, error) {
	all, err := b.variants(ctx, s.service)
	switch value := all[s.property].Value().(type) {
	case bool:
		return map[bool]string{true: "on", false: "off"}[value], err
	case []string:
		return strings.Join(value, " "), err
	case string:
		return value, err
	}
	return "", err
}

// Settings reads one or all. Of all, one that cannot be read is named in the note.
func (h *Host) Settings(ctx context.Context, in Settings) (Report, error) {
	if err := oneOf("action", in.Action, "", "get", "set"); err != nil {
		return Report{}, err
	}
	if in.Value != "" {
		return Report{}, fault.New(fault.InvalidArgument, "use action set", "get takes no value")
	}
	names := sortedKeys(machineSettings)
	if in.Setting != "" {
		if err := oneOf("setting", in.Setting, names...); err != nil {
			return Report{}, err
		}
		names = []string{in.Setting}
	}
	b, err := h.dial(ctx, System)
	if err != nil {
		return Report{}, err
	}
	var rows []property
	var unread []string
	for _, name := range names {
		value, err := b.current(ctx, machineSettings[name])
		switch {
		case err == nil:
			rows = append(rows, property{name, value})
		case len(names) == 1:
			return Report{}, err
		default:
			unread = append(unread, name+": "+fault.From(err).Message)
		}
	}
	return Report{Tables: []Table{table("settings", rows)}, Note: strings.Join(unread, "; ")}, nil
}

// meant returns the value as it is read back, and the method's arguments.
func (in Settings) meant() (value string, args []any, err error) {
	if err := oneOf("setting", in.Setting, sortedKeys(machineSettings)...); err != nil {
		return "", nil, err
	}
	const interactive = false
	value = strings.TrimSpace(in.Value)
	switch in.Setting {
	case "ntp":
		value = strings.NewReplacer("true", "on", "yes", "on", "false", "off", "no", "off").Replace(strings.ToLower(value))
		args = []any{value == "on", interactive}
	case "locale":
		if !strings.Contains(value, "=") {
			value = "LANG=" + value
		}
		args = []any{[]string{value}, interactive}
	case "keymap":
		const toggle, convertToX11 = "", false
		args = []any{value, toggle, convertToX11, interactive}
	default:
		args = []any{value, interactive}
	}
	if s := machineSettings[in.Setting]; !s.syntax.MatchString(value) {
		return "", nil, fault.New(fault.InvalidArgument, "write it like "+s.example, "%s cannot be %s", in.Setting, show(in.Value))
	}
	return value, args, nil
}

// holds reports whether a value is in force. localed drops an LC_ variable that equals LANG.
func holds(current, value string) bool {
	entries := strings.Fields(current)
	variable, locale, isLocale := strings.Cut(value, "=")
	return slices.Contains(entries, value) || isLocale && slices.Contains(entries, "LANG="+locale) && !strings.Contains(current, variable+"=")
}

// possible refuses what timedated is known to.
func (b *bus) possible(ctx context.Context, name, value string) error {
	switch name {
	case "timezone":
		var zones []string
		if err := b.call(ctx, timedated, "ListTimezones", nil, &zones); err != nil || slices.Contains(zones, value) {
			return err
		}
		hint := "write it like Europe/Paris"
		if i := slices.IndexFunc(zones, func(zone string) bool {
			return strings.HasSuffix(strings.ToLower("/"+zone), strings.ToLower("/"+value))
		}); i >= 0 {
			hint = "use " + zones[i]
		}
		return fault.New(fault.InvalidArgument, hint, "there is no time zone %s", show(value))
	case "ntp":
		var time struct{ CanNTP bool }
		if err := b.read(ctx, timedated, &time); err != nil || time.CanNTP {
			return err
		}
		return fault.New(fault.Unavailable, "ask the user to install systemd-timesyncd or chrony", "no NTP service is installed")
	}
	return nil
}

// PlanSetting works out a change to one.
func (h *Host) PlanSetting(ctx context.Context, in Settings) (Change, error) {
	value, args, err := in.meant()
	if err != nil {
		return Change{}, err
	}
	s := machineSettings[in.Setting]
	b, err := h.dial(ctx, System)
	if err != nil {
		return Change{}, err
	}
	if err := b.possible(ctx, in.Setting, value); err != nil {
		return Change{}, err
	}
	was, err := b.current(ctx, s)
	deed := fmt.Sprintf("change the machine's %s from %s to %s", in.Setting, show(was), show(value))
	return Change{Deed: deed, NeedsApproval: true, Apply: func(ctx context.Context) (Report, error) {
		b, err := h.dial(ctx, System)
		if err != nil {
			return Report{}, err
		}
		now, err := b.current(ctx, s)
		if err != nil || holds(now, value) {
			return Report{Verdict: verify.NoChange, Did: fmt.Sprintf("%s is %s already", in.Setting, show(now))}, err
		}
		sudo, err := h.orSudo(ctx, System, b.call(ctx, s.service, s.method, args), s.program, s.verb, value)
		if err != nil {
			return Report{}, err
		}
		// NTP follows a job, which timedated does not wait for.
		held, err := poll(ctx, 5*time.Second, func() (_ bool, err error) {
			now, err = b.current(ctx, s)
			return holds(now, value), err
		})
		if err == nil && !held {
			err = fault.New(fault.ExpectationFailed, "look at os_journal for "+s.daemon, "%s took %s, but %s is %s", s.daemon, show(value), in.Setting, show(now))
		}
		return Report{Verdict: verify.Confirmed, Did: fmt.Sprintf("%s is now %s%s", in.Setting, show(now), through(sudo))}, sent(err)
	}}, err
}
