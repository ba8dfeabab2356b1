#!/bin/sh
# usage: debian-root.sh RELEASE FOLDER [PACKAGE...]
# Makes FOLDER a minimal Debian with those packages, unless it is one already. Needs root.
set -eu

release=$1 root=$2
shift 2
[ "$(cat "$root/.packages" 2>/dev/null)" != "$release $*" ] || exit 0

if [ ! -e "$root/usr/sbin/policy-rc.d" ]; then
	echo "Making a Debian $release in $root (a few minutes, once)"
	mkdir -p "$root/etc/dpkg/dpkg.cfg.d"
	echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/unsafe-io"
	# In a namespace of its own, no mount outlives it.
	unshare --mount debootstrap --variant=minbase "$release" "$root" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"} >"$root.log"
	# An installed Debian has the security updates, which is where its browsers come from.
	echo "deb ${DEBIAN_MIRROR:-http://deb.debian.org/debian}-security $release-security main" >>"$root/etc/apt/sources.list"
	# Installing a package starts no service.
	printf '#!/bin/sh\nexit 101\n' | install -m755 /dev/stdin "$root/usr/sbin/policy-rc.d"
fi
apt-config dump | grep -iE '^Acquire::(Check-|https?::Proxy)' >"$root/etc/apt/apt.conf.d/99host" || true
cp /etc/hosts /etc/resolv.conf "$root/etc/"

# shellcheck disable=SC2016 # The inner shell expands it.
"$(dirname "$0")/in-root.sh" "$root" env DEBIAN_FRONTEND=noninteractive sh -ec '
	[ $# = 0 ] || { apt-get update -q && apt-get install -qy --no-install-recommends "$@"; }
	apt-get clean' sh "$@"
echo "$release $*" >"$root/.packages"
