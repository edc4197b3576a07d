/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A pt_regs for a probe's handler that is reached by a branch, not by a trap.
 *
 * Copyright 2017, Anju T, IBM Corp.
 */
#ifndef _POWERPC_KERNEL_PROBE_REGS_H
#define _POWERPC_KERNEL_PROBE_REGS_H

#include <asm/asm-offsets.h>
#include <asm/ppc_asm.h>
#include <asm/ptrace.h>

#ifdef CONFIG_PPC64
#define SAVE_30GPRS(base) SAVE_GPRS(2, 31, base)
/* r13 belongs to the CPU, and the task may have moved to another. */
#define REST_30GPRS(base) REST_GPRS(2, 12, base); REST_GPRS(14, 31, base)
#else
#define SAVE_30GPRS(base) stmw	r2, GPR2(base)
#define REST_30GPRS(base) lmw	r2, GPR2(base)
#endif

.macro SAVE_PROBE_REGS
	/* Create an in-memory pt_regs */
	PPC_STLU	r1,-INT_FRAME_SIZE(r1)
	SAVE_GPR(0,r1)
	/* Save the previous SP into stack */
	addi	r0,r1,INT_FRAME_SIZE
	PPC_STL	r0,GPR1(r1)
	SAVE_30GPRS(r1)
	/* Save SPRS */
	mfmsr	r5
	PPC_STL	r5,_MSR(r1)
	li	r5,0x700
	PPC_STL	r5,_TRAP(r1)
	li	r5,0
	PPC_STL	r5,ORIG_GPR3(r1)
	PPC_STL	r5,RESULT(r1)
	mfctr	r5
	PPC_STL	r5,_CTR(r1)
	mflr	r5
	PPC_STL	r5,_LINK(r1)
	mfspr	r5,SPRN_XER
	PPC_STL	r5,_XER(r1)
	mfcr	r5
	PPC_STL	r5,_CCR(r1)
#ifdef CONFIG_PPC64
	lbz     r5,PACAIRQSOFTMASK(r13)
	std     r5,SOFTE(r1)
#endif

	/*
	 * We may get here from a module, so load the kernel TOC in r2.
	 * The original TOC gets restored when pt_regs is restored
	 * further below.
	 */
#ifdef CONFIG_PPC64
	LOAD_PACA_TOC()
#endif
.endm

.macro REST_PROBE_REGS
	/*
	 * On 64-bit, a soft-masked interrupt may have cleared MSR[EE] meanwhile,
	 * and it has to stay clear until that interrupt is replayed.
	 */
#ifndef CONFIG_PPC64
	PPC_LL	r5,_MSR(r1)
	mtmsr	r5
#endif
	PPC_LL	r5,_CTR(r1)
	mtctr	r5
	PPC_LL	r5,_LINK(r1)
	mtlr	r5
	PPC_LL	r5,_XER(r1)
	mtxer	r5
	PPC_LL	r5,_CCR(r1)
	mtcr	r5
	REST_GPR(0,r1)
	REST_30GPRS(r1)
	/* Restore the previous SP, which the instruction may have changed */
	REST_GPR(1,r1)
.endm

#endif /* _POWERPC_KERNEL_PROBE_REGS_H */
