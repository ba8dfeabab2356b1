# GNOME and KDE Plasma for `make test-desktops`; see docs/gnome-kde.md. Needs root.

DESKTOPS += gnome gnome43 portal kde kde6

.PHONY: setup-gnome setup-gnome43 setup-portal setup-kde setup-kde6 bench-gnome-kde

setup-gnome setup-portal setup-kde6: setup
	@packaging/gnome-kde-root.sh trixie /var/cache/saccade-test/trixie

setup-gnome43 setup-kde: setup
	@packaging/gnome-kde-root.sh bookworm /var/cache/saccade-test/bookworm

bench-gnome-kde: setup-gnome setup-kde
	go test -tags=customenv,gocv_specific_modules,desktops -run '^$$' -bench Unchanged -benchtime 30x ./internal/e2e/desktops | grep -Ev '^ +'
