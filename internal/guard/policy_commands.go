package guard

import (
	"cmp"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"saccade/internal/fault"
	"saccade/observe"
)

// A rule is one listed command.
type rule struct {
	written []string
	// pinned is the program's path when the policy was made, or empty if it had none.
	pinned    string
	arguments []*regexp.Regexp
	// open means that any more arguments may follow.
	open bool
}

func ruleOf(command []string) (rule, error) {
	if len(command) == 0 || command[0] == "" || strings.Contains(command[0], "*") || slices.Contains(command[:len(command)-1], "**") {
		return rule{}, fault.New(fault.InvalidArgument, "begin with a program's name, and put ** last", "policy.commands cannot hold %q", command)
	}
	r := rule{written: command, open: command[len(command)-1] == "**"}
	if path, err := exec.LookPath(command[0]); err == nil {
		r.pinned, _ = filepath.Abs(path)
	}
	for _, argument := range command[1:] {
		if argument != "**" {
			r.arguments = append(r.arguments, regexp.MustCompile(`(?s)^`+wildcard(strings.ToValidUTF8(argument, "\uFFFD"))+`$`))
		}
	}
	return r, nil
}

func (r rule) fits(argv []string) bool {
	if argv[0] != r.written[0] && argv[0] != r.pinned || len(argv)-1 < len(r.arguments) || len(argv)-1 > len(r.arguments) && !r.open {
		return false
	}
	for i, pattern := range r.arguments {
		// A wildcard is a place for a value, and an option there could mean anything.
		option := isOption(argv[i+1]) && !isOption(r.written[i+1])
		if option || !pattern.MatchString(argv[i+1]) {
			return false
		}
	}
	return true
}

func isOption(argument string) bool { return strings.IndexAny(argument, optionMarks) == 0 }

var shells = []string{"sh", "ash", "bash", "csh", "dash", "fish", "ksh", "mksh", "nu", "pwsh", "tcsh", "zsh"}

// isShell looks through links, as a shell may have any name.
func isShell(program string) bool {
	all := programNames(program)
	if !elsewhere(program) {
		if path, _ := exec.LookPath(program); path != "" {
			all = append(all, programNames(resolve(path))...)
		}
	}
	return slices.ContainsFunc(all, func(name string) bool { return slices.Contains(shells, name) })
}

// LaunchIsCommand reports whether starting argv as an application must obey CheckCommand.
func (p *Policy) LaunchIsCommand(argv []string) bool {
	return (len(argv) > 1 || len(argv) == 1 && isShell(argv[0])) && (p.host || p.strict() || len(p.commands) > 0)
}

// CheckCommand returns argv with its program pinned, if it may run in dir.
func (p *Policy) CheckCommand(argv []string, dir string) ([]string, error) {
	shown := observe.Quote(argv[0])
	at := slices.IndexFunc(p.commands, func(r rule) bool { return r.fits(argv) })
	// A rule that spells out a shell's every argument leaves the agent no string of its own.
	spelled := at >= 0 && !strings.Contains(strings.Join(p.commands[at].written, ""), "*")
	switch {
	case isShell(argv[0]) && !p.settings.AllowShell && !spelled:
		return nil, denied("policy.allow_shell", "%s is a shell, and shell strings are off", shown)
	case at >= 0 && p.commands[at].pinned == "":
		return nil, fault.New(fault.Unavailable, "ask the user to install it and restart saccade", "%s was not installed when saccade started", shown)
	case at >= 0:
		argv = append([]string{p.commands[at].pinned}, argv[1:]...)
	case isShell(argv[0]) && !p.strict():
	case p.settings.Mode != "permissive" || len(p.commands) > 0:
		return nil, denied("policy.commands", "this command of %s is not listed%s", shown, p.listed(argv[0]))
	}
	if p.denyApps.match(programNames(argv[0])...) {
		return nil, denied("policy.deny_apps", "the application %s is denied", shown)
	}
	if spelled {
		return argv, nil
	}
	return argv, p.CheckArguments(argv[1:], dir)
}

// listed says which commands of a program are listed, for the agent to choose from.
func (p *Policy) listed(program string) string {
	var text string
	for _, r := range p.commands {
		if r.written[0] == program || r.pinned == program {
			text += " " + observe.Quote(strings.ReplaceAll(shellquote.Join(r.written...), `\*`, "*"))
		}
	}
	if text == "" {
		return ""
	}
	return "; these are:" + text
}

// CommandsNeedApproval is false in permissive mode.
func (p *Policy) CommandsNeedApproval() bool { return p.settings.Mode != "permissive" }

// CommandTimeout is the longest that a command may run.
func (p *Policy) CommandTimeout() time.Duration {
	return time.Duration(cmp.Or(p.settings.CommandTimeoutMS, 30000)) * time.Millisecond
}
