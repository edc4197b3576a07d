# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# What the series touches compiles for the PowerPC ABIs that have no local entry.
# tier: extended
# bases: all
# timeout: 1800
# shellcheck source=tests/lib/build-lib.sh
. tests/lib/build-lib.sh

objects=(arch/powerpc/{kernel/{kprobes,optprobes,optprobes_head,process,rethook,smp,stacktrace},lib/code-patching,perf/callchain}.o
	kernel/{kprobes,trace/{bpf_trace,ftrace,trace_kprobe}}.o)
tracing='FTRACE FUNCTION_TRACER FUNCTION_GRAPH_TRACER KPROBES KPROBE_EVENTS BPF_SYSCALL BPF_EVENTS PERF_EVENTS'
[ "$BASE" != 6.12 ] || objects+=(arch/powerpc/kernel/rethook_trampoline.o)

load_target ppc64le
compiles ppc32 pmac32_defconfig "PPC32 SMP FPROBE $tracing" "${objects[@]}" arch/powerpc/kernel/{trace/,kprobes-ftrace.o} kernel/trace/fprobe.o
compiles elfv1 ppc64_defconfig "CPU_BIG_ENDIAN !PPC64_BIG_ENDIAN_ELF_ABI_V2 PPC64_ELF_ABI_V1 EXPERT $tracing" \
	"${objects[@]}" arch/powerpc/kernel/trace/
finish
