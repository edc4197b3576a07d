/* SPDX-License-Identifier: GPL-2.0 */
/* A program with no Thumb code. The C library's start-up files would bring some. */

	.text
	.arm
	.globl	_start
	.type	_start, %function
_start:
	mov	r0, #0
	mov	r7, #1			@ exit
	svc	#0
	.size	_start, . - _start

	.section .note.GNU-stack, "", %progbits
