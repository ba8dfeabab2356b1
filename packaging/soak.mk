# Growth, endurance and faults; see docs/performance.md. For example: make soak-endurance ACTIONS=1000

.PHONY: soak soak-growth soak-bounds soak-endurance soak-clients soak-faults soak-fresh

ACTIONS ?= 10000
SEED ?= 1
SOAK := go test -count 1 -timeout 3h -tags=customenv,gocv_specific_modules,soak

soak: soak-faults soak-fresh soak-clients soak-bounds soak-growth soak-endurance

soak-faults: setup
	$(SOAK) ./internal/e2e/soak -run Killing

soak-fresh: setup
	$(SOAK) ./internal/e2e/soak -run Incremental -seed $(SEED)

# The server is built by the test, with GOFLAGS.
soak-clients: setup
	$(SOAK) ./internal/e2e/remote -run SixteenBusyClients
	GOFLAGS="$$GOFLAGS -race" $(SOAK) ./internal/e2e/remote -run SixteenBusyClients

soak-bounds: setup
	$(SOAK) ./internal/e2e/soak -run '^$$' -bench 'Frozen|Huge' -benchtime 5x

soak-growth: setup
	$(SOAK) ./internal/e2e/soak -run '^$$' -bench Growth -benchtime 3x

soak-endurance: setup
	$(SOAK) ./internal/e2e/remote -run '^$$' -bench Endurance -benchtime 1x -actions $(ACTIONS)
