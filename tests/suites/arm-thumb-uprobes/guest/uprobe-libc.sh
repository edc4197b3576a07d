# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Every function that the C library exports takes an entry probe, and real programs run with
# all of them in place.
# machines: arm
# fragments: !debug
# matrix-on: arm-thumb2
# shellcheck source=tests/suites/arm-thumb-uprobes/uprobe-lib.sh
. /mnt/uprobe-lib.sh
install_extras

workload() {
	# shellcheck disable=SC2016 # for bash
	bash -c 'f() { (($1 < 2)) && echo $1 || echo $(($(f $(($1 - 1))) + $1)); }; f 4
		printf "%5.2f %s\n" 3.14159 "${BASH_VERSION//[0-9]/x}"; trap "echo trapped" USR1; kill -USR1 $$'
	seq 30 | /usr/gnu/grep -cE '^(1|2)[0-5]$'
	dash -c 'echo /tmp/u/*-thumb'
	/tmp/u/throws-thumb
	sleep 0.5 | /tmp/u/sweep-thumb threads
}

wanted=$(workload 2>&1)
awk '$3 != "OBJECT" && !seen[$2]++ { print $2, $1 }' /tmp/u/libc.offsets > /tmp/entries
at_least 'entry points' 2000 "$(wc -l < /tmp/entries)"
same 'refused' '' "$(probe_all /lib/libc.so.6 < /tmp/entries; dmesg | grep 'cannot probe')"
put events/u/enable 1
same 'the programs give the same results' "$wanted" "$(workload 2>&1)"
at_least 'functions that were called' 100 "$(awk '$NF > 0' uprobe_profile | wc -l)"
finish
