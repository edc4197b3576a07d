# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# A stack trace is right from every instruction of the sites and the trampolines.
# machines: arm ppc64le
# fails-on-stock: arm
# also-tests: ppc64le-stacks
# fragments: !debug
# qemu: --icount
# timeout: 900
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

# sweep HOOKS TRAMPOLINE...: the timer can miss an instruction, so go on until it has not.
sweep() {
	local hooks="$1"
	shift
	dmesg -c > /dev/null
	for _ in 1 2 3 4; do
		check "$hooks: every trace is right" run_case walk sweep
		all_interrupted "$@" | grep -q ^FAIL || break
	done
	all_interrupted "$@"
}

load walk
put set_ftrace_filter 'w_*:mod:walk'
put current_tracer function_graph
put tracing_on 1
sweep function_graph ftrace_caller return_to_handler

put kprobe_events 'r:frame w_frame
r:leaf w_leaf'
put events/kprobes/enable 1
sweep 'function_graph and kretprobes' arch_rethook_trampoline return_to_handler ftrace_regs_caller
finish
