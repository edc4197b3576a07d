# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# On a board, the graph is whole with every trace clock, probes hit, and the tracer comes
# through CPU hotplug and suspend.
# machines: arm
# fails-on-stock: arm-boards@smdkc210 arm-boards@sabrelite
# fragments: boards
# boards: all
# timeout: 600
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

CPUS=/sys/devices/system/cpu
CHAIN='t_outer{ t_middle{ t_via_tail{ t_inner{ t_nothing; t_leaf; } } } }'
echo "$(tr -d '\0' < /proc/device-tree/model), $(uname -m), CPUs $(cat $CPUS/online)," \
	"$(cat /sys/devices/system/clocksource/clocksource0/available_clocksource)"

load calls
load callbacks
chain() { traced 'echo quiet_chain > /sys/module/calls/parameters/run'; }

# Everything is traced, so a clock that traced itself would show between these calls.
put set_graph_function t_outer
put current_tracer function_graph
source=/sys/devices/system/clocksource/clocksource0
first=$(cat $source/current_clocksource)
for clock in $(tr -d '[]' < trace_clock); do
	put trace_clock "$clock"
	chain
	same "$clock" "$CHAIN" "$(graph_shape)"
done
put trace_clock mono
for name in $(cat $source/available_clocksource) "$first"; do
	# QEMU's i.MX7 has no clock for this timer, so time would stop. The i.MX6 has the same driver.
	[ "$name" != mxc_timer1 ] || ! grep -q fsl,imx7d /proc/device-tree/compatible || continue
	put $source/current_clocksource "$name"
	chain
	same "mono from $(cat $source/current_clocksource)" "$CHAIN" "$(graph_shape)"
done

: > set_graph_function
for option in funcgraph-irqs funcgraph-proc funcgraph-tail function-fork; do put options/$option 1; done
put buffer_size_kb 8192
traced 'cat /proc/version > /dev/null'
same 'the whole kernel: no event is lost' 0 "$(lost_events)"
/mnt/bin/graph-balance < trace > /tmp/balance
same 'and it is balanced' 0 $?
grep -m 10 '^out of place\| returns, ' /tmp/balance
at_least returns 1000 "$(sed -n 's/ returns.*//p' /tmp/balance)"
put current_tracer nop
put set_ftrace_pid ''

put kprobe_events 'p:entry t_inner
p:inside t_inner+12
r:exit t_inner
p:stop stop_machine'
put events/kprobes/enable 1
run_case calls chain
same 'probes hit' '1 0, 1 0, 1 0' "$(probe_hits entry), $(probe_hits inside), $(probe_hits exit)"

put set_ftrace_filter vfs_read
put current_tracer function_graph
before=$(probe_hits stop)
put set_ftrace_filter vfs_write
[ "$before" = "$(probe_hits stop)" ] && way=live || way=stopped
# An ARM1176 calls itself ARMv7 in /proc/cpuinfo, and it is the only ARMv6 here.
grep -q 'CPU part.*0xb76' /proc/cpuinfo && wanted=stopped || wanted=live
same 'sites are changed with the machine' "$wanted" "$way"
put events/kprobes/enable 0

put set_ftrace_filter ''
put set_ftrace_pid ''
put tracing_on 1
if [ -e $CPUS/cpu1/online ] && [ "$(cat $CPUS/cpu1/online)" = 1 ]; then
	online=$(cat $CPUS/online)
	run_case callbacks watch
	put $CPUS/cpu1/online 0
	put $CPUS/cpu1/online 1
	check 'no callback runs on a CPU that has its cache off' run_case callbacks unwatch
	same 'the CPU is back' "$online" "$(cat $CPUS/online)"
fi

load sleeper
put /sys/module/sleeper/parameters/s2idle_state_at "0x$(sed -n 's/ . s2idle_state$//p' /proc/kallsyms)"
put /sys/power/pm_async 0
run_case sleeper set_alarm
put /sys/power/state freeze
same 'it comes back from suspend to idle' 1 "$(cat /sys/power/suspend_stats/success)"
finish
