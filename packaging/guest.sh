#!/bin/sh
# Builds the virtual machine in which `make test-desktops` runs the compositors
# that need a graphics device, and uinput: DIR/{disk.img,vmlinuz,initrd.img}.
set -eu

[ $# = 1 ] || { echo "usage: guest.sh DIR" >&2 && exit 1; }
[ "$(id -u)" = 0 ] || exec sudo "$0" "$@"
dir=$1
root=$dir/root
mirror=${DEBIAN_MIRROR:-http://deb.debian.org/debian}

packages=linux-image-amd64,passwd,udev,kmod,seatd,libgl1-mesa-dri,wayfire,labwc,xwayland,grim,wl-clipboard
packages=$packages,dbus-daemon,at-spi2-core,gsettings-desktop-schemas,fonts-dejavu-core,tesseract-ocr-eng
packages=$packages,python3-gi,gir1.2-gtk-3.0

mkdir -p "$dir"
rm -rf --one-file-system "$root"
# shellcheck disable=SC2016 # The hooks get the root as $1.
mmdebstrap --variant=apt --include="$packages" \
	--dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/man/*' \
	--setup-hook='mkdir -p "$1/etc/initramfs-tools/conf.d"; printf "MODULES=list\nCOMPRESS=gzip\nCOMPRESSLEVEL=1\n" >"$1/etc/initramfs-tools/conf.d/guest"' \
	--customize-hook='chroot "$1" apt-get install -qy --no-install-recommends -t trixie-backports hyprland' \
	--customize-hook='printf "%s\n" virtio_pci virtio_blk ext4 9p 9pnet_virtio >>"$1/etc/initramfs-tools/modules"; chroot "$1" update-initramfs -u' \
	trixie "$root" "deb $mirror trixie main" "deb $mirror trixie-backports main"

# All that changes from run to run comes in through a shared folder.
cat >"$root/start" <<'END'
#!/bin/sh
mount -t 9p -o trans=virtio,msize=1048576,cache=mmap share /mnt
exec /bin/sh /mnt/init.sh
END
chmod +x "$root/start"

cp "$root"/boot/vmlinuz-* "$dir/vmlinuz"
cp "$root"/boot/initrd.img-* "$dir/initrd.img"
mke2fs -q -F -t ext4 -d "$root" "$dir/disk.new" 3G
chmod a+r "$dir/vmlinuz" "$dir/initrd.img" "$dir/disk.new"
mv "$dir/disk.new" "$dir/disk.img"
