#!/bin/sh
# Installs the system packages that saccade needs, with apt, dnf or pacman.
set -eu

usage() {
	cat <<'END'
usage: setup.sh [--list] GROUP...

  build    compilers, and the headers of OpenCV and Tesseract
  runtime  a private desktop, accessibility and OCR data
  view     what saccade desktop view needs, but for a browser (Arch has noVNC in the AUR only)
  vnc      a VNC viewer
  firefox  the second browser of the slow tests
  demo     build, runtime and a text editor
  test     demo, X11, LibreOffice Calc, and the fixtures' toolkits and browser
  bench    test, and the programs that saccade is compared with
  peers    what make bench needs to confine and run other servers
  tasks    test, and the applications of the task benchmark
  node     npm, which fetches ONNX Runtime and the TypeScript client
  system   debootstrap and systemd-nspawn, for the tests of the os_ tools
  guest    what builds and runs the virtual machine of make test-desktops
  windows  MinGW, what packs the Windows zip, and debootstrap for Wine
  lint     Python's venv module
  package  what finds a .deb's dependencies
  containers  debootstrap and podman, for tests in fresh roots

  --list   print the groups' packages and install nothing
END
}

# A package is left out if the command beside it is on the PATH, however it got
# there. A dash means none. Commas separate packages.
table() {
	cat <<'END'
group   command    apt                          dnf                          pacman
build   g++        g++                          gcc-c++                      gcc
build   pkg-config pkg-config                   pkgconf-pkg-config           pkgconf
build   -          libopencv-dev                opencv-devel                 opencv
build   -          libtesseract-dev             tesseract-devel              tesseract
build   -          libleptonica-dev             leptonica-devel              leptonica
runtime -          tesseract-ocr-eng            tesseract-langpack-eng       tesseract-data-eng
runtime sway       sway                         sway                         sway
runtime Xwayland   xwayland                     xorg-x11-server-Xwayland     xorg-xwayland
runtime dbus-daemon dbus-daemon                 dbus-daemon                  dbus
runtime -          at-spi2-core                 at-spi2-core                 at-spi2-core
runtime -          gsettings-desktop-schemas    gsettings-desktop-schemas    gsettings-desktop-schemas
runtime -          fonts-dejavu-core            dejavu-sans-fonts,dejavu-sans-mono-fonts ttf-dejavu
runtime -          adwaita-icon-theme           adwaita-icon-theme           adwaita-icon-theme
runtime -          librsvg2-common              librsvg2                     librsvg
view    wayvnc     wayvnc                       wayvnc                       wayvnc
view    x11vnc     x11vnc                       x11vnc                       x11vnc
view    -          novnc                        novnc                        ,
vnc     vncviewer  tigervnc-viewer              tigervnc                     tigervnc
demo    mousepad   mousepad                     mousepad                     mousepad
test    featherpad featherpad                   featherpad                   featherpad
test    Xvfb       xvfb                         xorg-x11-server-Xvfb         xorg-server-xvfb
test    openbox    openbox                      openbox                      openbox
test    xprop      x11-utils                    xprop                        xorg-xprop
test    setxkbmap  x11-xkb-utils                setxkbmap                    xorg-setxkbmap
test    foot       foot                         foot                         foot
test    xterm      xterm                        xterm                        xterm
test    wish       tk                           tk                           tk
test    wl-copy    wl-clipboard                 wl-clipboard                 wl-clipboard
test    xclip      xclip                        xclip                        xclip
test    xdotool    xdotool                      xdotool                      xdotool
test    swaylock   swaylock                     swaylock                     swaylock
test    grim       grim                         grim                         grim
test    -          tesseract-ocr-deu,tesseract-ocr-fra,tesseract-ocr-rus tesseract-langpack-deu,tesseract-langpack-fra,tesseract-langpack-rus tesseract-data-deu,tesseract-data-fra,tesseract-data-rus
test    -          python3-gi                   python3-gobject              python-gobject
test    -          gir1.2-gtk-3.0,gir1.2-gtk-4.0 gtk3,gtk4                   gtk3,gtk4
test    -          python3-pyqt6                python3-pyqt6                python-pyqt6
test    -          qt6-wayland,qt6-qpa-plugins  qt6-qtwayland                qt6-wayland
test    chromium   chromium                     chromium                     chromium
firefox firefox    firefox-esr                  firefox                      firefox
node    node       nodejs                       nodejs                       nodejs
node    npm        npm                          nodejs-npm                   npm
test    -          libreoffice-calc,libreoffice-gtk3 libreoffice-calc,libreoffice-gtk3 libreoffice-fresh
tasks   -          libreoffice-writer           libreoffice-writer           libreoffice-fresh
tasks   thunar     thunar                       Thunar                       thunar
tasks   xfce4-terminal xfce4-terminal           xfce4-terminal               xfce4-terminal
tasks   galculator galculator                   galculator                   galculator
tasks   xarchiver  xarchiver                    xarchiver                    xarchiver
tasks   unzip      unzip                        unzip                        unzip
tasks   zenity     zenity                       zenity                       zenity
bench   tesseract  tesseract-ocr                tesseract                    tesseract
peers   bwrap      bubblewrap                   bubblewrap                   bubblewrap
peers   import     imagemagick                  ImageMagick                  imagemagick
peers   xauth      xauth                        xorg-x11-xauth               xorg-xauth
peers   wmctrl     wmctrl                       wmctrl                       wmctrl
peers   -          python3-venv,python3-pyatspi,python3-tk python3-pyatspi,python3-tkinter python-atspi,tk
package -          dpkg-dev                     tar                          tar
windows x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64-win32 mingw64-gcc         mingw-w64-gcc
windows -          zip,unzip,zstd,curl          zip,unzip,zstd,curl          zip,unzip,zstd,curl
windows debootstrap debootstrap                 debootstrap                  debootstrap
system  debootstrap debootstrap                 debootstrap                  debootstrap
system  systemd-nspawn systemd-container        systemd-container            systemd
containers -       debootstrap,podman,crun      debootstrap,podman,crun      debootstrap,podman,crun
guest   mmdebstrap mmdebstrap,debian-archive-keyring mmdebstrap              mmdebstrap
guest   mke2fs     e2fsprogs                    e2fsprogs                    e2fsprogs
guest   bwrap      bubblewrap                   bubblewrap                   bubblewrap
guest   qemu-system-x86_64 qemu-system-x86      qemu-system-x86              qemu-system-x86
guest   -          qemu-system-gui,libgl1,libegl1,libgl1-mesa-dri qemu-ui-sdl,qemu-device-display-virtio-gpu-pci-gl,mesa-dri-drivers qemu-ui-sdl,qemu-hw-display-virtio-gpu-pci-gl,qemu-hw-display-virtio-gpu-gl
lint    -          python3-venv                 python3                      python
END
}

