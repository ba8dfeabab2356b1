package system

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/disk"

	"saccade/internal/fault"
)

func (*Host) mounts(ctx context.Context, _ Info) (Report, error) {
	type row struct {
		Path    string `json:"path"`
		Device  string `json:"device"`
		Type    string `json:"type"`
		Options string `json:"options"`
	}
	all, err := disk.PartitionsWithContext(ctx, true)
	rows := make([]row, len(all))
	for i, p := range all {
		rows[i] = row{p.Mountpoint, p.Device, p.Fstype, strings.Join(p.Opts, ",")}
	}
	return report(table("mounts", rows)), err
}

func (*Host) disks(ctx context.Context, _ Info) (Report, error) {
	type row struct {
		Path   string  `json:"path"`
		Type   string  `json:"type"`
		SizeMB uint64  `json:"size_mb"`
		FreeMB uint64  `json:"free_mb"`
		Used   float64 `json:"used_percent"`
		Inodes float64 `json:"inodes_percent"`
	}
	all, err := disk.PartitionsWithContext(ctx, true)
	var rows []row
	var silent []string
	for _, p := range all {
		// Asking would mount the first, and the second is always full.
		if p.Fstype == "autofs" || p.Fstype == "squashfs" || ctx.Err() != nil ||
			slices.ContainsFunc(rows, func(r row) bool { return r.Path == p.Mountpoint }) {
			continue
		}
		// A network mount whose server has gone blocks, and cannot be interrupted.
		answer := make(chan *disk.UsageStat, 1)
		go func() {
			use, _ := disk.UsageWithContext(ctx, p.Mountpoint) // nil for another user's mount
			answer <- use
		}()
		select {
		case use := <-answer:
			if use != nil && use.Total > 0 {
				rows = append(rows, row{p.Mountpoint, p.Fstype, use.Total / megabyte, use.Free / megabyte, round(use.UsedPercent), round(use.InodesUsedPercent)})
			}
		case <-time.After(2 * time.Second):
			silent = append(silent, show(p.Mountpoint)+" does not answer")
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(b.Used, a.Used) })
	return Report{Tables: []Table{table("disks", rows)}, Note: strings.Join(silent, "; ")}, cmp.Or(err, ctx.Err())
}

func (h *Host) folders(ctx context.Context, in Info) (Report, error) {
	type row struct {
		Path   string  `json:"path"`
		SizeMB float64 `json:"size_mb"`
	}
	if about, err := os.Stat(in.Path); os.IsNotExist(err) || err == nil && !about.IsDir() {
		return Report{}, fault.New(fault.NotFound, "correct path", "there is no folder %s", show(in.Path))
	}
	out, err := h.output(ctx, "du", "--one-file-system", "--max-depth=1", "--block-size=1", "--null", "--", in.Path)
	var rows []row
	for line := range strings.SplitSeq(out, "\x00") {
		size, path, _ := strings.Cut(line, "\t")
		if bytes, err := strconv.ParseFloat(size, 64); err == nil {
			rows = append(rows, row{path, round(bytes / megabyte)})
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Or(cmp.Compare(b.SizeMB, a.SizeMB), cmp.Compare(a.Path, b.Path)) })
	t := table("folders", rows)
	t.Top = 20
	r := report(t)
	if err != nil && len(rows) > 0 {
		r.Note, err = "some is not counted: "+fault.From(err).Message, nil
	}
	return r, err
}

func (h *Host) blockDevices(ctx context.Context, _ Info) (Report, error) {
	type row struct {
		Name       string `json:"name"`
		Type       string `json:"type"`
		Size       string `json:"size"`
		FSType     string `json:"fstype"`
		Mountpoint string `json:"mountpoint"`
		Model      string `json:"model"`
	}
	var out struct{ BlockDevices []row }
	err := h.decode(ctx, &out, "lsblk", "--json", "--list", "--output", "NAME,TYPE,SIZE,FSTYPE,MOUNTPOINT,MODEL")
	return report(table("block_devices", out.BlockDevices)), err
}
