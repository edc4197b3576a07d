/* SPDX-License-Identifier: GPL-2.0 */
/* The part of mixed.c whose offsets and operands the tests rely on. */

/* An SDT note, as sdt.h writes it, for a nop with these arguments. */
.macro marker name, arguments
990:	nop
	.pushsection .note.stapsdt, "", "note"
	.balign	4
	.4byte	992f - 991f, 994f - 993f, 3
991:	.asciz	"stapsdt"
992:	.balign	4
993:	.4byte	990b, _.stapsdt.base, 0
	.asciz	"mixed", "\name", "\arguments"
994:	.balign	4
	.popsection
.endm

	.syntax	unified
	.text
	.thumb

	/* The kernel cannot probe this one, and nothing calls it. */
	.globl	thumb_trap
	.type	thumb_trap, %function
thumb_trap:
	udf	#0
	.size	thumb_trap, . - thumb_trap

	.balign	4
	.globl	switches_set
	.type	switches_set, %function
switches_set:
	movs	r2, #0			@ +0
	str	lr, [sp, #-8]		@ +2, whose second half looks like a first
	add.w	r0, r0, #256		@ +6
	ldr	r1, 1f			@ +10
	b	2f			@ +12
	nop				@ +14
1:	.word	0x12345678		@ +16
2:	bx	pc			@ +20
	nop				@ +22
	.arm
	add	r0, r0, r1		@ +24
	bx	lr			@ +28
	.size	switches_set, . - switches_set

	.thumb
	.globl	indexed
	.type	indexed, %function
indexed:
	movs	r2, #4
	add	r12, r0, #4
	marker	operands, "-2@[r0, r1, lsl #1] -2@[r0, r2] -2@[r12] -2@[ip, #-4] 4f@r2"
	marker	uneven, "-4@r1 -4@r2"
	marker	uneven, "-2@[r0, r2] -4@r1"
	ldrsh	r0, [r0, r1, lsl #1]
	bx	lr
	.size	indexed, . - indexed

	.section .note.GNU-stack, "", %progbits
