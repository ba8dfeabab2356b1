#!/bin/sh
# usage: session.sh 'PACKAGE...' [FLAG...]
# The part of wine.sh that runs in the root.
set -eu

packages=$1
shift
# Wine shows a file's mode as its access list.
umask 077
export WINEPREFIX=/srv/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
if [ ! -e $WINEPREFIX/ready ]; then
	wine wineboot --init 2>/dev/null
	# Wine then draws the frames and keeps the focus, as Windows does. Its virtual
	# desktop would too, but now and then puts the pointer back where it was.
	for option in Managed Decorated; do
		wine reg add 'HKCU\Software\Wine\X11 Driver' /v $option /d N /f >/dev/null
	done
	wineserver --wait
	touch $WINEPREFIX/ready
fi

cd /srv/run
export SACCADE_TEST_DESKTOP=wine SACCADE_TEST_BINARY='Z:\srv\run\saccade\saccade.exe'
status=0
for package in $packages; do
	echo "== $package"
	# The other tests of guard name Linux's paths and programs.
	only=$([ "$package" != guard ] || echo '-test.run=^TestWindows')
	wine "$package.test.exe" ${only:+"$only"} "$@" 2>&1 </dev/null || status=1
done
exit $status
