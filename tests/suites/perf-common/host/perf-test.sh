# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# perf's own tests of ftrace, build IDs, pipes and probes, as root on x86-64. Whatever
# passes with the stock kernel and perf passes with the series.
# tier: extended
# needs: x86-64
# root: no
# timeout: 7200
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh

make STOCK=1 x86-64 || { fail 'build the stock kernel and perf'; finish; }
SUBJECTS=(ftrace 'build id' pipe probe)

# run FLAVOUR [OPTION]: its output goes to FLAVOUR/log/perf-test.log.
run() {
	mkdir -p "$1/log"
	# shellcheck disable=SC2016 # for the shell in the build root
	scripts/in-root bash -c 'qemu/run $1 --timeout 3600 --share / x86-64 -- \
		"/mnt$PWD/tests/suites/perf-common/fixtures/perf-test" "$PWD/$0" "${@:2}"' "$1" "${2:-}" "${SUBJECTS[@]}" > "$1/log/perf-test.log"
}
# results FLAVOUR: lines of "description: result".
results() { sed -En 's/^ *[0-9.]+: (.*[^ ]) *: (Ok|Skip|FAILED).*/\1: \2/p' "$1/log/perf-test.log" | sort -u; }

run build/stock --stock & stock=$!
check 'they run to their end with the series' run build
check 'and on stock' wait $stock
diff --side-by-side --width 200 <(results build/stock) <(results build)

for subject in "${SUBJECTS[@]}"; do
	at_least "$subject: tests that pass with the series" 1 "$(results build | grep -ic "$subject.*: Ok$")"
done
same 'those that pass only on stock' '' "$(comm -23 <(results build/stock | grep ': Ok$') <(results build))"
finish
