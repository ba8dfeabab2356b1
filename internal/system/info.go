package system

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/host"
	"github.com/shirou/gopsutil/v4/load"
	"github.com/shirou/gopsutil/v4/mem"
	"github.com/shirou/gopsutil/v4/process"

	"saccade/internal/fault"
)

// Info asks about the machine's state.
type Info struct {
	Topic string `json:"topic,omitempty" enum:"summary,processes,units,pressure,sockets,addresses,links,routes,wifi,connections,disks,folders,block_devices,mounts,cpu,pci,usb,gpu,temperatures,sessions,users,inhibitors" jsonschema:"Default summary: load and memory"`
	Sort  string `json:"sort,omitempty" enum:"cpu,memory" jsonschema:"For processes and units. Default cpu"`
	Scope Scope  `json:"scope,omitempty" enum:"system,user" jsonschema:"For units. Default system"`
	Path  string `json:"path,omitempty" jsonschema:"For folders: whose largest to list"`
}

var topics = map[string]func(*Host, context.Context, Info) (Report, error){
	"summary": (*Host).summary, "processes": (*Host).processes, "units": (*Host).accounting, "pressure": (*Host).pressure,
	"sockets": (*Host).sockets, "addresses": (*Host).addresses, "links": (*Host).links, "routes": (*Host).routes,
	"wifi": (*Host).wifi, "connections": (*Host).connections,
	"disks": (*Host).disks, "folders": (*Host).folders, "block_devices": (*Host).blockDevices, "mounts": (*Host).mounts,
	"cpu": (*Host).cpu, "pci": (*Host).pci, "usb": (*Host).usb, "gpu": (*Host).gpu, "temperatures": (*Host).temperatures,
	"sessions": (*Host).sessions, "users": (*Host).users, "inhibitors": (*Host).inhibitors,
}

// Info reads one topic.
func (h *Host) Info(ctx context.Context, in Info) (Report, error) {
	topic := cmp.Or(in.Topic, "summary")
	if err := cmp.Or(oneOf("topic", topic, sortedKeys(topics)...), oneOf("sort", in.Sort, "", "cpu", "memory"), in.Scope.check()); err != nil {
		return Report{}, err
	}
	if (topic == "folders") != (in.Path != "") {
		return Report{}, fault.New(fault.InvalidArgument, "give both or neither", "path goes with the topic folders")
	}
	r, err := topics[topic](h, ctx, in)
	if _, known := errors.AsType[*fault.Error](err); err != nil && !known {
		err = fault.New(fault.Unavailable, "call os_diag", "%s cannot be read: %s", topic, h.quote(err.Error()))
	}
	return r, err
}

func (*Host) summary(ctx context.Context, _ Info) (Report, error) {
	type row struct {
		Hostname    string    `json:"hostname"`
		OS          string    `json:"os"`
		Kernel      string    `json:"kernel"`
		Time        string    `json:"time"`
		Uptime      string    `json:"uptime"`
		Load        []float64 `json:"load"`
		MemoryMB    uint64    `json:"memory_mb"`
		AvailableMB uint64    `json:"available_mb"`
		SwapMB      uint64    `json:"swap_mb"`
		SwapFreeMB  uint64    `json:"swap_free_mb"`
	}
	about, noHost := host.InfoWithContext(ctx)
	average, noLoad := load.AvgWithContext(ctx)
	memory, noMemory := mem.VirtualMemoryWithContext(ctx)
	if err := cmp.Or(noHost, noLoad, noMemory); err != nil {
		return Report{}, err
	}
	return report(Record("summary", row{
		about.Hostname, about.Platform + " " + about.PlatformVersion, about.KernelVersion + " " + about.KernelArch,
		time.Now().Format(time.RFC3339), (time.Duration(about.Uptime) * time.Second).String(), []float64{average.Load1, average.Load5, average.Load15},
		memory.Total / megabyte, memory.Available / megabyte, memory.SwapTotal / megabyte, memory.SwapFree / megabyte,
	})), nil
}

