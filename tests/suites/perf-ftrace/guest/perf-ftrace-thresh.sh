# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# A profile of only the slow calls has the self times and the sleep of a module's known calls.
# machines: arm ppc64le
# fragments: !debug
# topics: arm-graph graph-controls
# qemu: --icount
# matrix-on: arm-thumb2
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

same 'with no trace of the boot, perf prints a command line' "$(perf ftrace boot --cmdline)" "$(perf ftrace boot 2> /tmp/notes)"
check 'and says what it is for' grep -q 'This boot was not traced' /tmp/notes

cp /mnt/modules/slow_boot.ko /tmp
perf ftrace profile -a -s self --graph-opts thresh=1000 -- sh -c 'insmod /tmp/slow_boot.ko; sleep 1' > /tmp/profile
same 'the status' 0 $?
check 'it says what Self includes' grep -q '^# Self includes the calls that were faster' /tmp/profile

# takes FUNCTION WHAT COLUMN LEAST MOST, in milliseconds
takes() {
	local time
	time=$(awk -v name="$1" -v column="$3" '$7 == name { print int($column / 1000) }' /tmp/profile)
	check "$1: $2 is $time ms, from $4 to $5" test $((${time:--1} >= $4 && ${time:--1} <= $5)) = 1
}
takes slow_reset Self 1 285 301
takes slow_calibrate Self 1 190 201
takes supplier_probe Self 1 0 1
takes supplier_probe Total 2 300 320
takes slow_link Self 1 0 1
takes slow_link Sleep 3 400 560

check 'the overhead cannot be subtracted' not perf ftrace profile -s self --subtract-overhead --graph-opts thresh=1000 true
finish
