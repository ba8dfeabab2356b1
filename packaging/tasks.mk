# See docs/tasks.md. For example: make bench-tasks TASKS_FLAGS='-runs 1 -tasks calc -v'

.PHONY: bench-tasks test-slow

bench-tasks:
	@packaging/setup.sh tasks
	@$(MAKE) --no-print-directory build
	go run ./cmd/saccade-bench-tasks $(TASKS_FLAGS)

# The end-to-end tests, with those too slow for `make test`.
test-slow: setup
	@packaging/setup.sh view vnc firefox
	go test -count 1 -p 1 -timeout 60m -tags=customenv,gocv_specific_modules,slow ./internal/e2e/...
