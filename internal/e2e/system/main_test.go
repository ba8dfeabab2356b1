//go:build system && linux

// Package system tests the os_ tools against a real systemd. It stops units and
// powers off, so it runs only in the container of make test-system.
package system

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

var end = flag.String("end", "", "only end the container, with this action of os_power")

// contained returns an error unless power, clock, host name and buses are all the container's own.
func contained() error {
	for _, marker := range []string{"/etc/saccade-test-container", "/proc/1/root/etc/saccade-test-container"} {
		if _, err := os.Stat(marker); err != nil {
			return err
		}
	}
	if manager, _ := os.ReadFile("/run/systemd/container"); string(manager) != "systemd-nspawn\n" {
		return errors.New("this is no container of systemd-nspawn")
	}
	// The kernel gives the machine's own namespaces fixed numbers.
	for name, initial := range map[string]string{"pid": "pid:[4026531836]", "uts": "uts:[4026531838]"} {
		if link, err := os.Readlink("/proc/1/ns/" + name); err != nil || link == initial {
			return fmt.Errorf("the %s namespace is the machine's", name)
		}
	}
	if _, err := os.Stat("/sys/power"); err == nil {
		return errors.New("the machine could be suspended")
	}
	status, _ := os.ReadFile("/proc/1/status")
	_, bounds, _ := strings.Cut(string(status), "CapBnd:")
	var capabilities uint64
	if _, err := fmt.Sscanf(bounds, "%x", &capabilities); err != nil || capabilities&(1<<unix.CAP_SYS_TIME) != 0 {
		return errors.New("the machine's clock could be set")
	}
	if os.Getenv("DBUS_SYSTEM_BUS_ADDRESS")+os.Getenv("DBUS_SESSION_BUS_ADDRESS") != "" {
		return errors.New("the environment names a bus")
	}
	return nil
}

func TestMain(m *testing.M) {
	if err := contained(); err != nil {
		fmt.Fprintln(os.Stderr, "refusing to run outside the container of make test-system:", err)
		os.Exit(2)
	}
	if flag.Parse(); *end != "" {
		_ = flag.Set("test.run", "^TestPowerEndsTheContainer$") // the flag exists
	}
	os.Exit(m.Run())
}
