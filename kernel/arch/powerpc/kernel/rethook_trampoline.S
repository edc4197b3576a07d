/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Where a function that has a kretprobe returns to.
 */

#include <linux/linkage.h>

#include "probe_regs.h"

	.section .kprobes.text, "ax"
	.balign	4

/* Its address goes into LR, so it has no function descriptor. */
SYM_CODE_START(arch_rethook_trampoline)
	SAVE_PROBE_REGS

	/* For stack traces, fill in the caller's frame as any callee does. */
	mflr	r0
	PPC_STL	r0,INT_FRAME_SIZE+LRSAVE(r1)

	addi	r3,r1,STACK_INT_FRAME_REGS
	PPC_LL	r4,GPR1(r1)

	/* Only a hooked return address is to have the trampoline's name. */
SYM_INNER_LABEL(rethook_call, SYM_L_LOCAL)
	bl	CFUNC(rethook_trampoline_handler)
	nop

	REST_PROBE_REGS
	blr
SYM_CODE_END(arch_rethook_trampoline)
