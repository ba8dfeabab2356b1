# Further targets live in packaging/*.mk.

# gocv is linked against two OpenCV modules only. Lazy, as set-up may install OpenCV first.
export GOFLAGS = -buildvcs=false -tags=customenv,gocv_specific_modules
export CGO_CPPFLAGS = $(or $(strip $(shell pkg-config --cflags-only-I opencv4 2>/dev/null)),-I/usr/include/opencv4)
export CGO_CFLAGS = -O2 -ffunction-sections -fvisibility=hidden
export CGO_CXXFLAGS = -O2 -std=c++17 -DNDEBUG -ffunction-sections -fvisibility=hidden
export CGO_LDFLAGS = -Wl,--gc-sections -lopencv_core -lopencv_imgproc

TOOLS := $(CURDIR)/.tools
GOLANGCI_VERSION := 2.15.0
GOLANGCI := $(if $(findstring version $(GOLANGCI_VERSION) ,$(shell golangci-lint version 2>/dev/null)),$(shell command -v golangci-lint),$(TOOLS)/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint)
RUFF_VERSION := 0.17.8
MYPY_VERSION := 2.5.0
VENV := $(TOOLS)/venv-ruff-$(RUFF_VERSION)-mypy-$(MYPY_VERSION)

# Packages tested at once. Each runs desktops and applications of its own.
TEST_JOBS ?= 2
FUZZ_TIME ?= 30s

.PHONY: build setup test lint fuzz demo

build:
	@packaging/setup.sh build
	go build -o bin/saccade ./cmd/saccade

setup:
	@packaging/setup.sh test

# Uncached: Go does not see changes to the server that end-to-end tests build.
test: setup
	go test -count 1 -p $(TEST_JOBS) -timeout 15m ./...

lint: $(GOLANGCI) $(VENV)/bin/mypy
	@packaging/setup.sh build
	go vet ./...
	$(GOLANGCI) run ./...
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy
	GOFLAGS=-buildvcs=false go build ./...
	GOFLAGS=-buildvcs=false CGO_ENABLED=0 go build ./...

fuzz:
	go test ./locate -run '^$$' -fuzz '^FuzzParse$$' -fuzztime $(FUZZ_TIME)

demo:
	@packaging/setup.sh demo
	@$(MAKE) --no-print-directory build
	go run ./cmd/saccade-demo

$(TOOLS)/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint:
	GOFLAGS= CGO_ENABLED=0 GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_VERSION)

$(VENV)/bin/mypy:
	@packaging/setup.sh lint
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check ruff==$(RUFF_VERSION) mypy==$(MYPY_VERSION)

-include packaging/*.mk
