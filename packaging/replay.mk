# See docs/macros.md.

.PHONY: bench-replay bench-history

bench-replay:
	@$(MAKE) --no-print-directory bench-tasks TASKS_FLAGS='-replay -runs 1 $(TASKS_FLAGS)'

bench-history:
	go test ./internal/guard/history -run '^$$' -bench .
