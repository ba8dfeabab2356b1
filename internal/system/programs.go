package system

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"saccade/internal/fault"
)

// packageOf names what installs each helper program.
var packageOf = map[string]string{
	"journalctl": "systemd", "systemctl": "systemd", "timedatectl": "systemd", "hostnamectl": "systemd", "localectl": "systemd",
	"sudo": "sudo", "ip": "iproute2", "nmcli": "NetworkManager", "lsblk": "util-linux", "du": "coreutils",
	"lspci": "pciutils", "nvidia-smi": "NVIDIA's driver", "docker": "Docker", "podman": "Podman",
}

// Programs holds the path of each helper program that is installed.
type Programs map[string]string

// FindPrograms looks on the PATH, and then where a user's PATH often does not.
func FindPrograms() Programs {
	found := Programs{}
	for name := range packageOf {
		for _, place := range []string{name, "/usr/bin/" + name, "/usr/sbin/" + name, "/sbin/" + name} {
			if path, err := exec.LookPath(place); err == nil && filepath.IsAbs(path) {
				found[name] = path
				break
			}
		}
	}
	return found
}

func (p Programs) path(name string) (string, error) {
	if p[name] == "" {
		return "", fault.New(fault.Unavailable, "ask the user to install "+packageOf[name]+", and call os_reload", "%s is not installed", name)
	}
	return p[name], nil
}

// maxOutput is the most bytes kept of a program's output.
const maxOutput = 8 << 20

// A tail keeps the last bytes written to it.
type tail struct{ bytes []byte }

func (t *tail) Write(p []byte) (int, error) {
	if t.bytes = append(t.bytes, p...); len(t.bytes) > maxOutput {
		t.bytes = slices.Clone(t.bytes[len(t.bytes)-maxOutput/2:])
	}
	return len(p), nil
}

func (t *tail) String() string { return string(t.bytes) }

func (h *Host) command(ctx context.Context, name string, args ...string) (*exec.Cmd, error) {
	path, err := h.Programs.path(name)
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Env = append(slices.Clone(h.Env), "LC_ALL=C.UTF-8", "LANGUAGE=", "SYSTEMD_COLORS=0", "NO_COLOR=1")
	cmd.WaitDelay = 100 * time.Millisecond // for a child that keeps the outputs open
	return cmd, nil
}

// output runs a program. It returns what was printed even with an error.
func (h *Host) output(ctx context.Context, name string, args ...string) (string, error) {
	var stdout tail
	err := h.run(ctx, &stdout, name, args...)
	return stdout.String(), err
}

// decode runs a program that prints JSON, or nothing for an empty result.
func (h *Host) decode(ctx context.Context, into any, name string, args ...string) error {
	out, err := h.output(ctx, name, args...)
	if err != nil || strings.TrimSpace(out) == "" {
		return err
	}
	if err := json.Unmarshal([]byte(out), into); err != nil {
		return fault.New(fault.Unavailable, "ask the user to update "+packageOf[name], "the output of %s cannot be read: %s", name, h.quote(err.Error()))
	}
	return nil
}

func (h *Host) run(ctx context.Context, stdout io.Writer, name string, args ...string) error {
	cmd, err := h.command(ctx, name, args...)
	if err != nil {
		return err
	}
	var stderr tail
	cmd.Stdout, cmd.Stderr = stdout, &stderr
	err = cmd.Run()
	return h.failure(ctx, name, err, stderr.String())
}

// An exitError keeps a program's complaint for callers that know its words.
type exitError struct {
	stderr, quoted string
	// status is -1 for a program that was killed.
	status int
}

func (e exitError) Error() string { return e.quoted }

// complaint returns what a program that failed wrote to standard error.
func complaint(err error) (stderr string, failed bool) {
	exit, failed := errors.AsType[exitError](err)
	return exit.stderr, failed
}

func (h *Host) failure(ctx context.Context, name string, err error, stderr string) error {
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return nil
	}
	if ctx.Err() != nil {
		return fault.New(fault.Timeout, "ask for less", "%s did not end in time: %w", name, ctx.Err())
	}
	exit := exitError{stderr: stderr, quoted: h.quote(cmp.Or(stderr, err.Error()))}
	ended, ran := errors.AsType[*exec.ExitError](err)
	if !ran {
		return fault.New(fault.Unavailable, "ask the user to install "+packageOf[name]+" again", "%s cannot run: %s", name, exit.quoted)
	}
	exit.status = ended.ExitCode()
	if containsAny(strings.ToLower(stderr), "permission denied", "not permitted") {
		return fault.New(fault.Denied, "ask the user to give saccade's account the permission", "%s has no permission: %w", name, exit)
	}
	return fault.New(fault.Unavailable, "see with os_services whether what it needs is running", "%s failed: %w", name, exit)
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// canSudo is false for a bus of the operator's choice, as a program under sudo would talk to another.
func (h *Host) canSudo(scope Scope) bool {
	return h.Sudo && scope != User && h.getenv("DBUS_SYSTEM_BUS_ADDRESS") == ""
}

// orSudo returns the error of a change, unless that is polkit's refusal and sudo may be used.
// Then it runs the program as a person would type it, so that a line of sudoers can match.
func (h *Host) orSudo(ctx context.Context, scope Scope, refusal error, program string, args ...string) (used bool, err error) {
	if !errors.Is(refusal, errNotPermitted) || !h.canSudo(scope) {
		return false, refusal
	}
	path, err := h.Programs.path(program)
	if err != nil {
		return false, err
	}
	if last := len(args) - 1; last > 0 && strings.HasPrefix(args[last], "-") {
		args = slices.Insert(args, last, "--")
	}
	_, err = h.output(ctx, "sudo", slices.Concat([]string{"-n", "--", path}, args)...)
	if stderr, _ := complaint(err); containsAny(stderr, "is required", "sudoers", "not allowed to", "no new privileges") {
		return false, fault.New(fault.Denied, "ask the user to do it, or to allow it in a polkit rule or with NOPASSWD in sudoers",
			"polkit refuses, and so does sudo for %s: %s", show(path+" "+strings.Join(args, " ")), h.quote(stderr))
	}
	return h.Programs["sudo"] != "", err
}

// lines returns those of text that are not empty.
func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
}

// columns splits a line into exactly n.
func columns(line, separator string, n int) []string {
	return append(strings.SplitN(line, separator, n), make([]string, n)...)[:n]
}
