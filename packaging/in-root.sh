#!/bin/sh
# usage: in-root.sh FOLDER COMMAND...
# Runs a command in a root made by debian-root.sh, and leaves no mount or process behind. Needs root.
set -eu

root=$(realpath "$1")
shift

# Browsers' sandboxes refuse to start under chroot, so the root is pivoted.
# shellcheck disable=SC2016 # The inner shell expands them.
exec unshare --mount --pid --fork --kill-child sh -ec '
	mount --bind "$0" "$0"
	cd "$0"
	mount -t proc proc proc
	mount --rbind /dev dev
	mount --rbind /sys sys
	pivot_root . mnt
	umount --lazy /mnt
	# As the first process, this shell reaps orphans.
	"$@"
	exit' "$root" "$@"
