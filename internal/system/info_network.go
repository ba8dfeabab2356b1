package system

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"regexp"
	"slices"
	"strings"
	"syscall"

	psnet "github.com/shirou/gopsutil/v4/net"
	"github.com/shirou/gopsutil/v4/process"
)

func (*Host) sockets(ctx context.Context, _ Info) (Report, error) {
	type row struct {
		Protocol string `json:"protocol"`
		State    string `json:"state"`
		Local    string `json:"local"`
		Remote   string `json:"remote"`
		Process  string `json:"process"`
	}
	address := func(a psnet.Addr) string {
		if a.Port == 0 {
			return ""
		}
		return net.JoinHostPort(a.IP, fmt.Sprint(a.Port))
	}
	all, err := psnet.ConnectionsWithoutUidsWithContext(ctx, "inet")
	rows := make([]row, len(all))
	for i, c := range all {
		rows[i] = row{Protocol: "tcp", State: strings.ToLower(c.Status), Local: address(c.Laddr), Remote: address(c.Raddr)}
		if c.Type == syscall.SOCK_DGRAM {
			rows[i].Protocol, rows[i].State = "udp", ""
		}
		if name, err := (&process.Process{Pid: c.Pid}).NameWithContext(ctx); c.Pid != 0 && err == nil {
			rows[i].Process = fmt.Sprintf("%s[%d]", name, c.Pid)
		}
	}
	// Those that listen have no remote end, and come first.
	slices.SortFunc(rows, func(a, b row) int { return cmp.Or(cmp.Compare(a.Remote, b.Remote), cmp.Compare(a.Local, b.Local)) })
	return report(table("sockets", rows)), err
}

func (*Host) addresses(ctx context.Context, _ Info) (Report, error) {
	type row struct {
		Link    string `json:"link"`
		Address string `json:"address"`
	}
	links, err := psnet.InterfacesWithContext(ctx)
	var rows []row
	for _, link := range links {
		for _, a := range link.Addrs {
			rows = append(rows, row{link.Name, a.Addr})
		}
	}
	return report(table("addresses", rows)), err
}

func (h *Host) links(ctx context.Context, _ Info) (Report, error) {
	type row struct {
		Link       string  `json:"link"`
		State      string  `json:"state"`
		MAC        string  `json:"mac"`
		MTU        int     `json:"mtu"`
		ReceivedMB float64 `json:"received_mb"`
		SentMB     float64 `json:"sent_mb"`
		Errors     uint64  `json:"errors"`
	}
	var links []struct {
		Ifname, Operstate, Address string
		MTU                        int
		Stats64                    struct {
			RX, TX struct{ Bytes, Errors uint64 }
		}
	}
	err := h.decode(ctx, &links, "ip", "-json", "-stats", "link")
	rows := make([]row, len(links))
	for i, l := range links {
		rx, tx := l.Stats64.RX, l.Stats64.TX
		rows[i] = row{l.Ifname, strings.ToLower(l.Operstate), l.Address, l.MTU, round(float64(rx.Bytes) / megabyte), round(float64(tx.Bytes) / megabyte), rx.Errors + tx.Errors}
	}
	return report(table("links", rows)), err
}

func (h *Host) routes(ctx context.Context, _ Info) (Report, error) {
	type row struct {
		To      string `json:"to"`
		Gateway string `json:"gateway"`
		Link    string `json:"link"`
		Metric  int    `json:"metric"`
	}
	var rows []row
	for _, family := range []string{"-4", "-6"} {
		var routes []struct {
			Dst, Gateway, Dev string
			Metric            int
		}
		if err := h.decode(ctx, &routes, "ip", "-json", family, "route"); err != nil {
			return Report{}, err
		}
		for _, r := range routes {
			rows = append(rows, row{r.Dst, r.Gateway, r.Dev, r.Metric})
		}
	}
	return report(table("routes", rows)), nil
}

var (
	terseField  = regexp.MustCompile(`((?:[^:\\]|\\.)*):`)
	terseEscape = regexp.MustCompile(`\\(.)`)
)

// terse splits a line of nmcli, which escapes colons and backslashes, into n fields.
func terse(line string, n int) []string {
	fields := make([]string, n)
	for i, match := range terseField.FindAllStringSubmatch(line+":", n) {
		fields[i] = terseEscape.ReplaceAllString(match[1], "$1")
	}
	return fields
}

func (h *Host) nmcli(ctx context.Context, fields string, words ...string) (rows [][]string, err error) {
	out, err := h.output(ctx, "nmcli", append([]string{"--terse", "--fields", fields}, words...)...)
	for _, line := range lines(out) {
		rows = append(rows, terse(line, strings.Count(fields, ",")+1))
	}
	return rows, err
}

func (h *Host) wifi(ctx context.Context, _ Info) (Report, error) {
	type row struct {
		SSID     string `json:"ssid"`
		InUse    bool   `json:"in_use"`
		Signal   string `json:"signal"`
		Channel  string `json:"channel"`
		Security string `json:"security"`
	}
	found, err := h.nmcli(ctx, "SSID,IN-USE,SIGNAL,CHAN,SECURITY", "device", "wifi", "list", "--rescan", "no")
	rows := make([]row, len(found))
	for i, f := range found {
		rows[i] = row{f[0], f[1] == "*", f[2], f[3], f[4]}
	}
	return report(table("networks", rows)), err
}

func (h *Host) connections(ctx context.Context, _ Info) (Report, error) {
	type device struct {
		Device     string `json:"device"`
		Type       string `json:"type"`
		State      string `json:"state"`
		Connection string `json:"connection"`
	}
	type profile struct {
		Name   string `json:"name"`
		Type   string `json:"type"`
		Active bool   `json:"active"`
	}
	found, err := h.nmcli(ctx, "DEVICE,TYPE,STATE,CONNECTION", "device")
	if err != nil {
		return Report{}, err
	}
	devices := make([]device, len(found))
	for i, f := range found {
		devices[i] = device{f[0], f[1], f[2], f[3]}
	}
	found, err = h.nmcli(ctx, "NAME,TYPE,ACTIVE", "connection")
	profiles := make([]profile, len(found))
	for i, f := range found {
		profiles[i] = profile{f[0], f[1], f[2] == "yes"}
	}
	return report(table("devices", devices), table("connections", profiles)), err
}
