#!/bin/sh
# usage: root.sh FOLDER
# Makes a small Debian in FOLDER for boot.sh, unless it is there. Needs root.
set -eu

root=$1
"$(dirname "$0")/../debian-root.sh" trixie "$root" \
	systemd systemd-sysv dbus dbus-user-session libpam-systemd polkitd sudo tzdata \
	iproute2 network-manager pciutils podman crun docker-cli busybox-static dunst xvfb

# The tests start the notification daemon themselves, after seeing that its absence is named.
rm -f "$root"/usr/share/dbus-1/services/org.knopwob.dunst.service
echo container >"$root/etc/hostname"
# The tests refuse to run where this file is missing.
touch "$root/etc/saccade-test-container"
