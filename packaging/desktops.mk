# The contract suite on real compositors; see docs/platforms.md. For example:
#   make test-desktops DESKTOP='labwc x11'
#
# A desktop NAME is the test TestNAME in internal/e2e/desktops, an entry in
# DESKTOPS and a target setup-NAME.

DESKTOPS += sway x11 labwc uinput wayfire hyprland
DESKTOP ?= $(DESKTOPS)

.PHONY: test-desktops setup-sway setup-x11 setup-guest setup-labwc setup-uinput setup-wayfire setup-hyprland

setup-sway setup-x11: setup

setup-labwc setup-uinput setup-wayfire setup-hyprland: setup-guest

setup-guest: setup
	@packaging/setup.sh guest
	@test $(TOOLS)/guest/disk.img -nt packaging/guest.sh || packaging/guest.sh $(TOOLS)/guest

test-desktops:
	@$(MAKE) --no-print-directory $(addprefix setup-,$(DESKTOP))
	@packaging/test-desktops.sh $(DESKTOP)
