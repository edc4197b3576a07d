# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# In Debian's stripped busybox and bash, and in a C++ program, nearly every sample's chain
# goes back to the start of its thread.
# tier: extended
# needs: host arm
# fails-on-stock: host
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh
# shellcheck source=tests/suites/perf-arm-unwind/fixtures/lib.sh
. tests/suites/perf-arm-unwind/fixtures/lib.sh
cd "$scratch" || exit
export HOME=$scratch DEBUGINFOD_URLS=

check 'recorded' record_workloads 199999 32768
for name in busybox bash words; do
	read -r all _ whole < <("$SOURCES/reach" "$PERF" $name)
	at_least "$name: samples" 200 "$all"
	at_least "$name: per cent of them with a whole chain" 95 $((100 * whole / all))
done
finish
