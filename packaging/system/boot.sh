#!/bin/sh
# usage: boot.sh ROOT PROGRAMS [--ends STATUS] COMMAND...
# Boots ROOT, made by root.sh, in a container and runs COMMAND there as a service.
# The folder PROGRAMS is at /opt/saccade. Whatever is changed is discarded.
# With --ends, the container must then end by itself, with that status. Needs root.
set -eu

root=$(realpath "$1") programs=$(realpath "$2") ends=
shift 2
if [ "$1" = --ends ]; then
	ends=$2
	shift 2
fi

fail() {
	echo "boot.sh: $*" >&2
	exit 1
}

marker=etc/saccade-test-container
[ -e "$root/$marker" ] || fail "$root was not made by root.sh"
[ ! -e "/$marker" ] || fail "/$marker exists, so the container cannot be told from this machine"

group=$(findmnt --first-only --noheadings --types cgroup2 --output TARGET)/saccade-test-$$
mkdir "$group"
empty() { grep -qx 'populated 0' "$group/cgroup.events"; }
await() {
	for _ in $(seq 1200); do
		! "$@" || return 0
		sleep 0.1
	done
	return 1
}
finish() {
	echo 1 >"$group/cgroup.kill"
	await empty
	find "$group" -depth -type d -exec rmdir {} +
}
trap finish EXIT
trap 'exit 130' INT TERM

# The container has its own processes, host name, network and /run, and so its own buses. It shares
# the clock and the kernel, but may not set the one, and has no /sys/power to suspend the other.
# shellcheck disable=SC2016 # The inner shells expand these.
sh -c 'echo $$ >"$1/cgroup.procs" && shift && exec "$@"' sh "$group" \
	unshare --mount --cgroup --pid --uts --ipc --net --fork --mount-proc --kill-child sh -ec '
	mount -t tmpfs tmpfs /run
	mount -t cgroup2 cgroup2 /sys/fs/cgroup
	exec systemd-nspawn --boot --quiet --register=no --keep-unit --private-network --volatile=overlay \
		--drop-capability=CAP_SYS_TIME,CAP_SYS_MODULE \
		--link-journal=no --resolv-conf=off --timezone=off --console=pipe --machine=test \
		--directory="$1" --bind-ro="$2:/opt/saccade"' sh "$root" "$programs" </dev/null >/dev/null &
container=$!

booted() {
	kill -0 "$container" 2>/dev/null || fail "the container did not boot"
	init=$(head -n 1 "$group/payload/init.scope/cgroup.procs" 2>/dev/null) &&
		[ "${init:-0}" -gt 1 ] && [ -e "/proc/$init/root/$marker" ] && [ -S "/proc/$init/root/run/dbus/system_bus_socket" ]
}
await booted || fail "the container did not boot in time"

status=0
nsenter --target "$init" --all env -i PATH=/usr/bin:/usr/sbin \
	systemd-run --quiet --wait --pipe --collect --unit=harness --property=After=multi-user.target --expand-environment=no -- "$@" || status=$?
[ -n "$ends" ] || exit "$status"

await empty || fail "the container did not end"
status=0
wait "$container" || status=$?
[ "$status" = "$ends" ] || fail "the container ended with status $status, not $ends"
echo "ok: the container ended with status $status"
