//go:build linux && desktops

package desktops_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"saccade/internal/desktest"
	"saccade/internal/desktest/agent"
	"saccade/internal/platform/session"
	"saccade/internal/platform/uinput"
)

// guestVar is set inside the virtual machine.
const guestVar = "SACCADE_TEST_GUEST"

// guestDir returns the folder that packaging/guest.sh fills.
func guestDir(t *testing.T) string {
	dir, err := filepath.Abs("../../../.tools/guest")
	if _, missing := os.Stat(filepath.Join(dir, "disk.img")); err != nil || missing != nil {
		t.Fatal("there is no guest; run make setup-guest")
	}
	return dir
}

// guestInit gives the user uinput by the very command that doctor prints.
const guestInit = `export PATH=/usr/sbin:/usr/bin USER=tester
mkdir -p /dev/shm /dev/pts /tmp/.X11-unix; chmod 1777 /tmp/.X11-unix
mount -t tmpfs shm /dev/shm; mount -t devpts pts /dev/pts
/usr/lib/systemd/systemd-udevd --daemon
modprobe -a virtio_gpu evdev; udevadm trigger -s drm -s mem -s tty; udevadm settle
useradd -U -m -G video,render tester
sudo() { "$@"; }
%s
udevadm settle
SEATD_VTBOUND=0 seatd -l error -u tester &
setpriv --reuid=tester --regid=tester --init-groups env HOME=/home/tester LD_LIBRARY_PATH=/mnt/lib %s=1 %s=/mnt/saccade \
	/mnt/tests -test.v -test.run "$(cat /mnt/pattern)"
echo $? >/mnt/status
umount -l /mnt; echo o >/proc/sysrq-trigger; sleep 60
`

// inGuest reports whether the test runs inside the virtual machine. If not, it
// has that run there, and passes on what it prints.
func inGuest(t *testing.T) bool {
	if os.Getenv(guestVar) != "" {
		return true
	}
	dir, share := guestDir(t), t.TempDir()
	pattern := "^" + t.Name() + "$"
	if _, subtests, given := strings.Cut(flag.Lookup("test.run").Value.String(), "/"); given {
		pattern += "/" + subtests
	}
	for name, content := range map[string]string{
		"init.sh": fmt.Sprintf(guestInit, uinput.Setup, guestVar, agent.BinaryVar), "pattern": pattern,
		"saccade": "#!/bin/sh\nLD_LIBRARY_PATH=/mnt/lib exec /mnt/saccade.bin \"$@\"\n",
	} {
		must(t, os.WriteFile(filepath.Join(share, name), []byte(content), 0o755))
	}
	self, err := os.Executable()
	must(t, err)
	carry(t, share, map[string]string{"tests": self, "saccade.bin": agent.Binary()})

	// With icount the guest's clock counts its instructions. To the guest, an
	// emulator that is slow or short of a core is then no cause of time-outs.
	// The guest's OpenGL is drawn out here, twenty times as fast as in the emulator.
	qemu := exec.CommandContext(t.Context(), "qemu-system-x86_64", "-accel", "tcg", "-icount", "shift=0", "-cpu", "Nehalem", "-m", "3G",
		"-nodefaults", "-display", "sdl,gl=on", "-no-reboot", "-serial", "stdio", "-device", "virtio-gpu-gl-pci,xres=1024,yres=768",
		"-kernel", dir+"/vmlinuz", "-initrd", dir+"/initrd.img", "-drive", "file="+dir+"/disk.img,format=raw,if=virtio,snapshot=on",
		"-virtfs", "local,mount_tag=share,security_model=none,path="+share,
		"-append", "root=/dev/vda rw init=/start console=ttyS0 quiet panic=-1 mitigations=off cryptomgr.notests")
	qemu.Env = []string{"SDL_VIDEODRIVER=offscreen", "LP_NUM_THREADS=0", "XDG_CACHE_HOME=" + dir}
	qemu.Stdout, qemu.Stderr, qemu.SysProcAttr = os.Stdout, os.Stderr, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	must(t, qemu.Run())
	if status, err := os.ReadFile(filepath.Join(share, "status")); string(status) != "0\n" {
		t.Errorf("in the guest the test ended with %q, %v", status, err)
	}
	return false
}

// discovery finds d from this process, which has none of its variables. The guest has no other desktop.
func discovery(t *testing.T, d *desktest.Desktop) {
	d.Run(t, "sleep", "600") // as a login always has a program running
	found, err := session.Host(t.Context())
	must(t, err)
	for _, name := range []string{"WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "HYPRLAND_INSTANCE_SIGNATURE", "WAYFIRE_SOCKET"} {
		if got, want := found.Getenv(name), d.Session().Getenv(name); got != want {
			t.Errorf("%s was found as %q, want %q", name, got, want)
		}
	}
}

var libraryPath = regexp.MustCompile(`=> (/\S+)`)

// carry copies programs into dir, with their libraries but for the language runtimes, which the guest has newer.
func carry(t *testing.T, dir string, programs map[string]string) {
	lib := filepath.Join(dir, "lib")
	must(t, os.Mkdir(lib, 0o755))
	must(t, os.Chmod(dir, 0o755))
	for name, program := range programs {
		must(t, exec.Command("cp", program, filepath.Join(dir, name)).Run())
		listing, _ := exec.Command("ldd", program).Output() // fails for a static one
		for _, match := range libraryPath.FindAllStringSubmatch(string(listing), -1) {
			stem, _, _ := strings.Cut(filepath.Base(match[1]), ".")
			if !slices.Contains([]string{"libc", "libm", "libdl", "librt", "libpthread", "libresolv", "libstdc++", "libgcc_s"}, stem) {
				must(t, exec.Command("cp", "--update", match[1], lib).Run())
			}
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
