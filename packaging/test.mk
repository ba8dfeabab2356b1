.PHONY: docs

NODE_CLIENT := internal/e2e/protocol/testdata

# The official TypeScript client, which a test drives the server with.
test test-slow: $(NODE_CLIENT)/node_modules/.package-lock.json

$(NODE_CLIENT)/node_modules/.package-lock.json: $(NODE_CLIENT)/package-lock.json | setup
	cd $(NODE_CLIENT) && npm ci --no-audit --no-fund --ignore-scripts

# Rewrites the pages that are generated from the code.
docs:
	go test ./internal/server ./internal/settings -run Reference -update

.PHONY: bench-stop

bench-stop: setup
	go test ./internal/e2e/guards -run '^$$' -bench Stop -benchtime 10x | grep -v '^ '

.PHONY: promises

# Adds new names, tools, flags and settings to the lists of what must keep working.
promises:
	ADD_PROMISES=1 go test -count=1 ./internal/promise ./internal/server ./cmd/saccade -run Promised
