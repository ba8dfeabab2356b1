# `make test-vlm` tests the vision-model client against a real llama-server.
# It takes the one on PATH, or else installs conda-forge's build (0.9 GB) with
# micromamba into LLAMA_PREFIX.

LLAMA_PREFIX ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/saccade/llama.cpp

.PHONY: test-vlm
test-vlm:
	@command -v llama-server >/dev/null || test -x "$(LLAMA_PREFIX)/bin/llama-server" || { \
		command -v micromamba >/dev/null || { echo "test-vlm needs llama-server or micromamba on PATH" >&2; exit 1; }; \
		echo "Installing llama.cpp from conda-forge into $(LLAMA_PREFIX)"; \
		micromamba create -y -q -p "$(LLAMA_PREFIX)" -c conda-forge 'llama.cpp=9222=cpu*'; }
	PATH="$$PATH:$(LLAMA_PREFIX)/bin" go test -tags llama -count=1 -run Llama ./models/vlm
