# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# No damage to an ARM file's code, unwind tables or headers crashes or hangs the unwinder.
# needs: host-asan
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh
# shellcheck source=tests/lib/fuzz.sh
. tests/lib/fuzz.sh
# shellcheck source=tests/suites/perf-arm-unwind/fixtures/lib.sh
. tests/suites/perf-arm-unwind/fixtures/lib.sh
cd "$scratch" || exit
export HOME=$scratch DEBUGINFOD_URLS=

# With no start files and small pages, much of each file is code and tables.
small=(-O2 -s -fPIC -shared -nostdlib '-Wl,-z,max-page-size=16,-z,norelro')
"${CROSS}gcc" "${small[@]}" -mthumb -o thumb.so "$SOURCES/chains.c"
"${CROSS}gcc" "${small[@]}" -marm -funwind-tables -o a32.so "$SOURCES/chains.c"

check 'the fuzzer links' link_fuzzer "$SOURCES/fuzz-arm.c"
fuzz 'ARM files' arm-unwind/ 500 thumb.so a32.so
finish
