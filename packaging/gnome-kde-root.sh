#!/bin/sh
# Installs GNOME Shell, KWin, their portals and PipeWire in a Debian root of
# their own, so that none of their D-Bus services can start on this machine's
# other desktops. Needs root and debootstrap.
set -eu

[ $# = 2 ] || { echo "usage: gnome-kde-root.sh bookworm|trixie FOLDER" >&2 && exit 2; }
suite=$1 root=$2

packages="dbus-daemon libgl1-mesa-dri libegl-mesa0 fonts-dejavu-core pipewire wireplumber xwayland xdg-desktop-portal
	gnome-shell xdg-desktop-portal-gnome dconf-gsettings-backend libglib2.0-bin
	kwin-wayland kwin-style-breeze xdg-desktop-portal-kde"
case $suite in
bookworm) packages="$packages qtwayland5" ;;
*) packages="$packages qt6-wayland" ;;
esac

# shellcheck disable=SC2086 # One word a package.
wanted=$(echo $packages)
[ "$(cat "$root/.installed" 2>/dev/null)" != "$wanted" ] || exit 0

if [ ! -e "$root/usr/sbin/policy-rc.d" ]; then
	mkdir -p "$root/etc/dpkg/dpkg.cfg.d"
	printf '%s\n' force-unsafe-io 'path-exclude=/usr/share/doc/*' 'path-exclude=/usr/share/help/*' \
		'path-exclude=/usr/share/locale/*' >"$root/etc/dpkg/dpkg.cfg.d/lean"
	debootstrap --variant=minbase "$suite" "$root" "${DEBIAN_MIRROR:-http://deb.debian.org/debian}"
	printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
	chmod +x "$root/usr/sbin/policy-rc.d"
fi
apt-config dump | grep -iE "^Acquire::(Check-|https?::Proxy)" >"$root/etc/apt/apt.conf.d/99host" || true
cp /etc/hosts /etc/resolv.conf "$root/etc/"

# shellcheck disable=SC2016 # The inner shell expands them.
unshare --mount --pid --fork --kill-child sh -ec '
	mount -t proc proc "$0/proc"
	mount --rbind /dev "$0/dev"
	chroot "$0" apt-get update -q
	chroot "$0" env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends $1
	chroot "$0" apt-get clean' "$root" "$wanted"

# Copying drops a file capability, with which KWin cannot start in most containers.
cp "$root/usr/bin/kwin_wayland" "$root/usr/bin/kwin_wayland.plain"
mv "$root/usr/bin/kwin_wayland.plain" "$root/usr/bin/kwin_wayland"
echo "$wanted" >"$root/.installed"
