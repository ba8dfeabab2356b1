//go:build !windows

package guard

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"saccade/internal/fault"
)

// optionMarks are the characters that begin a program's options.
const optionMarks = "-"

// ShellCommand returns the command that runs a shell string.
func ShellCommand(script string) []string { return []string{"sh", "-c", script} }

// programNames returns what the program at a path is called.
func programNames(path string) []string { return []string{filepath.Base(path)} }

// programOf returns the path of a process's program, or nothing.
func programOf(pid int) string {
	program, _ := os.Readlink("/proc/" + strconv.Itoa(pid) + "/exe")
	return strings.TrimSuffix(program, " (deleted)")
}

func resolve(path string) string { return followLinks(path) }

// elsewhere reports whether merely looking at path would reach another machine or a device.
func elsewhere(string) bool { return false }

// hasFolder reports whether text says where a file is, beyond naming it.
func hasFolder(text string) bool { return strings.Contains(text, "/") }

// fromFolder returns what path means to a program that runs in dir.
func fromFolder(dir, path string) string {
	if dir == "" || filepath.IsAbs(path) {
		return path
	}
	return dir + "/" + path
}

// fileOfURL returns the file that the parts of a file: URL name.
func fileOfURL(_, path string) string { return path }

// switchValue returns the value in an option of a form that only this system has.
func switchValue(string) (value string, ok bool) { return "", false }

// checkPrivate refuses a file that other users can reach.
func checkPrivate(file *os.File, info os.FileInfo) error {
	if info.Mode().Perm()&0o077 != 0 {
		return fault.New(fault.InvalidArgument, "run: chmod 600 "+file.Name(), "other users have access to %s", file.Name())
	}
	return nil
}

// ReserveState does nothing here: each part of the state is made with a mode that keeps others out.
func ReserveState(string) {}
