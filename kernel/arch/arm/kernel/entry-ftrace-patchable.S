/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The ftrace trampolines for -fpatchable-function-entry.
 *
 * The compiler leaves eight bytes in front of each function's prologue. While
 * the function is traced, they do this (ftrace-patchable.c has the details):
 *
 *	mov	ip, lr
 *	bl	ftrace_caller
 *
 * So a trampoline is entered with:
 *
 *	r0-r3	the function's arguments
 *	r4-r11	its caller's values
 *	ip	its return address; ip is otherwise dead between functions
 *	sp	as at its entry, pointing to any further arguments
 *	lr	the end of the site, where its prologue begins
 *
 * It puts them in a pt_regs as the function would see them at the end of the
 * site, calls the tracer, and goes on with what the pt_regs then holds. The
 * graph tracer and kretprobes hook the function's return by changing lr there.
 *
 * The shape of the code is fixed by asm/trampoline.h.
 */

#include <linux/linkage.h>
#include <asm/asm-offsets.h>
#include <asm/assembler.h>
#include <asm/ftrace.h>
#include <asm/notrace.h>
#include <asm/trampoline.h>

/*
 * Above the pt_regs is a copy of the return address. The stack tracer looks for
 * each caller further up the stack than its callee, but lr is below pc.
 */
#define FRAME_SIZE	(PT_REGS_SIZE + 8)
#define FRAME_CALLER	(PT_REGS_SIZE + 4)

/* Only what a call needs. An ip of zero marks the pt_regs as partial. */
	.macro	save_args
	stmia	sp, {r0 - r3}
	mov	r0, fp
	mov	r1, #0
	add	r2, sp, #FRAME_SIZE
	add	r3, sp, #S_FP
	stmia	r3, {r0, r1, r2, ip, lr}	@ fp, ip, sp, lr, pc
	mov	r0, #SVC_MODE
	str	r0, [sp, #S_PSR]
	.endm

	.macro	restore_args
	ldmia	sp, {r0 - r3}
	.endm

	.macro	save_regs
	stmia	sp, {r0 - r12}
	str	r0, [sp, #S_OLD_R0]
 THUMB(	bic	lr, lr, #1		)
	add	r2, sp, #FRAME_SIZE
	add	r3, sp, #S_SP
	stmia	r3, {r2, ip, lr}		@ sp, lr, pc
	mrs	r0, cpsr
 THUMB(	orr	r0, r0, #PSR_T_BIT	)	@ which mrs reads as zero
	str	r0, [sp, #S_PSR]
	.endm

	.macro	restore_regs
	ldmia	sp, {r0 - r11}
	.endm

	.macro	ftrace_trampoline, name:req, what:req
ENTRY(\name)
.L\name\()_start:
	sub	sp, sp, #FRAME_SIZE
	save_\what
	str	ip, [sp, #FRAME_CALLER]
.L\name\()_saved:

	branch_if_notrace .L\name\()_done, r0

	sub	r0, lr, #MCOUNT_INSN_SIZE	@ the function
	mov	r1, ip				@ its return address
#ifdef CONFIG_DYNAMIC_FTRACE_WITH_CALL_OPS
	ldr	r2, [r0, #-FTRACE_SITE_OPS_SIZE] @ the ftrace_ops
#else
	ldr_va	r2, ftrace_caller_ops
#endif
	mov	r3, sp				@ the ftrace_regs
	ldr	ip, [r2, #FTRACE_OPS_FUNC]
	bl_r	ip

.L\name\()_done:
	restore_\what
	ldr	ip, [sp, #S_PC]
	ldr	lr, [sp, #S_LR]
	add	sp, sp, #FRAME_SIZE
.L\name\()_last:
	ret	ip
ENDPROC(\name)

	trampoline_layout \name, FRAME_SIZE
	.endm

	.text

#ifdef CONFIG_THUMB2_KERNEL
	/* The call in a Thumb-2 site never changes, so one serves every user. */
	ftrace_trampoline ftrace_caller, regs
#else
	ftrace_trampoline ftrace_caller, args
	ftrace_trampoline ftrace_regs_caller, regs
#endif

ENTRY(ftrace_stub)
	ret	lr
ENDPROC(ftrace_stub)

ENTRY(ftrace_stub_graph)
	ret	lr
ENDPROC(ftrace_stub_graph)

/* A struct ftrace_veneers, for sites that cannot reach the trampolines. */
	.macro	ftrace_veneers, name:req
	.balign	4
	.globl	\name
\name:
	W(ldr)	pc, 1f
1:	.long	ftrace_caller
	W(ldr)	pc, 2f
2:
 ARM(	.long	ftrace_regs_caller	)
 THUMB(	.long	ftrace_caller		)
	.endm

	.section .ftrace.veneers, "ax", %progbits
	ftrace_veneers ftrace_text_veneers

	.section .init.text, "ax", %progbits
	ftrace_veneers ftrace_init_veneers
