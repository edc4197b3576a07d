# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# The times of user functions leave out what the probes take.
# machines: arm ppc64le
# topics: arm-graph arm-thumb-uprobes graph-controls
# fragments: !debug
# qemu: --icount
# matrix-on: arm arm-thumb2 ppc64le
# shellcheck source=tests/suites/perf-ftrace/user-lib.sh
. /mnt/user-lib.sh

SELF=1 TOTAL=2 SLEEP=3 CALLS=500
value() { awk -v name="$1" -v n="$2" '$7 == name { print int($n) }' out; }

# between WHAT LEAST MOST GOT
between() { check "$1: $4, from $2 to $3" [ $((${4:-0} >= $2 && ${4:-0} <= $3)) = 1 ]; }

for program in requests fixed; do
	real=$(./$program time $CALLS | cut -d ' ' -f 2)
	for filter in '' '-T sys_getppid' '-G sys_getppid'; do
		# shellcheck disable=SC2086 # two words, or none
		run profile -s self --subtract-overhead $filter --user $program:u_busy,u_work -- ./$program time $CALLS > /dev/null
		at_least "$program $filter: the time with the probes, against $real us" $((real + 8 * CALLS)) "$(sed -n 's/^result //p' out)"
		# What is left is the way into and out of the kernel, where nothing can be traced.
		between 'a function that is called often' $((real * 95 / 100)) $((real + 2 * CALLS)) "$(value u_work $TOTAL)"
		between 'its caller, which does next to nothing' 0 $((2 * CALLS)) "$(value u_busy $SELF)"
	done
done

run trace --graph-opts noirqs --user requests:u_parse -- ./requests plain 20 > /dev/null
at_least 'calls of a leaf function that have nothing under them' 15 "$(grep -c 'u_parse .requests.();' out)"

run profile -s self --subtract-overhead --user requests:u_nap,main -- ./requests nap 50 > /dev/null
between 'a sleep' 49000 51000 "$(value u_nap $SLEEP)"
between 'is not the own time of its function' 0 100 "$(value u_nap $SELF)"

run profile -s self --subtract-overhead --user requests:u_busy,u_work -- sh -c './requests time 1000000 & sleep 0.2' > /dev/null
kill "$(pidof requests)"
between "nor are the probes that of a call that is still running" 0 "$(($(value u_work $TOTAL) / 4))" "$(value u_busy $SELF)"
finish
