/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Between notrace_begin() and notrace_end(), the ftrace trampolines return at
 * once, whatever the task calls. They touch only its stack and its flags.
 *
 * This is for code that cannot run a tracer and that calls too much to be marked
 * notrace, as when a CPU has turned its cache off. The two do not nest.
 */
#ifndef __ASM_ARM_NOTRACE_H
#define __ASM_ARM_NOTRACE_H

#ifdef __ASSEMBLY__

#include <asm/asm-offsets.h>
#include <asm/assembler.h>
#include <asm/thread_info.h>

	.macro	branch_if_notrace, label, tmp
	get_thread_info \tmp
	ldr	\tmp, [\tmp, #TI_FLAGS]
	tst	\tmp, #_TIF_NOTRACE
	bne	\label
	.endm

#else

#include <linux/thread_info.h>

static __always_inline void notrace_begin(void)
{
	set_thread_flag(TIF_NOTRACE);
}

static __always_inline void notrace_end(void)
{
	clear_thread_flag(TIF_NOTRACE);
}

#endif /* __ASSEMBLY__ */
#endif /* __ASM_ARM_NOTRACE_H */
