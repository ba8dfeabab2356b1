.PHONY: bench-guards

# What the guards add to a read-only call; see docs/audit.md. The log is written under TMPDIR.
bench-guards: setup
	go test ./internal/server -run '^$$' -bench '^BenchmarkGuards$$' -benchtime 2000x
