package system

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shirou/gopsutil/v4/cpu"
	"github.com/shirou/gopsutil/v4/sensors"

	"saccade/internal/fault"
)

func (*Host) cpu(ctx context.Context, _ Info) (Report, error) {
	type row struct {
		Model   string  `json:"model"`
		Cores   int     `json:"cores"`
		Threads int     `json:"threads"`
		MHz     float64 `json:"mhz"`
	}
	threads, err := cpu.InfoWithContext(ctx)
	cores, uncounted := cpu.CountsWithContext(ctx, false)
	if err := cmp.Or(err, uncounted); err != nil || len(threads) == 0 {
		return Report{Note: "the kernel describes no processor"}, err
	}
	return report(Record("cpu", row{threads[0].ModelName, cores, len(threads), round(threads[0].Mhz)})), nil
}

type pciDevice struct {
	Slot   string `json:"slot"`
	Class  string `json:"class"`
	Vendor string `json:"vendor"`
	Device string `json:"device"`
	Driver string `json:"driver"`
}

func (h *Host) pciDevices(ctx context.Context) (devices []pciDevice, err error) {
	out, err := h.output(ctx, "lspci", "-vmm", "-k")
	for block := range strings.SplitSeq(out, "\n\n") {
		tags := map[string]string{}
		for _, line := range lines(block) {
			tag, value, _ := strings.Cut(line, ":\t")
			tags[tag] = value
		}
		if tags["Slot"] != "" {
			devices = append(devices, pciDevice{tags["Slot"], tags["Class"], tags["Vendor"], tags["Device"], tags["Driver"]})
		}
	}
	return devices, err
}

func (h *Host) pci(ctx context.Context, _ Info) (Report, error) {
	devices, err := h.pciDevices(ctx)
	return report(table("pci", devices)), err
}

func (h *Host) gpu(ctx context.Context, _ Info) (Report, error) {
	type row struct {
		Name    string `json:"name"`
		Busy    string `json:"busy_percent"`
		UsedMB  string `json:"used_mb"`
		TotalMB string `json:"memory_mb"`
		Celsius string `json:"celsius"`
	}
	devices, err := h.pciDevices(ctx)
	devices = slices.DeleteFunc(devices, func(d pciDevice) bool { return !containsAny(d.Class, "VGA", "3D", "Display") })
	r := report(table("gpu", devices))
	if h.Programs["nvidia-smi"] == "" {
		return r, err
	}
	out, unread := h.output(ctx, "nvidia-smi", "--query-gpu=name,utilization.gpu,memory.used,memory.total,temperature.gpu", "--format=csv,noheader,nounits")
	if unread != nil {
		r.Note = fault.From(unread).Message
		return r, err
	}
	var rows []row
	for _, line := range lines(out) {
		f := columns(line, ", ", 5)
		rows = append(rows, row{f[0], f[1], f[2], f[3], f[4]})
	}
	if r.Tables = append(r.Tables, table("nvidia", rows)); err != nil {
		r.Tables, r.Note = r.Tables[1:], fault.From(err).Message
	}
	return r, nil
}

// usb reads sysfs, as lsusb has no form for programs. HOST_SYS is gopsutil's name for where that is.
func (h *Host) usb(context.Context, Info) (Report, error) {
	type row struct {
		Port    string `json:"port"`
		ID      string `json:"id"`
		Vendor  string `json:"vendor"`
		Product string `json:"product"`
		Mbps    string `json:"mbps"`
	}
	devices, err := filepath.Glob(cmp.Or(h.getenv("HOST_SYS"), "/sys") + "/bus/usb/devices/*/idVendor")
	rows := make([]row, len(devices))
	for i, path := range devices {
		folder := filepath.Dir(path)
		read := func(name string) string {
			text, _ := os.ReadFile(filepath.Join(folder, name)) // a device need not name itself
			return strings.TrimSpace(string(text))
		}
		rows[i] = row{filepath.Base(folder), read("idVendor") + ":" + read("idProduct"), read("manufacturer"), read("product"), read("speed")}
	}
	return report(table("usb", rows)), err
}

func (*Host) temperatures(ctx context.Context, _ Info) (Report, error) {
	type row struct {
		Sensor   string  `json:"sensor"`
		Celsius  float64 `json:"celsius"`
		Critical float64 `json:"critical"`
	}
	all, err := sensors.TemperaturesWithContext(ctx)
	var rows []row
	for _, s := range all {
		rows = append(rows, row{s.SensorKey, round(s.Temperature), round(s.Critical)})
	}
	r := report(table("temperatures", rows))
	if err != nil && len(rows) > 0 {
		r.Note, err = "some sensors cannot be read", nil
	}
	return r, err
}
