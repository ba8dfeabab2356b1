#!/bin/sh
# usage: test-image.sh DEB TESTS
# Builds the image on a fresh root of this machine's release, and runs the test program TESTS against it.
# It pulls nothing, and leaves nothing in podman's own store. Needs root.
set -eu

if [ -z "${SACCADE_IMAGE_WORK:-}" ]; then
	SACCADE_IMAGE_WORK=$(mktemp -d /var/tmp/saccade-image.XXXXXX)
	export SACCADE_IMAGE_WORK
	trap 'rm -rf --one-file-system "$SACCADE_IMAGE_WORK"' EXIT
	trap 'exit 130' INT TERM
	unshare --cgroup --mount --pid --fork --mount-proc --kill-child "$0" "$@"
	exit
fi

work=$SACCADE_IMAGE_WORK
# shellcheck disable=SC1091
release=$(. /etc/os-release && echo "$VERSION_CODENAME")
packaging/debian-root.sh "$release" "out/roots/$release"

mount -t tmpfs tmpfs /run
mount -t tmpfs tmpfs /dev/shm
mount -t cgroup2 cgroup2 /sys/fs/cgroup
export CONTAINERS_CONF="$work/containers.conf" CONTAINERS_STORAGE_CONF="$work/storage.conf"
printf '[engine]\ncgroup_manager="cgroupfs"\nevents_logger="file"\ntmp_dir="%s/tmp"\n[containers]\nlog_driver="k8s-file"\ncgroups="disabled"\n' "$work" >"$CONTAINERS_CONF"
printf '[storage]\ndriver="overlay"\ngraphroot="%s/store"\nrunroot="/run/containers"\n' "$work" >"$CONTAINERS_STORAGE_CONF"

tar -C "out/roots/$release" -c . | podman import -q -c 'ENV=PATH=/usr/sbin:/usr/bin' - localhost/base
podman build -q --isolation=chroot --network=host --pull=never -f packaging/Containerfile -t localhost/saccade:test \
	--build-arg BASE=localhost/base --build-arg DEB="$(basename "$1")" "$(dirname "$1")"
"$2" -test.v -test.run Image
