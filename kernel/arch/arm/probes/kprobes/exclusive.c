// SPDX-License-Identifier: GPL-2.0-only
/*
 * An exception clears the exclusive monitor. With a breakpoint between LDREX and
 * STREX the store would always fail, and the loop around them would never end.
 */

#include <linux/kprobes.h>
#include <linux/uaccess.h>

#include <asm/opcodes.h>

#include "core.h"

/* The kernel's sequences are straight lines of assembly, and shorter than this. */
#define MAX_SEQUENCE	16

#define INSN_ALIGN	(IS_ENABLED(CONFIG_THUMB2_KERNEL) ? 2 : 4)

/* In both instruction sets, this tells a load from a store. */
#define EXCLUSIVE_LOAD	BIT(20)

/* Read the instruction at *@addr, and move past it. */
static bool next_insn(unsigned long *addr, u32 *insn)
{
	u16 half;
	u32 word;

	if (!IS_ENABLED(CONFIG_THUMB2_KERNEL)) {
		if (get_kernel_nofault(word, (u32 *)*addr))
			return false;
		*insn = __mem_to_opcode_arm(word);
		*addr += sizeof(word);
		return true;
	}

	*insn = 0;
	do {
		if (get_kernel_nofault(half, (u16 *)*addr))
			return false;
		*insn = *insn << 16 | __mem_to_opcode_thumb16(half);
		*addr += sizeof(half);
	} while (*insn <= U16_MAX && is_wide_instruction(*insn));

	return true;
}

/* Of a word, or of a byte, a halfword or a pair. */
static bool is_exclusive(u32 insn)
{
	if (IS_ENABLED(CONFIG_THUMB2_KERNEL))
		return (insn & 0xffe00000) == 0xe8400000 || (insn & 0xffe00040) == 0xe8c00040;

	return (insn & 0x0f800ff0) == 0x01800f90;
}

/* Thumb code cannot be decoded backwards, so this tries every halfword. */
static bool is_after_load(unsigned long addr)
{
	for (int back = 1; back <= MAX_SEQUENCE * 4 / INSN_ALIGN; back++) {
		unsigned long at = addr - back * INSN_ALIGN;
		u32 insn;

		if (next_insn(&at, &insn) && is_exclusive(insn) && (insn & EXCLUSIVE_LOAD))
			return true;
	}

	return false;
}

/* Whether the next exclusive access from @addr on is a store. */
static bool is_before_store(unsigned long addr)
{
	u32 insn;

	for (int i = 0; i < MAX_SEQUENCE && next_insn(&addr, &insn); i++) {
		if (is_exclusive(insn))
			return !(insn & EXCLUSIVE_LOAD);
	}

	return false;
}

/* Either test alone could take a word of a literal pool for an instruction. */
bool kprobe_in_exclusive_sequence(unsigned long addr)
{
	return is_after_load(addr) && is_before_store(addr);
}
