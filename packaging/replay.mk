# See docs/macros.md.

.PHONY: bench-replay bench-history

bench-replay:
	@$(MAKE) --no-print-directory bench-tasks TASKS_FLAGS='-replay -runs 1 $(TASKS_FLAGS)'

bench-history:
	@packaging/setup.sh build
	go test -p 1 ./internal/guard/history ./locate -run '^$$' -bench 'Add|Meaning'
