# See docs/performance.md. For example: make bench BENCH_FLAGS='-only clicks -v'

.PHONY: bench bench-page

CUA_VERSION := 0.37.0
UCC_VERSION := 0.1.1
PEERS := $(TOOLS)/peers-cua-$(CUA_VERSION)-ucc-$(UCC_VERSION)

bench: $(PEERS)/bin/cua-driver-native
	@packaging/setup.sh bench peers
	@$(MAKE) --no-print-directory build
	go run ./cmd/saccade-bench -peers $(PEERS) $(BENCH_FLAGS)

bench-page: BENCH_FLAGS += -page docs/performance.md
bench-page: bench

# The system's interpreter is the one that has pyatspi. With no-atspi on its path it has not.
$(PEERS)/bin/cua-driver-native:
	@packaging/setup.sh peers
	/usr/bin/python3 -m venv --system-site-packages $(PEERS)
	$(PEERS)/bin/pip install --quiet --disable-pip-version-check cua-driver==$(CUA_VERSION) \
		'universal-computer-control[input,linux,ocr,vision,screenshot]==$(UCC_VERSION)'
	mkdir -p $(PEERS)/no-atspi
	echo 'raise ImportError' >$(PEERS)/no-atspi/pyatspi.py
	ln -sf $(PEERS)/lib/python*/site-packages/cua_driver/bin/cua-driver $@