fail() {
	echo "setup.sh: $*" >&2
	exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

installed() {
	case $manager in
	apt) dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed ;;
	dnf) rpm -q --whatprovides "$1" >/dev/null 2>&1 ;;
	pacman) pacman -T "$1" >/dev/null 2>&1 ;;
	esac
}

as_root() {
	if [ "$(id -u)" = 0 ]; then
		"$@"
	elif has sudo; then
		sudo "$@"
	else
		fail "there is no sudo; run this as root: $*"
	fi
}

# Ubuntu's Chromium is a snap, which is confined away from a private desktop's
# sockets. Any other build will do.
usable() {
	if [ "$1" != chromium ]; then
		return 0
	elif has chromium-browser || has google-chrome; then
		return 1
	elif grep -Eqs '^ID(_LIKE)?=.*ubuntu' /etc/os-release; then
		echo "setup.sh: Ubuntu has Chromium as a snap only. The browser tests fail until Google Chrome's .deb, or another chromium, is on the PATH." >&2
		return 1
	fi
}

list=false
groups=
for argument; do
	case $argument in
	--list) list=true ;;
	build | runtime | view | vnc | firefox | node | package | containers | peers | lint) groups="$groups $argument" ;;
	windows) groups="$groups node windows" ;;
	system) groups="$groups system" ;;
	demo) groups="$groups build runtime demo" ;;
	guest) groups="$groups guest" ;;
	test) groups="$groups build runtime demo node test" ;;
	bench) groups="$groups build runtime demo node test bench" ;;
	tasks) groups="$groups build runtime demo node test tasks" ;;
	-h | --help) usage && exit ;;
	*) usage >&2 && fail "there is no group '$argument'" ;;
	esac
done
[ -n "$groups" ] || { usage >&2 && fail "name a group"; }

if has apt-get; then
	manager=apt column=3
elif has dnf; then
	manager=dnf column=4
elif has pacman; then
	manager=pacman column=5
else
	echo "setup.sh: found none of apt, dnf and pacman, so nothing was checked. $0 has a table of what is needed." >&2
	exit
fi

missing=$(table | while read -r row; do
	# shellcheck disable=SC2086 # The row is split into its columns.
	set -- $row
	case "$groups " in *" $1 "*) ;; *) continue ;; esac
	program=$2
	shift $((column - 1))
	for package in $(echo "$1" | tr , ' '); do
		if $list || { ! has "$program" && ! installed "$package" && usable "$package"; }; then
			echo "$package"
		fi
	done
done | sort -u)

[ -n "$missing" ] || exit 0
# shellcheck disable=SC2086 # One word a package.
set -- $missing
if $list; then
	echo "$*"
	exit
fi

echo "Installing with $manager: $*"
case $manager in
apt)
	as_root apt-get -o DPkg::Lock::Timeout=300 update -q || echo "setup.sh: going on with the package lists as they are" >&2
	as_root env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -qy --no-install-recommends "$@"
	;;
dnf) as_root dnf install -y --setopt=install_weak_deps=False "$@" ;;
pacman) as_root pacman -S --needed --noconfirm "$@" ;;
esac
