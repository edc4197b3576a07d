# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# A task that is held on any instruction of a site or a trampoline goes on rightly
# after the tracer has changed.
# machines: arm ppc64le
# also-tests: ppc64le-stacks
# fragments: !debug
# qemu: --icount
# timeout: 900
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

load park
put set_ftrace_filter 'w_*:mod:park'
put current_tracer function_graph
put tracing_on 1
check 'tasks are parked under the graph tracer' run_case park park
all_interrupted ftrace_caller return_to_handler
put current_tracer function
put current_tracer nop
check 'they go on with no tracer' run_case park release

dmesg -c > /dev/null
put current_tracer function
put kprobe_events 'r300:frame w_frame'
put events/kprobes/enable 1
check 'tasks are parked under the function tracer and a kretprobe' run_case park park
all_interrupted ftrace_caller ftrace_regs_caller arch_rethook_trampoline
put events/kprobes/enable 0
put kprobe_events ''
put current_tracer function_graph
check 'they go on under the graph tracer' run_case park release
finish
