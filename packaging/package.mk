# See docs/install.md.

VERSION ?= 0.1.0
PREFIX ?= /usr/local
NFPM_VERSION := 2.45.2
NFPM := $(TOOLS)/nfpm-$(NFPM_VERSION)/nfpm
RELEASE_FLAGS = -trimpath -ldflags '-s -w -X saccade.version=$(VERSION)'
ARCH = $(shell go env GOARCH)
DIST := out/dist
DEB = $(DIST)/saccade_$(VERSION)_$(ARCH).deb
STAGE := out/stage/saccade
LEAN_STAGE := out/stage/saccade-lean

# An image must be of the release that its package was built on.
IMAGE_BASE ?= docker.io/library/$(shell . /etc/os-release && echo $$ID:$$VERSION_CODENAME)
IMAGE ?= localhost/saccade:$(VERSION)
IMAGE_BUILD ?= podman build

.PHONY: build-lean stage-program stage stage-lean install uninstall package image test-package test-fleet test-fresh

build-lean:
	GOFLAGS=-buildvcs=false CGO_ENABLED=0 go build $(RELEASE_FLAGS) -o bin/saccade-lean ./cmd/saccade

stage-program:
	@packaging/setup.sh build
	rm -rf $(STAGE)
	go build $(RELEASE_FLAGS) -o $(STAGE)/bin/saccade ./cmd/saccade
	packaging/stage.sh $(STAGE)

stage: stage-program
	@packaging/setup.sh node
	packaging/onnxruntime.sh $(TOOLS)/lib
	install -Dm644 -t $(STAGE)/lib/saccade $(TOOLS)/lib/libonnxruntime.so.1
	sed 's/^Copyright.*/Copyright (c) Microsoft Corporation/' LICENSE | install -Dm644 /dev/stdin $(STAGE)/share/doc/saccade/licenses/onnxruntime/LICENSE

stage-lean: build-lean
	rm -rf $(LEAN_STAGE)
	install -Dm755 bin/saccade-lean $(LEAN_STAGE)/bin/saccade
	packaging/stage.sh $(LEAN_STAGE)

install: stage
	@packaging/setup.sh runtime
	packaging/install.sh $(STAGE) '$(DESTDIR)$(PREFIX)'

uninstall:
	packaging/install.sh --remove '$(DESTDIR)$(PREFIX)'

package: stage stage-lean $(NFPM)
	@packaging/setup.sh package
	mkdir -p $(DIST)
	for name in saccade saccade-lean; do \
		tar -C out/stage --owner=0 --group=0 -czf $(DIST)/$${name}_$(VERSION)_linux_$(ARCH).tar.gz $$name || exit; done
	packaging/deb.sh $(NFPM) $(VERSION) $(ARCH) $(DEB)

image: package
	$(IMAGE_BUILD) -f packaging/Containerfile -t $(IMAGE) --build-arg BASE=$(IMAGE_BASE) --build-arg DEB=$(notdir $(DEB)) \
		$(if $(IMAGE_APPS),--build-arg APPS='$(IMAGE_APPS)') $(DIST)

$(NFPM):
	GOFLAGS= CGO_ENABLED=0 GOBIN=$(@D) go install github.com/goreleaser/nfpm/v2/cmd/nfpm@v$(NFPM_VERSION)

AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo)
RELEASE ?= bookworm

test-package: package
	@packaging/setup.sh containers
	go test -count=1 -tags=customenv,gocv_specific_modules,packaged -skip Image ./internal/e2e/packaged
	go test -c -tags=customenv,gocv_specific_modules,packaged -o out/packaged.test ./internal/e2e/packaged
	$(AS_ROOT) packaging/test-image.sh $(DEB) out/packaged.test

test-fleet:
	packaging/test-fleet.sh

test-fresh:
	@packaging/setup.sh containers
	$(AS_ROOT) packaging/test-fresh.sh $(RELEASE) $(shell go env GOROOT) demo test
