# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# A CPU is traced as it goes offline and comes back, however often.
# machines: arm
# fragments: smp
# shellcheck source=tests/guest-lib.sh
. /mnt/guest-lib.sh

cycle() { put /sys/devices/system/cpu/cpu1/online 0; put /sys/devices/system/cpu/cpu1/online 1; }

load callbacks
run_case callbacks watch
cycle
check 'no callback runs before the CPU has its per-CPU variables' run_case callbacks unwatch

put set_ftrace_filter 'cpu_startup_entry notify_cpu_starting'
put current_tracer function_graph
put tracing_on 1
for _ in 1 2 3 4; do cycle; done
same 'each start is at the top of the graph' 4 "$(grep -c '|  cpu_startup_entry(' per_cpu/cpu1/trace)"

put set_ftrace_filter ''
cycle
same 'it comes back with the whole kernel traced' 2 "$(nproc)"
finish