// processes leaves out command lines, which hold passwords in forms that no redaction knows.
func (*Host) processes(ctx context.Context, in Info) (Report, error) {
	type row struct {
		PID      int32   `json:"pid"`
		Name     string  `json:"name"`
		User     string  `json:"user"`
		CPU      float64 `json:"cpu_percent"`
		MemoryMB float64 `json:"memory_mb"`
		Unit     string  `json:"unit"`
	}
	all, err := process.ProcessesWithContext(ctx)
	if err != nil {
		return Report{}, err
	}
	// The first reading is what the second is compared with.
	const sample = 250 * time.Millisecond
	for _, p := range all {
		_, _ = p.PercentWithContext(ctx, 0) // an error recurs below
	}
	time.Sleep(sample)
	var rows []row
	for _, p := range all {
		busy, gone := p.PercentWithContext(ctx, 0)
		memory, err := p.MemoryInfoWithContext(ctx)
		if gone != nil || err != nil {
			continue
		}
		r := row{PID: p.Pid, CPU: round(busy), MemoryMB: round(float64(memory.RSS) / megabyte)}
		r.Name, _ = p.NameWithContext(ctx)     // empty if it has gone
		r.User, _ = p.UsernameWithContext(ctx) // or has no name
		if units := append(unitsOf(p.Pid, System), unitsOf(p.Pid, User)...); len(units) > 0 {
			r.Unit = units[len(units)-1]
		}
		rows = append(rows, r)
	}
	busiestFirst(rows, in.Sort, func(r row) (cpu, memory float64) { return r.CPU, r.MemoryMB })
	t := table("processes", rows)
	t.Top = 20
	return report(t), nil
}

func busiestFirst[Row any](rows []Row, by string, use func(Row) (cpu, memory float64)) {
	slices.SortStableFunc(rows, func(a, b Row) int {
		aCPU, aMemory := use(a)
		bCPU, bMemory := use(b)
		if by == "memory" {
			return cmp.Compare(bMemory, aMemory)
		}
		return cmp.Or(cmp.Compare(bCPU, aCPU), cmp.Compare(bMemory, aMemory))
	})
}

func (h *Host) accounting(ctx context.Context, in Info) (Report, error) {
	type row struct {
		Unit string `json:"unit"`
		usage
	}
	m, err := h.manager(ctx, in.Scope)
	if err != nil {
		return Report{}, err
	}
	defer m.close()
	units, err := m.loaded(ctx, []string{"running"}, "*.service", "*.scope")
	if err != nil {
		return Report{}, err
	}
	rows := make([]row, len(units))
	for i, u := range units {
		is, err := m.running(ctx, u.Name)
		if err != nil {
			return Report{}, err
		}
		rows[i] = row{u.Name, is.usage()}
	}
	busiestFirst(rows, in.Sort, func(r row) (cpu, memory float64) {
		return *cmp.Or(r.CPUSeconds, new(0.0)), *cmp.Or(r.MemoryMB, new(0.0))
	})
	t := table("units", rows)
	t.Top = 20
	return report(t), nil
}

func (h *Host) pressure(context.Context, Info) (Report, error) {
	type row struct {
		Resource string  `json:"resource"`
		Stalled  string  `json:"stalled"`
		Avg10    float64 `json:"percent_10s"`
		Avg60    float64 `json:"percent_60s"`
		Avg300   float64 `json:"percent_300s"`
	}
	var rows []row
	for _, resource := range []string{"cpu", "memory", "io"} {
		text, err := os.ReadFile(cmp.Or(h.getenv("HOST_PROC"), "/proc") + "/pressure/" + resource)
		if err != nil {
			return Report{}, fault.New(fault.Unavailable, "use the topic summary, or ask the user to boot with psi=1", "this kernel keeps no pressure figures")
		}
		for _, line := range lines(string(text)) {
			r := row{Resource: resource}
			if _, err := fmt.Sscanf(strings.TrimSpace(line), "%s avg10=%f avg60=%f avg300=%f", &r.Stalled, &r.Avg10, &r.Avg60, &r.Avg300); err != nil {
				return Report{}, err
			}
			rows = append(rows, r)
		}
	}
	return report(table("pressure", rows)), nil
}
