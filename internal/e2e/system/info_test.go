//go:build system && linux

package system

import (
	"fmt"
	"net"
	"os"
	"strings"
	"testing"
)

func TestInfo(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	sh(t, `mkdir -p /srv/disk; mount -t tmpfs -o size=16M scratch /srv/disk; mkdir /srv/disk/big /srv/disk/small; head -c 4M /dev/zero >/srv/disk/big/file
		ip address add 192.0.2.1/24 dev lo; ip route add 198.51.100.0/24 dev lo metric 7
		systemd-run --unit=burner sh -c 'while :; do :; done'`)
	logIn(t)
	c := serve(t, setup{})
	c.want("os_info", args{"topic": "processes", "filter": "burner"}, "ok", `"pid":`+root.show(t, "burner", "MainPID")+`,"name":"sh","user":"root"`)
	root.do(t, "stop burner")
	total := sh(t, `awk '/MemTotal/ { print int($2 / 1024) }' /proc/meminfo`)
	for topic, part := range map[string]string{
		"summary":       `"memory_mb":` + total,
		"sockets":       fmt.Sprintf(`"state":"listen","local":"%s","remote":"","process":"system.test[%d]"`, listener.Addr(), os.Getpid()),
		"addresses":     `{"link":"lo","address":"192.0.2.1/24"}`,
		"links":         `"mtu":65536`,
		"routes":        `{"to":"198.51.100.0/24","gateway":"","link":"lo","metric":7}`,
		"connections":   `"device":"lo","type":"loopback"`,
		"wifi":          `"networks":[]`,
		"disks":         `{"path":"/srv/disk","type":"tmpfs","size_mb":16,"free_mb":12,"used_percent":25,`,
		"mounts":        `{"path":"/srv/disk","device":"scratch","type":"tmpfs"`,
		"block_devices": `"name":"` + sh(t, "lsblk -nlo NAME | head -n 1"),
		"cpu":           `"threads":` + sh(t, "grep -c ^processor /proc/cpuinfo"),
		"pci":           sh(t, "lspci | head -n 1 | cut -d ' ' -f 1"),
		"sessions":      `"user":"tester","class":"manager"`,
		"users":         `{"user":"tester","uid":1000,"state":"lingering","linger":true}`,
	} {
		c.want("os_info", args{"topic": topic}, "ok", part)
	}
	c.want("os_info", args{"topic": "folders", "path": "/srv/disk"}, "ok", `{"path":"/srv/disk/big","size_mb":4},{"path":"/srv/disk/small"`)
	c.want("os_info", args{"topic": "folders", "path": "/absent"}, "not_found")
	serve(t, setup{config: "policy: {paths: [/tmp]}"}).want("os_info", args{"topic": "folders", "path": "/srv"}, "denied")
	serve(t, setup{uid: tester}).want("os_info", args{"topic": "folders", "path": "/etc"}, "ok", "not counted")
}

// These need hardware or a kernel option, so their sources are stand-ins.
func TestInfoOnHardware(t *testing.T) {
	top := t.TempDir()
	for path, text := range map[string]string{
		"bus/usb/devices/1-2/idVendor": "046d\n", "bus/usb/devices/1-2/idProduct": "c52b\n", "bus/usb/devices/1-2/product": "Receiver\n",
		"class/hwmon/hwmon0/name": "coretemp\n", "class/hwmon/hwmon0/temp1_input": "47500\n",
		"pressure/cpu": "some avg10=1.50 avg60=0.25 avg300=0.00 total=9\n", "pressure/memory": "", "pressure/io": "",
		"nmcli":      "#!/bin/sh\nprintf '%s\\n' 'Cafe\\: 2\\\\:*:71:6:WPA2'",
		"nvidia-smi": "#!/bin/sh\necho 'NVIDIA T4, 12, 300, 15360, 41'",
		"lspci":      "#!/bin/sh\nprintf 'Slot:\\t00:01.0\\nClass:\\tSATA controller\\n\\nSlot:\\t00:02.0\\nClass:\\tVGA compatible controller\\nDriver:\\ti915\\n\\n'",
	} {
		write(t, top+"/"+path, text)
	}
	c := serve(t, setup{env: []string{"HOST_SYS=" + top, "HOST_PROC=" + top, "PATH=" + top}})
	c.want("os_info", args{"topic": "usb"}, "ok", `"id":"046d:c52b","vendor":"","product":"Receiver"`)
	c.want("os_info", args{"topic": "temperatures"}, "ok", `"sensor":"coretemp","celsius":47.5`)
	c.want("os_info", args{"topic": "pressure"}, "ok", `"resource":"cpu","stalled":"some","percent_10s":1.5`)
	c.want("os_info", args{"topic": "wifi"}, "ok", `{"ssid":"Cafe: 2\\","in_use":true,"signal":"71"`)
	c.want("os_info", args{"topic": "gpu"}, "ok", `"driver":"i915"`, `"name":"NVIDIA T4","busy_percent":"12"`, "!SATA")
}

