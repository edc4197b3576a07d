# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# For the tests that sample fixtures/frames.c.

# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh
cp /mnt/bin/frames-* /tmp

# record KIND MODE: a sample at each page fault.
record() {
	perf record -qNB -e page-faults:u -c 1 -m 16M --call-graph "$2" -o /tmp/data "/tmp/frames-$1" || fail "record $*"
	perf script -i /tmp/data -F ip,sym --no-inline > /tmp/chains 2> /tmp/warnings
}

# chain FUNCTION: the last chain that starts there, as far as main().
chain() {
	awk -v RS= -v first="$1" '
		$2 == first { chain = $2; for (i = 4; i <= NF && $(i - 2) != "main"; i += 2) chain = chain " " $i }
		END { print chain }' /tmp/chains
}
