# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# No return is lost when a task is preempted in the tracer, and then interrupted in it
# again. irq_exit() shows this, since it is called in an interrupt and returns outside.
# machines: arm
# fragments: !debug
# topics: arm-graph
# qemu: --icount
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

put set_ftrace_filter 'irq_exit finish_task_switch* __task_pid_nr_ns'
put current_tracer function_graph
put buffer_size_kb 8192
for option in funcgraph-proc funcgraph-tail; do put options/$option 1; done
put tracing_on 1
check 'the workload runs' /mnt/bin/preempter
put tracing_on 0
same 'no event is dropped' 0 "$(lost_events)"

cat trace > /tmp/graph
at_least interrupts 500 "$(grep -c 'irq_exit(' /tmp/graph)"
same 'of which each returns' "$(grep -c 'irq_exit(.*{' /tmp/graph)" "$(grep -c '} /\* irq_exit' /tmp/graph)"
check 'and the graph is balanced' /mnt/bin/graph-balance < /tmp/graph
finish
