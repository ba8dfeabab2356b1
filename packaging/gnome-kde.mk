# GNOME and KDE Plasma for `make test-desktops`; see docs/gnome-kde.md. Needs root.

DESKTOPS += gnome gnome43 kde

.PHONY: setup-gnome setup-gnome43 setup-kde bench-gnome-kde

setup-gnome: setup
	@packaging/gnome-kde-root.sh trixie /var/cache/saccade-test/trixie

setup-gnome43 setup-kde: setup
	@packaging/gnome-kde-root.sh bookworm /var/cache/saccade-test/bookworm
