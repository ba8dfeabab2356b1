.PHONY: test-view

# saccade desktop view, with noVNC in Chromium and with TigerVNC; see docs/desktops.md.
test-view: setup
	@packaging/setup.sh view vnc
	go test -count 1 -tags=customenv,gocv_specific_modules,view ./internal/e2e/agents -run View
