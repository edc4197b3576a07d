# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# From the ring buffer's pages, perf prints the graph that the kernel does, with the right names.
# machines: arm ppc64le
# topics: arm-graph graph-controls
# fragments: !debug
# matrix-on: arm-thumb2
# qemu: --icount
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

PARAMETERS=/sys/module/burn/parameters
REQUESTS="echo fast_requests > $PARAMETERS/run"

# perf prints an argument better if it is narrower than its register.
comparable() { sed '/^#/d; s/=[^ ,)]*\([,)]\| \[[A-Z][A-Za-z0-9_]*\]\)/=,/g; s/,,/,/g; s/,)/,/'; }

# agree TEXT OPTION...: the kernel's, and perf's for the same columns.
agree() {
	with_ret < "$1" | comparable > /tmp/kernel
	shift
	perf ftrace report -i /tmp/6.dat --graph "$@" 2> /dev/null | comparable > /tmp/perf
	same "perf's is the same, with '$*'" '' "$(diff /tmp/kernel /tmp/perf | head -n 12)"
}

put buffer_size_kb 4096
put current_tracer function_graph
btf=''
if has_config FUNCTION_TRACE_ARGS && has_config DEBUG_INFO_BTF; then put options/funcgraph-args 1; fi
! has_config DEBUG_INFO_BTF || btf=--btf=/sys/kernel/btf/vmlinux
put tracing_on 1
taskset 1 sh -c 'sleep 0.05; /bin/ls /missing' 2> /dev/null
put tracing_on 0

cat trace > /tmp/plain
for option in funcgraph-proc funcgraph-abstime latency-format; do put options/$option 1; done
! has_config FUNCTION_GRAPH_RETVAL || put options/funcgraph-retval 1
cat trace > /tmp/verbose
trace-cmd extract -o /tmp/7.dat > /dev/null 2>&1
trace-cmd convert -i /tmp/7.dat -o /tmp/6.dat --file-version 6 > /dev/null 2>&1
at_least "lines in the kernel's text" 3000 "$(wc -l < /tmp/plain)"
agree /tmp/plain $btf
agree /tmp/verbose $btf --graph-opts "verbose$(! has_config FUNCTION_GRAPH_RETVAL || echo ,retval)"
put current_tracer nop

if has_config FUNCTION_TRACE_ARGS && has_config DEBUG_INFO_BTF; then
	functions() { grep -o '[a-z_]*=[a-z_][a-z_0-9]*[,)]' | sort -u; }
	contains "in the kernel's text, an argument that is a function has its name" '=hrtimer_wakeup,' "$(functions < /tmp/plain)"
	same 'and perf names the same ones' "$(functions < /tmp/plain)" \
		"$(perf ftrace report -i /tmp/6.dat --graph "$btf" 2> /dev/null | functions)"
	contains 'an argument that is a function has its name' '=hrtimer_wakeup,' \
		"$(perf ftrace trace -G 'hrtimer_setup*' --graph-opts args -- sleep 0.01 2> /dev/null)"
	mount -t tmpfs none /sys/kernel/btf
	contains 'the kernel prints the arguments for a perf that has no BTF' 'vfs_read(file=' \
		"$(perf ftrace trace -G vfs_read --graph-opts args -- head -c 1 /proc/version 2> /dev/null)"
	umount /sys/kernel/btf
fi

# Live, perf may read the entry before there is a return.
taskset 1 perf ftrace record -o /tmp/slept.dat -G do_nanosleep --graph-opts depth=1,nosleep-time -- sleep 0.05 2> /dev/null
contains 'with nosleep-time, a leaf that slept is one line' 'do_nanosleep();' "$(perf ftrace report -i /tmp/slept.dat --graph)"

count() { perf ftrace profile "$@" 2> /tmp/err | awk '$5 == "burn_request" { print $4, $6 }'; }

same 'a module that is loaded meanwhile' '10 [burn]' \
	"$(count --inherit -m 8M --graph-opts depth=8 -G vfs_write -- sh -c "insmod /mnt/modules/burn.ko requests=10; $REQUESTS")"

put /proc/sys/kernel/kptr_restrict 2
same 'a kernel that hides its addresses' '10 [burn]' "$(count -T burn_request -- sh -c "$REQUESTS")"
perf ftrace record -o /tmp/hidden.dat -T do_nanosleep -e hrtimer_start -- sleep 0.01 2> /dev/null
contains 'lists too few functions to name any other address' 'function=0x' "$(perf ftrace report -i /tmp/hidden.dat --graph)"
if has_config FUNCTION_GRAPH_RETADDR; then
	contains "such as a caller's" '<-0x' "$(perf ftrace trace -G burn_request --graph-opts retaddr -- sh -c "$REQUESTS" 2>&1)"
fi
put /proc/sys/kernel/kptr_restrict 0

perf ftrace trace -a --graph-opts verbose -- sleep 0.5 > /tmp/out 2> /tmp/err &
wait $!
same 'the whole system is traced with no loss' '0 ' "$? $(cat /tmp/err)"
contains 'the command is in it' ' sleep-' "$(grep -m 1 nanosleep /tmp/out)"
same "and perf's own calls are not" 0 "$(grep -c "perf-$! .*[{;]" /tmp/out)"

perf ftrace trace -G do_nanosleep -e sched_switch -- sleep 0.01 > /tmp/out 2> /dev/null
contains '-e puts an event among the calls' 'schedule() { prev_comm=sleep' \
	"$(grep -o ' schedule() {\|prev_comm=sleep' /tmp/out | xargs)"
put kprobe_events 'p:mine/request burn_request'
perf ftrace trace -G burn_request -e mine -- sh -c "$REQUESTS" > /tmp/out 2> /dev/null
same 'and a probe' 10 "$(grep -c '/\* request: ' /tmp/out)"
finish
