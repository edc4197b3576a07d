# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Each fragment in configs/board/ works by itself, on an ARM kernel that has no tracing.
# bases: all
# shellcheck source=tests/lib/kconfig-lib.sh
. tests/lib/kconfig-lib.sh

# gives FRAGMENT FEATURE...
gives() {
	local fragment=configs/board/$1.config
	cat "$scratch/example" "$fragment" | kconfig olddefconfig "$scratch/$1"
	follows "$fragment" "$scratch/$1"
	same "$1 turns its features on" '' \
		"$(printf '%s\n' "${@:2}" | grep -vxFf <(make check-config CONFIG="$scratch/$1" | features on))"
}

kconfig allnoconfig "$scratch/example" < "$EXAMPLE"
follows "$EXAMPLE" "$scratch/example"
graph=('function graph' 'new ARM tracer' 'results in the graph')
gives graph "${graph[@]}"
[ "$BASE" = 6.12 ] || graph+=('arguments in the graph')
gives arguments "${graph[@]}" kprobes "\$argN in probes" 'arguments by name' 'arguments in modules'
gives bpf kprobes uprobes{,' in Thumb code'} 'perf record' 'system call events' 'BPF '{'on probes',kprobe.multi,'with kernel types',JIT}
finish
