# See docs/system.md. For example: make test-system SYSTEM_FLAGS='-test.run Journal -test.v'

.PHONY: test-system bench-system system-container

SYSTEM_ROOT := $(TOOLS)/system-root
SYSTEM_BIN := $(TOOLS)/system-bin
AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo)
BOOT := $(AS_ROOT) packaging/system/boot.sh $(SYSTEM_ROOT) $(SYSTEM_BIN)
SYSTEM_TEST := /opt/saccade/system.test

# The programs are static, as the container has no OpenCV.
system-container:
	@packaging/setup.sh system
	@mkdir -p $(SYSTEM_BIN)
	$(AS_ROOT) packaging/system/root.sh $(SYSTEM_ROOT)
	GOFLAGS=-buildvcs=false CGO_ENABLED=0 go build -ldflags='-s -w' -o $(SYSTEM_BIN)/ ./cmd/saccade
	GOFLAGS=-buildvcs=false CGO_ENABLED=0 go test -c -tags system -ldflags='-s -w' -o $(SYSTEM_BIN)/ ./internal/e2e/system

# The first line selects no test, so it is harmless even if the refusal is broken.
test-system: system-container
	$(SYSTEM_BIN)/system.test -test.run '^$$' 2>&1 | grep 'refusing to run'
	$(BOOT) $(SYSTEM_TEST) -test.timeout 20m $(SYSTEM_FLAGS)
	$(BOOT) --ends 0 $(SYSTEM_TEST) -end poweroff
	$(BOOT) --ends 0 $(SYSTEM_TEST) -end halt
	$(BOOT) --ends 133 $(SYSTEM_TEST) -end reboot

bench-system: system-container
	$(BOOT) $(SYSTEM_TEST) -test.run '^$$' -test.bench . -test.benchtime 5x
