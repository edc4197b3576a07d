/* SPDX-License-Identifier: GPL-2.0 */
/*
 * More than a Thumb-2 branch reaches, on each side of one file's functions.
 * Those are then in range of neither end of the kernel's text, and what is
 * linked after them only of the far end.
 */
asm(".pushsection .text\n"
	".space 17 << 20\n"
	".subsection 2\n"
	".space 17 << 20\n"
	".popsection");
