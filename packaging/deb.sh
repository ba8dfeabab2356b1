#!/bin/sh
# usage: deb.sh NFPM VERSION ARCH FILE
# Packs out/stage/saccade for the Debian or Ubuntu release that built it.
set -eu

command -v dpkg-shlibdeps >/dev/null || {
	echo "deb.sh: no .deb was made, as this is not Debian or Ubuntu" >&2
	exit
}

stage=$PWD/out/stage/saccade work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# dpkg-shlibdeps runs only in a source package.
mkdir "$work/debian" && echo 'Source: saccade' >"$work/debian/control"
libraries=$(cd "$work" && dpkg-shlibdeps -O --warnings=0 "$stage/bin/saccade" "$stage"/lib/saccade/*)
programs=$(packaging/setup.sh --list runtime | sed 's/ /, /g')

DEPENDS="${libraries#shlibs:Depends=}, $programs" VERSION=$2 ARCH=$3 "$1" package -f packaging/nfpm.yaml -p deb -t "$4"
