#!/bin/sh
# usage: wine.sh ROOT ZIP TESTS 'PACKAGE...' [FLAG...]
# Unpacks the zip under Wine 10, and runs the packages' test programs, from the folder TESTS, against it.
# Wine has a Debian root, an X server and no network. Needs root.
set -eu

root=$1 zip=$2 tests=$3
shift 3
packaging/debian-root.sh trixie "$root" wine wine64 xvfb xauth fonts-dejavu-core fonts-liberation
rm -rf "$root/srv/run"
cp -r "$tests" "$root/srv/run"
unzip -q "$zip" -d "$root/srv/run"
cp packaging/windows/session.sh "$root/srv/run"
exec unshare --net packaging/in-root.sh "$root" env -i PATH=/usr/bin HOME=/root LANG=C.UTF-8 \
	xvfb-run -a -s '-screen 0 1280x800x24' sh /srv/run/session.sh "$@"
