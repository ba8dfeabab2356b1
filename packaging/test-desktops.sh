#!/bin/sh
# Tests the desktops named, one at a time, and prints a line for each.
# Use `make test-desktops`, which installs them first.
set -eu

mkdir -p out/desktops
status=0
for desktop; do
	log=out/desktops/$desktop.log
	go test -tags=customenv,gocv_specific_modules,desktops -count=1 -timeout=3h -v \
		-run "(?i)^Test$desktop\$" ./internal/e2e/desktops >"$log" 2>&1 && failed=0 || failed=1
	# A test that has subtests is not counted itself. A run that fails outside them counts as one failure.
	awk -v desktop="$desktop" -v failed="$failed" -v file="$log" '
		/^ *--- (PASS|FAIL|SKIP): / {
			result[$3] = $2
			parent = $3
			if (sub(/\/[^\/]*$/, "", parent)) group[parent] = 1
		}
		END {
			for (name in result) if (!(name in group)) {
				count[result[name]]++
				if (result[name] == "FAIL:") print "FAIL " name "; see " file >"/dev/stderr"
			}
			if (!count["FAIL:"] && (failed || !count["PASS:"])) {
				count["FAIL:"] = 1
				print "FAIL " desktop "; see " file >"/dev/stderr"
			}
			printf "%s: %d passed, %d failed, %d skipped\n", desktop, count["PASS:"], count["FAIL:"], count["SKIP:"]
			exit count["FAIL:"] > 0
		}' "$log" || status=1
done
exit $status
