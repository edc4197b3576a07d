#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# In the guest: print "case value" for each measurement, in instructions.
set -eu
cd /sys/kernel/tracing
echo 0 > tracing_on

CALLS=200	# in the workload "one"
getppid=$(grep -xE '(__arm64_)?sys_getppid' available_filter_functions)
cost() { /mnt/bin/call-cost "$1" | cut -d' ' -f1; }
off_one=$(cost one) off_mix=$(cost mix)
echo "off-one $off_one"
echo "off-mix $off_mix"

# per_event CASE WORKLOAD OFF EVENTS-PER-CALL: the cost of each call that was recorded.
per_event() {
	on=$(/mnt/bin/call-cost "$2")
	calls=$((${on#* } / $4))
	echo "$1 $(((${on% *} - $3 + calls / 2) / calls))"
	echo "$1-calls $calls"
}

# per_call CASE [BASE]: the cost of each call of the workload "one", recorded or not.
per_call() { echo "$1 $((($(cost one) - ${2:-$off_one} + CALLS / 2) / CALLS))"; }

# per_hit CASE DEFINITION
per_hit() {
	echo "$2" > dynamic_events
	echo 1 > events/bench/enable
	# A breakpoint is turned into a branch in the background.
	sleep 1
	per_event "$1" one "$off_one" 1
	echo 0 > events/bench/enable
	: > dynamic_events
}

# with FILE VALUE CASE [BASE]
with() {
	echo "$2" > "$1"
	echo function_graph > current_tracer
	per_call "$3" "${4:-}"
	echo nop > current_tracer
	case $1 in set_*) : > "$1" ;; *) echo 0 > "$1" ;; esac
}

# switching CASE TRACER: in thousands of instructions.
switching() {
	for state in "on $2" 'off nop'; do
		echo "$1-${state% *} $(($(/mnt/bin/call-cost write current_tracer "${state#* }") / 1000))"
	done
}

probes() {
	per_hit kprobe "p:bench/hit $getppid"
	per_hit kretprobe "r:bench/hit $getppid"
	grep -q '<func-name>' README || return 0
	per_hit fprobe "f:bench/hit $getppid"
	per_hit fprobe-exit "f:bench/hit $getppid%return"
}

# Stock Linux refuses the probe in Thumb code.
uprobes() {
	grep -qx CONFIG_ARM=y /mnt/config || return 0
	cp /mnt/bin/call-cost /tmp/probed
	for set in a32 thumb; do
		off=$(/tmp/probed $set)
		echo "p:bench/hit /tmp/probed:$(/tmp/probed offset $set)" > uprobe_events
		if echo 1 > events/bench/enable; then
			on=$(/tmp/probed $set)
			echo "uprobe-$set $(((${on% *} - ${off% *}) / ${on#* }))"
			echo 0 > events/bench/enable
		fi
		: > uprobe_events
	done
}

callbacks() {
	module=/lib/modules/$(uname -r)/kernel/samples/ftrace/ftrace-ops.ko
	[ -e "$module" ] || return 0
	for others in 0 10; do
		# The sample takes itself out again, by failing to load.
		insmod "$module" nr_ops_irrelevant=$others 2> /dev/null || true
		echo "callback-$others $(dmesg | sed -n 's/.*(\([0-9]*\)ns . call)$/\1/p' | tail -n 1)"
	done
}

function_tracer() {
	echo "$getppid" > set_ftrace_filter
	echo function > current_tracer
	per_event function one "$off_one" 1
	echo nop > current_tracer
}

one_function() {
	echo function_graph > current_tracer
	per_event graph-one one "$off_one" 2
	alone=$(cost one)

	mkdir instances/second
	echo "$getppid" > instances/second/set_ftrace_filter
	echo function_graph > instances/second/current_tracer
	per_call two-instances
	echo nop > current_tracer
	echo 0 > instances/second/tracing_on
	per_call not-on
	rmdir instances/second
}

left_out() {
	with set_ftrace_pid 1 other-pid
	with tracing_thresh 1000000 under-thresh
	with set_graph_function vfs_rmdir other-root
	echo __task_pid_nr_ns >> set_ftrace_filter
	with max_graph_depth 1 too-deep "$alone"
}

growth() {
	echo "$getppid" > set_ftrace_filter
	echo function_graph > current_tracer
	for tasks in 20 200; do
		while [ "$(pidof sleep | wc -w)" -lt $tasks ]; do sleep 9999 & done
		per_event "tasks-$tasks" one "$off_one" 2
	done
	killall sleep

	for size in 100 1000; do
		# By their numbers in available_filter_functions, and none that the workload calls.
		grep -nE '^(bpf|btf|p9|v9fs|blk|io)_' available_filter_functions | head -n $size | cut -d: -f1 > set_ftrace_filter
		echo "$getppid" >> set_ftrace_filter
		[ "$(wc -l < set_ftrace_filter)" -gt $size ]
		per_event "filter-$size" one "$off_one" 2
	done
	echo nop > current_tracer

	insmod /mnt/modules/depth.ko
	echo descend > set_ftrace_filter
	for depth in 4 40; do
		echo $depth > /sys/module/depth/parameters/depth
		off=$(cost deep)
		echo function_graph > current_tracer
		per_event "depth-$depth" deep "$off" 2
		echo nop > current_tracer
	done
}

mixed() {
	: > set_ftrace_filter
	switching switch function_graph
	grep -xE '(__arm64_)?sys_(openat|read|statx|(new)?fstat(at)?(64)?|close)' available_filter_functions > /tmp/roots
	cat /tmp/roots > set_graph_function
	echo function_graph > current_tracer
	per_event graph-mix mix "$off_mix" 2
}

# First what stock Thumb-2 survives.
function_tracer
callbacks
uprobes
probes
one_function
left_out
growth
mixed
