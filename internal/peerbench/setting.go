//go:build linux

package peerbench

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/cpu"
	"github.com/shirou/gopsutil/v4/host"
)

// describeSetting names the hardware and the versions, in a sentence.
func describeSetting(ctx context.Context, o Options) (string, error) {
	processors, err := cpu.InfoWithContext(ctx)
	if err != nil || len(processors) == 0 {
		return "", fmt.Errorf("cannot name the processor: %w", err)
	}
	system, _, release, err := host.PlatformInformationWithContext(ctx)
	if err != nil {
		return "", err
	}
	busy, err := cpu.PercentWithContext(ctx, time.Second, false)
	if err != nil || len(busy) == 0 {
		return "", fmt.Errorf("cannot tell how busy the processor is: %w", err)
	}
	parts := []string{fmt.Sprintf("Measured on %d cores (%s, %.0f%% busy beforehand), with %s %s",
		runtime.NumCPU(), processors[0].ModelName, busy[0], system, release)}
	for _, argv := range [][]string{{o.Saccade, "version"}, {"tesseract", "--version"}, {"sway", "--version"}} {
		out, err := exec.CommandContext(ctx, argv[0], argv[1:]...).Output()
		if err != nil {
			return "", fmt.Errorf("%s: %w", argv[0], err)
		}
		first, _, _ := strings.Cut(string(out), "\n")
		parts = append(parts, strings.Replace(first, " version", "", 1))
	}
	if o.Peers != "" {
		for _, name := range []string{"cua-driver", ucc} {
			script := "import importlib.metadata, sys; print(importlib.metadata.version(sys.argv[1]))"
			out, err := exec.CommandContext(ctx, filepath.Join(o.Peers, "bin/python"), "-c", script, name).Output()
			if err != nil {
				return "", fmt.Errorf("%s is not installed in %s; make bench installs it: %w", name, o.Peers, err)
			}
			parts = append(parts, name+" "+strings.TrimSpace(string(out)))
		}
	}
	return strings.Join(parts, ", ") + ".", nil
}
