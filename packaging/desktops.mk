# The contract suite on real compositors; see docs/platforms.md. For example:
#   make test-desktops DESKTOP='labwc x11'
#
# A desktop NAME is the test TestNAME in internal/e2e/desktops, an entry in
# DESKTOPS and a target setup-NAME.

DESKTOPS += sway x11
DESKTOP ?= $(DESKTOPS)

.PHONY: test-desktops setup-sway setup-x11

setup-sway setup-x11: setup

test-desktops:
	@$(MAKE) --no-print-directory $(addprefix setup-,$(DESKTOP))
	@packaging/test-desktops.sh $(DESKTOP)
