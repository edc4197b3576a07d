# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The ARM code compiles without a warning for machines that no target boots.
# tier: extended
# timeout: 3600
# shellcheck source=tests/lib/build-lib.sh
. tests/lib/build-lib.sh

dirs=(arch/arm/{kernel,probes}/)

load_target arm-v5
# Kconfig allows big-endian only before ARMv6, where ftrace is not dynamic.
compiles big-endian allnoconfig 'CPU_BIG_ENDIAN FUNCTION_GRAPH_TRACER !DYNAMIC_FTRACE' arch/arm/kernel/
compiles xip allnoconfig '!ARCH_MULTIPLATFORM !ARM_PATCH_PHYS_VIRT XIP_KERNEL' arch/arm/kernel/

load_target arm-fp
compiles v6 allnoconfig 'ARCH_MULTI_V6 ARCH_BCM ARCH_BCM2835 CPU_V6K !ARCH_MULTI_V7 DYNAMIC_FTRACE_WITH_ARGS' "${dirs[@]}"

load_target arm-clang
compiles clang-thumb2 allnoconfig 'THUMB2_KERNEL DYNAMIC_FTRACE !FUNCTION_GRAPH_TRACER' "${dirs[@]}"

load_target arm
added='FTRACE FUNCTION_TRACER FUNCTION_GRAPH_TRACER KPROBES DYNAMIC_FTRACE_WITH_ARGS BIG_LITTLE BL_SWITCHER'
compiles multi-v7 multi_v7_defconfig "$added" arch/arm/
# The machines' directories are not under arch/arm/Kbuild.
# shellcheck disable=SC2016 # make's variables
mapfile -t dirs < <(make -s -C "$SRC" srctree=. -f "$OUT/include/config/auto.conf" -f arch/arm/Makefile \
	--eval 'list: ; @printf "%s\n" $(filter arch/arm/%,$(core-y))' list)
at_least "multi_v7_defconfig's machine directories" 30 ${#dirs[@]}
compiles multi-v7 multi_v7_defconfig "$added" "${dirs[@]}"
finish
