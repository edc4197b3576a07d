# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Functions compute the same with a kprobe on every instruction, their ftrace
# sites included, and ftrace can still patch those sites.
# machines: arm
# fails-on-stock: arm-thumb2
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

load calls
n=0
while read -r place; do
	# Some instructions cannot be probed, and an ftrace site of -pg is one.
	echo "p:at$((n += 1)) $place" 2> /dev/null >> kprobe_events
done < /mnt/instructions
at_least "of $n instructions, those probed" $((n * 3 / 4)) "$(wc -l < kprobe_events)"

put events/kprobes/enable 1
put tracing_on 1
put set_ftrace_filter 't_*:mod:calls'
for tracer in nop function_graph; do
	put current_tracer $tracer
	check "$tracer: the calls are right" run_case calls abi
done
same 'probes that were not hit, or that missed a hit' '' "$(awk '$2 == 0 || $3 != 0' kprobe_profile)"
finish
