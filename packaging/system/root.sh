#!/bin/sh
# usage: root.sh FOLDER
# Makes a small Debian in FOLDER for boot.sh, unless it is there. Needs root.
set -eu

root=$1
packages=systemd,systemd-sysv,dbus,dbus-user-session,libpam-systemd,polkitd,sudo,tzdata
packages=$packages,iproute2,network-manager,pciutils,podman,crun,docker-cli,busybox-static

# The tests refuse to run where this file is missing.
marker=$root/etc/saccade-test-container
[ "$(cat "$marker" 2>/dev/null)" != "$packages" ] || exit 0
if [ -e "$root" ]; then
	echo "root.sh: $root is unfinished or out of date; remove it and run this again" >&2
	exit 1
fi

echo "Making $root (a few minutes, once)"
mkdir -p "$root"
# In a namespace of its own, no mount outlives it.
unshare --mount debootstrap --variant=minbase --include="$packages" trixie "$root" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"} >"$root.log"
rm -f "$root"/var/cache/apt/archives/*.deb
echo container >"$root/etc/hostname"
echo "$packages" >"$marker"
