# See docs/windows.md. For example: make test-windows WINDOWS_FLAGS='-test.run Notepad -test.v'

WINDOWS := out/windows
WINDOWS_ZIP = $(DIST)/saccade-$(VERSION)-windows-amd64.zip
WINDOWS_ENV := GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=x86_64-w64-mingw32-gcc GOFLAGS=-buildvcs=false \
	CGO_CPPFLAGS= CGO_CFLAGS= CGO_CXXFLAGS= CGO_LDFLAGS=
WINDOWS_LINT_ENV := GOOS=windows CGO_ENABLED=0 GOFLAGS='-buildvcs=false -trimpath'
WINDOWS_TESTS := ./internal/e2e/windows ./internal/guard ./internal/guard/audit ./templates
WINDOWS_SUDO = $(if $(filter 0,$(shell id -u)),,sudo)
UNDER_WINE = $(WINDOWS_SUDO) packaging/windows/wine.sh $(TOOLS)/wine-root $(WINDOWS_ZIP) $(WINDOWS)/tests

.PHONY: build-windows windows-tests test-portable test-windows bench-windows lint-windows

build-windows:
	@packaging/setup.sh windows
	$(WINDOWS_ENV) go build $(RELEASE_FLAGS) -o $(WINDOWS)/saccade.exe ./cmd/saccade
	packaging/windows/zip.sh $(WINDOWS)/saccade.exe $(WINDOWS_ZIP)

windows-tests: build-windows
	$(WINDOWS_ENV) go test -trimpath -ldflags=-w -c -o $(WINDOWS)/tests/ $(WINDOWS_TESTS)
	$(WINDOWS_ENV) go test -trimpath -ldflags=-w -c -o $(WINDOWS)/tests/backend.test.exe ./internal/platform/windows
	cp -r internal/guard/audit/testdata templates/testdata $(WINDOWS)/tests/

# The tests of sight and templates, with the image operations of the Windows build in OpenCV's place.
test-portable:
	@packaging/setup.sh build runtime test
	go test -tags=customenv,gocv_specific_modules,portable_imaging ./internal/imaging ./templates ./models/sight

test: test-portable

test-windows: windows-tests test-portable
	$(UNDER_WINE) 'backend guard audit templates windows' $(WINDOWS_FLAGS)

bench-windows: windows-tests
	$(UNDER_WINE) windows -test.run '^$$' -test.bench Unchanged -test.benchtime 1000x

lint: lint-windows

lint-windows: $(GOLANGCI)
	$(WINDOWS_LINT_ENV) go vet ./internal/assemble
	$(WINDOWS_LINT_ENV) $(GOLANGCI) run ./internal/platform/windows ./internal/guard ./internal/imaging ./internal/e2e/windows
