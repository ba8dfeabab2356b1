.PHONY: test-conformance test-http-race

CONFORMANCE := internal/e2e/remote/testdata

# The official MCP conformance suite, against the HTTP transport.
test-conformance: $(CONFORMANCE)/node_modules/.package-lock.json
	go test -tags customenv,gocv_specific_modules,conformance -count 1 -v -run Conformance ./internal/e2e/remote

$(CONFORMANCE)/node_modules/.package-lock.json: $(CONFORMANCE)/package-lock.json | setup
	cd $(CONFORMANCE) && npm ci --no-audit --no-fund --ignore-scripts

# The HTTP tests with the server under the race detector, and a desktop for each of sixteen clients besides.
# The build is the lean one, or the bindings of OpenCV would be compiled again.
test-http-race: setup
	GOFLAGS='-buildvcs=false -race' go test -count 1 -timeout 20m ./internal/e2e/remote
	GOFLAGS='-buildvcs=false -race' TEST_DESKTOPS=16 go test -count 1 -timeout 20m -run SixteenClients ./internal/e2e/remote
