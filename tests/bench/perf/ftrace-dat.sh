# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# perf ftrace report beside trace-cmd report, on a recording of the whole ARM kernel.
# needs: arm
# shellcheck source=tests/bench/perf-lib.sh
. tests/bench/perf-lib.sh

"$TOP/qemu/run" --share . arm -- sh -c 'cd /tmp && perf ftrace record --inherit -- sh -c "
	for i in 1 2 3 4; do /bin/ls -lR /sys/kernel/slab /sys/bus /lib; done" > /dev/null 2>&1; cp trace.dat /mnt'
calls=$("$PERF" ftrace report 2> /dev/null | awk '!/^#/ { n += $4 } END { print n }')
other=$(instructions trace-cmd report)

# usecs COMMAND...: the least of five runs.
usecs() {
	local start
	for _ in {1..5}; do
		start=${EPOCHREALTIME/./}
		"$@" > /dev/null 2>&1
		echo $((${EPOCHREALTIME/./} - start))
	done | sort -n | sed -n 1p
}

heading "A trace.dat of $calls calls, instructions a call" 'trace-cmd' 'perf ftrace'
for view in --graph --sort=self --errors; do
	row "report $view" $((other / calls)) $(($(instructions "$PERF" ftrace report $view) / calls))
done
row 'report --graph, in microseconds on this host' "$(usecs trace-cmd report)" "$(usecs "$PERF" ftrace report --graph)"
