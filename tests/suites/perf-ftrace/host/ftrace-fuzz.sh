# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Damaged traces do not upset perf ftrace report under ASan and UBSan.
# needs: host-asan
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh
# shellcheck source=tests/lib/fuzz.sh
. tests/lib/fuzz.sh

fixtures=$TOP/tests/suites/perf-ftrace/fixtures
export HOME=$scratch
cd "$scratch" || exit

check 'link the fuzzer' link_fuzzer "$fixtures/fuzz-trace.c"
for view in --sort=self --folded --chrome --perfetto --errors --open --slower-than=10us; do
	for trace in "$fixtures"/*.txt; do
		ASAN_OPTIONS=detect_leaks=0 "$FLAVOUR/host-asan/perf" ftrace report -i "$trace" $view > /dev/null
		same "$view of ${trace##*/}, undamaged" 0 $?
	done
	FUZZ_VIEW=$view fuzz "$view" ftrace 300 "$fixtures"/{*.txt,busy.trace}
done
for view in --boot --sort=self; do
	FUZZ_VIEW=$view fuzz "$view of returns" ftrace 300 "$fixtures/boot.trace"
done

zcat "$fixtures/crashes/arm-small.log.gz" > console
{ echo 'Oops#1 Part1'; zcat "$fixtures/crashes/ppc64le-bug.log.gz"; } > pstore
FUZZ_VIEW=--sort=total fuzz 'a crash' ftrace 300 console pstore
finish
