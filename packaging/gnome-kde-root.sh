#!/bin/sh
# usage: gnome-kde-root.sh bookworm|trixie FOLDER
# Installs GNOME Shell, KWin, their portals and PipeWire in a Debian root of
# their own, so that none of their D-Bus services can start on this machine's
# other desktops. Needs root.
set -eu

release=$1 root=$2
qt=qt6-wayland
[ "$release" != bookworm ] || qt=qtwayland5

command -v debootstrap >/dev/null || apt-get install -qy --no-install-recommends debootstrap
"$(dirname "$0")/debian-root.sh" "$release" "$root" \
	dbus-daemon libgl1-mesa-dri libegl-mesa0 fonts-dejavu-core pipewire wireplumber xwayland xdg-desktop-portal \
	gnome-shell xdg-desktop-portal-gnome dconf-gsettings-backend libglib2.0-bin python3-gi gir1.2-gtk-4.0 \
	kwin-wayland kwin-style-breeze xdg-desktop-portal-kde "$qt"

# Copying drops a file capability, with which KWin cannot start in most containers.
cp "$root/usr/bin/kwin_wayland" "$root/usr/bin/kwin_wayland.plain"
mv "$root/usr/bin/kwin_wayland.plain" "$root/usr/bin/kwin_wayland"
