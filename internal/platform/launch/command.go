package launch

import (
	"strings"
	"unicode/utf8"

	"saccade/act"
	"saccade/internal/fault"
)

const (
	// maxCommand is the most bytes that a command and its arguments may hold.
	maxCommand = 128 << 10
	// maxOutput is the most bytes kept of each of a command's outputs.
	maxOutput = 1 << 20
)

// Outputs keeps the start of what a command writes.
type Outputs struct{ Stdout, Stderr head }

// Output returns what was kept.
func (o *Outputs) Output(exitCode int) act.Output {
	return act.Output{ExitCode: exitCode, Stdout: o.Stdout.text.String(), Stderr: o.Stderr.text.String(), Truncated: o.Stdout.cut || o.Stderr.cut}
}

// A head keeps the start of what is written to it.
type head struct {
	text strings.Builder
	cut  bool
}

func (h *head) Write(p []byte) (int, error) {
	room := maxOutput - h.text.Len()
	h.cut = h.cut || len(p) > room
	h.text.Write(p[:min(len(p), room)])
	return len(p), nil
}

// CheckCommand refuses what no system could start.
func CheckCommand(argv []string) error {
	const hint = `give the program and its arguments as a list, such as ["mousepad", "notes.txt"]`
	whole := strings.Join(argv, " ")
	switch {
	case len(argv) == 0 || argv[0] == "":
		return fault.New(fault.InvalidArgument, hint, "the command is empty")
	case len(whole) > maxCommand:
		return fault.New(fault.InvalidArgument, "pass long text in a file", "the command has %d bytes; the limit is %d", len(whole), maxCommand)
	case strings.ContainsRune(whole, 0) || !utf8.ValidString(whole):
		return fault.New(fault.InvalidArgument, hint, "the command holds a NUL character or is not UTF-8")
	}
	return nil
}
