package guard

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/sys/windows"
)

const optionMarks = "-/"

func init() {
	// Batch files are read by cmd, which obeys what it finds in their arguments.
	shells = append(shells, "cmd", "powershell", "powershell_ise", "wsl", "wt", "conhost", "wscript", "cscript", "mshta", ".bat", ".cmd")
}

// ShellCommand returns the command that runs a shell string.
func ShellCommand(script string) []string { return []string{"cmd", "/d", "/s", "/c", script} }

// programNames returns a program's name with and without its extension, and
// the extension of a batch file. Windows ignores case, and dots and spaces at the end.
func programNames(path string) []string {
	name := strings.ToLower(strings.TrimRight(filepath.Base(path), ". "))
	switch extension := filepath.Ext(name); extension {
	case ".exe", ".com":
		return []string{name, strings.TrimSuffix(name, extension)}
	case ".bat", ".cmd":
		return []string{name, strings.TrimSuffix(name, extension), extension}
	}
	return []string{name, name + ".exe"}
}

func programOf(pid int) string {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
	if err != nil {
		return ""
	}
	defer windows.CloseHandle(process) //nolint:errcheck // it is open
	var name [1024]uint16
	size := uint32(len(name))
	if windows.QueryFullProcessImageName(process, 0, &name[0], &size) != nil {
		return ""
	}
	return windows.UTF16ToString(name[:size])
}

// verbatimDrive begins a path that names a drive behind \\?\, \\.\ or \??\.
var verbatimDrive = regexp.MustCompile(`^(?:\\\\[?.]|\\\?\?)\\([A-Za-z]:\\)`)

func absolute(path string) string {
	path = verbatimDrive.ReplaceAllString(filepath.FromSlash(path), "$1")
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// elsewhere is true of shares and devices. Opening a share would sign the user in to its server.
func elsewhere(path string) bool { return len(filepath.VolumeName(absolute(path))) != len("C:") }

// resolve gives a file's many spellings one: short names, streams, junctions and substituted drives.
func resolve(path string) string {
	if path = absolute(path); elsewhere(path) {
		return path
	}
	if stream := strings.IndexByte(filepath.Base(path), ':'); stream > 0 {
		path = filepath.Join(filepath.Dir(path), filepath.Base(path)[:stream])
	}
	path = followLinks(path)
	for existing, rest := path, ""; ; {
		if final, ok := finalPath(existing); ok {
			return filepath.Join(final, rest)
		}
		if filepath.Dir(existing) == existing {
			return path
		}
		existing, rest = filepath.Dir(existing), filepath.Join(filepath.Base(existing), rest)
	}
}

func finalPath(path string) (string, bool) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return "", false
	}
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	file, err := windows.CreateFile(name, 0, shareAll, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
	if err != nil {
		return "", false
	}
	defer windows.CloseHandle(file) //nolint:errcheck // it is open
	final := make([]uint16, windows.MAX_LONG_PATH)
	if _, err := windows.GetFinalPathNameByHandle(file, &final[0], uint32(len(final)), 0); err != nil {
		return "", false
	}
	path = windows.UTF16ToString(final)
	if share, mapped := strings.CutPrefix(path, `\\?\UNC\`); mapped {
		return `\\` + share, true
	}
	return strings.TrimPrefix(path, `\\?\`), true
}

// hasFolder is false of a switch such as /s.
func hasFolder(text string) bool {
	return strings.ContainsAny(strings.TrimPrefix(text, "/"), `/\`) || filepath.VolumeName(text) != ""
}

func fromFolder(dir, path string) string {
	volume := filepath.VolumeName(path)
	switch {
	case dir == "" || filepath.IsAbs(path) || volume != "" && !strings.EqualFold(volume, filepath.VolumeName(dir)):
		return path
	case volume == "" && path != "" && os.IsPathSeparator(path[0]):
		return filepath.VolumeName(dir) + path
	}
	return filepath.Join(dir, path[len(volume):])
}

func fileOfURL(host, path string) string {
	switch {
	case host != "" && filepath.VolumeName(host) == host:
		return host + path
	case host != "" && host != "localhost":
		return "//" + host + path
	case len(path) > 2 && path[2] == ':':
		return path[1:]
	}
	return path
}

var switchWithValue = regexp.MustCompile(`(?s)^[-/]+[\w-]+[:,](.+)$`)

// switchValue reads /out:PATH, -Path:PATH and /select,PATH. In -oC:\x the colon is a drive's.
func switchValue(argument string) (value string, ok bool) {
	found := switchWithValue.FindStringSubmatch(argument)
	if found == nil {
		return "", false
	}
	if before := len(argument) - len(found[1]); argument[before-1] == ':' && os.IsPathSeparator(found[1][0]) && filepath.VolumeName(found[1]) == "" {
		return argument[before-len("C:"):], true
	}
	return found[1], true
}
