# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# What the series touches compiles for the PowerPC ABIs that have no local entry.
# tier: extended
# timeout: 1800
# shellcheck source=tests/build-lib.sh
. tests/build-lib.sh

objects=(arch/powerpc/kernel/{kprobes,stacktrace}.o kernel/{kprobes,trace/{bpf_trace,ftrace,trace_kprobe}}.o)
tracing='FTRACE FUNCTION_TRACER FUNCTION_GRAPH_TRACER KPROBES KPROBE_EVENTS BPF_SYSCALL BPF_EVENTS'

load_target ppc64le
compiles ppc32 pmac32_defconfig "PPC32 $tracing" "${objects[@]}" arch/powerpc/kernel/trace/
compiles elfv1 ppc64_defconfig "CPU_BIG_ENDIAN !PPC64_BIG_ENDIAN_ELF_ABI_V2 PPC64_ELF_ABI_V1 EXPERT $tracing" \
	"${objects[@]}" arch/powerpc/kernel/trace/
finish
