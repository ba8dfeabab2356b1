#!/bin/sh
# usage: test-fresh.sh RELEASE GOROOT TARGET...
# In a Debian with nothing but Go, git, make and sudo, an ordinary user clones the last commit and makes the targets. Needs root.
set -eu

release=$1 goroot=$2
shift 2
root=$(mktemp -d /var/tmp/saccade-fresh.XXXXXX)
trap 'rm -rf --one-file-system "$root" "$root.log"' EXIT
trap 'exit 130' INT TERM
chmod 755 "$root"

packaging/debian-root.sh "$release" "$root" git make sudo ca-certificates
# Where registries are reached through a proxy, this machine trusts it.
cp /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/host.crt"
cp -RL "$goroot" "$root/usr/local/go"
git -c safe.directory='*' bundle create -q "$root/srv/saccade.bundle" HEAD
echo 'user ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/user"
packaging/in-root.sh "$root" useradd --create-home user

# shellcheck disable=SC2016 # The inner shell expands it.
packaging/in-root.sh "$root" setpriv --reuid=user --regid=user --init-groups env -i HOME=/home/user LANG=C.UTF-8 \
	PATH=/usr/local/go/bin:/usr/bin:/bin SSL_CERT_FILE=/etc/ssl/host.crt NODE_EXTRA_CA_CERTS=/etc/ssl/host.crt sh -ec '
	cd && git clone -q /srv/saccade.bundle saccade && cd saccade
	for target; do make "$target"; done' sh "$@"
