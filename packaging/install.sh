#!/bin/sh
# usage: install.sh STAGE PREFIX, or install.sh --remove PREFIX
# Uses sudo only if PREFIX needs it, so that the build runs as the user.
set -eu

stage=$1 prefix=$2

nearest=$prefix
while [ ! -e "$nearest" ]; do nearest=$(dirname "$nearest"); done
[ -w "$nearest" ] || exec sudo "$0" "$@"

# First of all, as a running server would keep its program from being overwritten.
for path in bin/saccade lib/saccade share/saccade share/doc/saccade \
	share/bash-completion/completions/saccade share/zsh/site-functions/_saccade share/fish/vendor_completions.d/saccade.fish; do
	rm -rf "${prefix:?}/$path"
done
rm -f "$prefix"/share/man/man1/saccade.1.gz "$prefix"/share/man/man1/saccade-*.1.gz
[ "$stage" != --remove ] || exit 0

umask 022
mkdir -p "$prefix"
cp -R "$stage"/. "$prefix"
echo "Installed $prefix/bin/saccade. Next: saccade setup CLIENT --write"
