package guard

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"saccade/internal/fault"
	"saccade/internal/settings"
	"saccade/observe"
)

func (p *Policy) resolvePaths(s settings.Settings) error {
	for _, path := range s.Policy.Paths {
		if !filepath.IsAbs(path) {
			return fault.New(fault.InvalidArgument, "begin it with / or ~/", "policy.paths holds the relative path %s", observe.Quote(path))
		}
		p.paths = append(p.paths, resolve(path))
	}
	for _, path := range s.OwnPaths() {
		p.own = append(p.own, resolve(path))
	}
	return nil
}

// followLinks returns the absolute path that opening or creating path would reach.
// It follows links part by part, as the kernel does: also a dangling one, and before a "..".
func followLinks(path string) string {
	const mostLinks = 40
	if !filepath.IsAbs(path) {
		here, _ := os.Getwd()
		path = here + string(filepath.Separator) + path
	}
	var reached string
	var parts []string
	enter := func(next string) {
		volume := filepath.VolumeName(next)
		if filepath.IsAbs(next) {
			reached = volume + string(filepath.Separator)
		}
		parts = append(strings.Split(filepath.ToSlash(next[len(volume):]), "/"), parts...)
	}
	enter(path)
	for links := 0; len(parts) > 0; {
		next := filepath.Join(reached, parts[0])
		parts = parts[1:]
		if target, err := os.Readlink(next); err == nil && links < mostLinks {
			links++
			enter(target)
		} else {
			reached = next
		}
	}
	return reached
}

func within(path string, roots []string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		rest, err := filepath.Rel(root, path)
		return err == nil && filepath.IsLocal(rest)
	})
}

// CheckPath returns path with its links resolved, if a call may name it.
func (p *Policy) CheckPath(path string) (string, error) {
	reached := resolve(path)
	switch {
	// Our own entry in /proc holds our environment and memory.
	case within(reached, p.own) || within(reached, []string{resolve("/proc/self")}):
		return "", fault.New(fault.Denied, "do without it: no setting allows this", "%s is part of saccade's own settings or state", observe.Quote(path))
	case (p.strict() || len(p.paths) > 0 || elsewhere(path)) && !within(reached, p.paths):
		return "", denied("policy.paths", "%s is outside the allowed paths", observe.Quote(path))
	}
	return reached, nil
}

// CheckArguments applies CheckPath to each argument of a program that runs in
// dir, if the program could take it for a path.
func (p *Policy) CheckArguments(arguments []string, dir string) error {
	for _, argument := range arguments {
		for _, path := range pathsIn(argument) {
			plain := !hasFolder(path) && path != ".."
			if path = fromFolder(dir, path); plain {
				if _, err := os.Lstat(path); err != nil {
					continue // a word, not a file
				}
			}
			if _, err := p.CheckPath(path); err != nil {
				return err
			}
		}
	}
	return nil
}

// pathsIn returns the readings of an argument as a path: PATH, --name=PATH, -xPATH or a file: URL.
func pathsIn(argument string) []string {
	if u, err := url.Parse(argument); err == nil && u.Scheme == "file" {
		return []string{fileOfURL(u.Host, u.Path)}
	} else if err == nil && len(u.Scheme) > 1 && u.Host != "" { // one letter is a drive
		return nil
	}
	if value, ok := switchValue(argument); ok {
		return pathsIn(value)
	}
	var paths []string
	if name, value, ok := strings.Cut(argument, "="); ok && value != "" && !hasFolder(name) {
		paths = pathsIn(value)
	}
	switch {
	case argument == "" || strings.HasPrefix(argument, "-") && len(paths) > 0:
	case strings.HasPrefix(argument, "-"):
		if rest := strings.TrimLeft(argument, "-abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"); rest != "" {
			paths = append(paths, rest)
		}
	default:
		paths = append(paths, argument)
	}
	return paths
}
