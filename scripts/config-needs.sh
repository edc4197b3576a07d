# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# What Kconfig asks of each option that a feature rests on, in a tree that has the series.
# The configuration is in the array "config", and the topics that it shows in "has".

declare -A config=() has=()
needs=()

on() { [ "${config[$1]:-}" = y ]; }

# lacks TEXT: add to "needs", once.
lacks() { [[ $(printf '<%s>' "${needs[@]}") = *"<$1>"* ]] || needs+=("$1"); }

without() { ! on "$1" || lacks "CONFIG_$1=n"; }
topic() { [ "${has[$1]:-}" != no ] || lacks "the topic $1"; }
has_gcc_11() { on CC_IS_GCC && [ "${config[GCC_VERSION]:-0}" -ge 110000 ]; }
pahole() { [ "${config[PAHOLE_VERSION]:-0}" -ge "${1/./}" ] || lacks "pahole $1 or later"; }

# want OPTION...: add to "needs" what it takes to turn those on.
want() {
	local option
	for option; do on "$option" || "want_on_${config[machine]}" "$option"; done
}

want_on_any() {
	case $1 in
	FUNCTION_TRACER) want FTRACE HAVE_FUNCTION_TRACER ;;
	FUNCTION_GRAPH_TRACER) want FUNCTION_TRACER ;;
	FUNCTION_GRAPH_RETVAL) want FUNCTION_GRAPH_TRACER HAVE_FUNCTION_GRAPH_FREGS ;;
	DYNAMIC_FTRACE)
		want FUNCTION_TRACER HAVE_DYNAMIC_FTRACE
		[ "$BASE" = 6.12 ] || return 0
		;;
	FTRACE_SYSCALLS) want FTRACE ;;
	KPROBES) want HAVE_KPROBES ;;
	KPROBE_EVENTS) want FTRACE KPROBES ;;
	UPROBE_EVENTS) want FTRACE MMU PERF_EVENTS ;;
	FPROBE)
		want DYNAMIC_FTRACE HAVE_DYNAMIC_FTRACE_WITH_ARGS
		[ "$BASE" != 6.12 ] || want KPROBES
		;;
	FPROBE_EVENTS) want FPROBE ;;
	PROBE_EVENTS_BTF_ARGS)
		want HAVE_FUNCTION_ARG_ACCESS_API
		on FPROBE_EVENTS || want KPROBE_EVENTS
		want DEBUG_INFO_BTF
		;;
	DEBUG_INFO_BTF)
		on DEBUG_INFO || want DEBUG_KERNEL DEBUG_INFO_DWARF_TOOLCHAIN_DEFAULT
		without DEBUG_INFO_REDUCED
		without DEBUG_INFO_SPLIT
		! on GCC_PLUGIN_RANDSTRUCT || want RANDSTRUCT_NONE
		want BPF_SYSCALL
		if [ "$BASE" = 7.3 ]; then pahole 1.22; else pahole 1.21; fi
		;;
	DEBUG_INFO_BTF_MODULES) want DEBUG_INFO_BTF MODULES ;;
	BPF_JIT) want BPF_SYSCALL HAVE_EBPF_JIT ;;

	# These have no prompt: they follow from others.
	FUNCTION_TRACE_ARGS) want PROBE_EVENTS_BTF_ARGS; return ;;
	BPF_EVENTS)
		want BPF_SYSCALL PERF_EVENTS
		on UPROBE_EVENTS || want KPROBE_EVENTS
		return
		;;
	esac
	lacks "CONFIG_$1=y"
}

want_on_ARM() {
	case $1 in
	MMU) lacks 'an MMU' ;;
	HAVE_FUNCTION_TRACER) without XIP_KERNEL ;;
	HAVE_DYNAMIC_FTRACE | HAVE_KPROBES)
		without XIP_KERNEL
		! on CPU_ENDIAN_BE32 || want CPU_LITTLE_ENDIAN
		want MMU
		;;
	HAVE_EBPF_JIT) if on CPU_ENDIAN_BE32; then want CPU_LITTLE_ENDIAN; else lacks 'ARMv4 or later'; fi ;;
	HAVE_DYNAMIC_FTRACE_WITH_ARGS)
		topic arm-graph
		has_gcc_11 || lacks 'GCC 11 or later'
		want HAVE_DYNAMIC_FTRACE
		;;
	HAVE_FUNCTION_GRAPH_FREGS) topic arm-graph ;;
	FPROBE) topic arm-args; want_on_any "$1" ;;
	HAVE_FUNCTION_ARG_ACCESS_API) topic arm-args; want HAVE_DYNAMIC_FTRACE_WITH_ARGS AEABI ;;
	PROBE_EVENTS_BTF_ARGS) pahole 1.25; want_on_any "$1" ;;
	ARM_THUMB_UPROBES)
		topic arm-thumb-uprobes
		! on CPU_ENDIAN_BE32 || want CPU_LITTLE_ENDIAN
		want UPROBE_EVENTS ARM_THUMB
		;;
	KUSER_HELPERS) want MMU; want_on_any "$1" ;;
	*) want_on_any "$1" ;;
	esac
}

want_on_ppc64le() {
	case $1 in
	HAVE_FUNCTION_TRACER) without COMPILE_TEST ;;
	# Kconfig asks the compiler only once the tracer is on.
	HAVE_DYNAMIC_FTRACE_WITH_ARGS)
		! on FUNCTION_TRACER || lacks 'a compiler that has -fpatchable-function-entry or -mprofile-kernel'
		;;
	HAVE_FUNCTION_GRAPH_FREGS) topic ppc64le-stacks; want HAVE_DYNAMIC_FTRACE_WITH_ARGS ;;
	*) want_on_any "$1" ;;
	esac
}