// Docker's own command talks to Podman's socket here.
func TestContainers(t *testing.T) {
	write(t, "/etc/containers/storage.conf", "[storage]\ndriver = \"vfs\"\nrunroot = \"/run/containers\"\ngraphroot = \"/var/lib/containers\"\n")
	write(t, "/etc/containers/containers.conf", "[containers]\nkeyring = false\ndefault_ulimits = []\ndefault_sysctls = []\npids_limit = 0\nlog_driver = \"k8s-file\"\n")
	sh(t, `systemctl start podman.socket; mkdir -p /tmp/image/bin; cp /usr/bin/busybox /tmp/image/bin/sh; tar -C /tmp/image -c . | podman import -q - localhost/shop
		podman run -d --name web --pull=never --network=none --cgroups=disabled -e DB=hunter2 -l com.docker.compose.project=store -l com.docker.compose.service=front \
			localhost/shop sh -c 'echo listening; echo overheated >&2; sleep 1000'`)
	defer sh(t, "podman rm -f -t 0 web")
	eventually(t, "its log", func() bool { return strings.Contains(sh(t, "podman logs web"), "overheated") })
	c := serve(t, setup{})
	c.want("os_containers", nil, "ok", `"name":"web"`, "from podman", "docker failed")
	c = serve(t, setup{env: []string{"DOCKER_HOST=unix:///run/podman/podman.sock"}})
	for _, engine := range []string{"docker", "podman"} {
		ask := func(action, container, outcome string, parts ...string) {
			t.Helper()
			c.want("os_containers", args{"engine": engine, "action": action, "container": container}, outcome, parts...)
		}
		ask("list", "", "ok", `"name":"web","image":"localhost/shop:latest","status":"Up`)
		ask("images", "", "ok", `"image":"localhost/shop:latest"`)
		ask("logs", "web", "ok", "listening", "overheated")
		ask("inspect", "web", "ok", `"status":"running"`, `"DB"`, "!hunter2")
		ask("compose", "", "ok", `"project":"store","service":"front","container":"web","status":"running"`)
		ask("logs", "absent", "not_found")
		ask("inspect", "absent", "not_found")
	}
	serve(t, setup{uid: tester, env: []string{"DOCKER_HOST=unix:///run/podman/podman.sock"}}).want("os_containers", args{"engine": "docker"}, "denied", "permission")
}

// A nested container gets no cgroup to measure, so this engine is a stand-in.
func TestContainerStats(t *testing.T) {
	serve(t, setup{}).want("os_containers", args{"engine": "podman", "action": "stats"}, "ok", `"stats":[]`)
	top := t.TempDir()
	write(t, top+"/docker", "#!/bin/sh\necho 'web|1.50%|3MiB / 8GiB|1kB / 2kB|0B / 0B'")
	serve(t, setup{env: []string{"PATH=" + top}}).want("os_containers", args{"action": "stats"}, "ok", `"name":"web","cpu":"1.50%","memory":"3MiB / 8GiB"`)
}
