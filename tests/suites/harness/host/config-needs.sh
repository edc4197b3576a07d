# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# make check-config agrees with Kconfig, in patched and unpatched trees: a feature is on when
# its options are, and giving it just what it is said to need turns it on.
# tier: extended
# bases: all
# timeout: 3600
# shellcheck source=tests/lib/kconfig-lib.sh
. tests/lib/kconfig-lib.sh

declare -A options=(
	['function graph']='FUNCTION_GRAPH_TRACER DYNAMIC_FTRACE'
	['new ARM tracer']=DYNAMIC_FTRACE_WITH_ARGS
	['results in the graph']=FUNCTION_GRAPH_RETVAL
	['arguments in the graph']='FUNCTION_GRAPH_TRACER FUNCTION_TRACE_ARGS'
	[kprobes]=KPROBE_EVENTS
	["\$argN in probes"]='KPROBE_EVENTS HAVE_FUNCTION_ARG_ACCESS_API'
	['arguments by name']=PROBE_EVENTS_BTF_ARGS
	['arguments in modules']='PROBE_EVENTS_BTF_ARGS DEBUG_INFO_BTF_MODULES'
	[fprobes]=FPROBE_EVENTS
	[uprobes]=UPROBE_EVENTS
	['uprobes in Thumb code']='UPROBE_EVENTS ARM_THUMB_UPROBES'
	['perf record']=PERF_EVENTS
	['system call events']=FTRACE_SYSCALLS
	['static perf']='CPU_LITTLE_ENDIAN AEABI KUSER_HELPERS FUTEX COMPAT_32BIT_TIME'
	['BPF on probes']=BPF_EVENTS
	['BPF kprobe.multi']='BPF_EVENTS FPROBE'
	['BPF with kernel types']=DEBUG_INFO_BTF
	['BPF JIT']='BPF_SYSCALL BPF_JIT'
)

# has_feature NAME CONFIG
has_feature() {
	local option
	for option in ${options[$1]}; do grep -qx "CONFIG_$option=y" "$2" || return; done
}

# take_advice CONFIG NEEDS RESULT: change what NEEDS names, and nothing else.
take_advice() {
	local tree=$tree cc=$cc pahole=$pahole
	[[ ! $2 =~ the\ topic\ ([^,]*) ]] || tree=${BASH_REMATCH[1]}
	[[ $2 != *GCC* ]] || cc=gcc
	[[ $2 != *pahole* ]] || pahole=pahole
	kconfig olddefconfig "$3" < <(cat "$1"; grep -o 'CONFIG_[^,]*' <<< "$2")
}

# try NAME TREE ENTRY OPTION...: for a kernel with just those options, the report has those
# words for its tree and its entry path, and is right about each feature.
try() {
	local config=$scratch/$1 report name needs
	kconfig allnoconfig "$config" < <(printf '%s\n' "${@:4}" | sed -E '/^(#|CONFIG_|$)/!s/.*/CONFIG_&=y/')
	report=$(make check-config CONFIG="$config")
	contains "$1: the tree" "tree:        $2" "$report"
	contains "$1: the entry path" "entry path:  $3" "$report"
	at_least "$1: features" 15 "$(grep -cE '^(on|off) ' <<< "$report")"
	while read -r name; do
		check "$1: $name is on" has_feature "$name" "$config"
	done < <(features on <<< "$report")
	while read -r name; do
		check "$1: $name is off" not has_feature "$name" "$config"
		needs=$(grep -F "off  $name  " <<< "$report" | sed 's/.*  needs //')
		if [[ $needs = Linux* ]]; then
			check "$1: this base has no $name" not grep -q FUNCTION_TRACE_ARGS "$TREE/kernel/trace/Kconfig"
		else
			take_advice "$config" "$needs" "$scratch/advised"
			check "$1: $name comes on with $needs" has_feature "$name" "$scratch/advised"
		fi
	done < <(features off <<< "$report")
}

printf '#!/bin/sh\necho v1.24\n' | install /dev/stdin "$scratch/pahole-1.24"
arm=$(cat "$EXAMPLE") power=$(cat configs/fragments/ppc64le.config) all=$(cat configs/board/*.config)
new='-fpatchable-function-entry'

pahole=false try bare patched none MMU ARCH_MULTIPLATFORM ARCH_MULTI_V7 EXPERT
tree=stock try stock unpatched -pg "$arm" "$all"
tree=arm-graph try one-topic 'patched, with arm-graph; without' "$new" "$arm" "$all"
cc=clang try clang patched -pg "$arm" "$all"
tree=stock cc=clang try stock-clang unpatched -pg "$arm" "$all"
pahole=$scratch/pahole-1.24 try old-pahole patched "$new" "$arm" "$all"
try reduced patched "$new" "$arm" "$all" THUMB2_KERNEL DEBUG_INFO_{REDUCED,SPLIT}
try old-abi patched -pg MMU ARCH_{MULTIPLATFORM,MULTI_V5,VERSATILE} CPU_BIG_ENDIAN "$all"

machine=ppc64le
try power-bare 'not known' none "$power"
[ "$BASE" = 6.12 ] && shown=(patched unpatched) || shown=('not known' 'not known')
try power "${shown[0]}" "$new" "$power" "$all" MODULES FPROBE_EVENTS
follows <(echo "$all") "$scratch/power"
tree=stock try power-stock "${shown[1]}" "$new" "$power" "$all" MODULES FPROBE_EVENTS

contains 'KDIR shows a patched tree' 'patched, with ppc64le-entry, ppc64le-stacks' "$(make check-config CONFIG="$scratch/power" KDIR="$TREE")"
contains 'so does its build directory' 'patched, with ppc64le-entry' "$(make check-config KDIR="$scratch/patched-out")"
contains 'and an unpatched one' 'tree:        unpatched' "$(make check-config KDIR="$scratch/stock-out")"
contains 'a configuration from before the patches' 'make olddefconfig' "$(make check-config CONFIG="$scratch/stock" KDIR="$TREE")"
finish
