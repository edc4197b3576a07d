// SPDX-License-Identifier: GPL-2.0-only
/*
 * Whether a place in a file can be probed.
 *
 * An exception clears the exclusive monitor. With a trap between LDREX and STREX
 * the store would always fail, and the loop around them would never end. A
 * compiler puts branches between the two, and may put the store first, so this
 * follows the code from the probe to see which of them it comes to.
 */

#include <linux/bitmap.h>
#include <linux/bitops.h>
#include <linux/unaligned.h>
#include <linux/uprobes.h>

#include "../decode-thumb.h"
#include "core.h"

/* In both instruction sets, this tells a load from a store. */
#define EXCLUSIVE_LOAD	BIT(20)

/* Where an instruction can go while an exclusive access is open. */
struct flow {
	int next;	/* the next instruction, from this one, or 0 */
	int branch;	/* a branch's target, from this one, or 0 */
	bool exclusive, load;
};

static struct flow arm_flow(const void *text, int at)
{
	u32 insn = __mem_to_opcode_arm(get_unaligned((u32 *)(text + at)));
	struct flow flow = { .next = 4 };
	bool leaves = false;

	if (insn >= 0xf0000000) {
		/* BLX, CLREX */
		leaves = (insn & 0xfe000000) == 0xfa000000 || insn == 0xf57ff01f;
	} else if ((insn & 0x0f800ef0) == 0x01800e90) {
		flow.exclusive = true;
		flow.load = insn & EXCLUSIVE_LOAD;
	} else if ((insn & 0x0e000000) == 0x0a000000) {
		if (!(insn & BIT(24)))
			flow.branch = 8 + sign_extend32(insn << 2, 25);
		leaves = true;
	} else {
		leaves = (insn & 0x0fffffd0) == 0x012fff10 ||	/* BX, BLX */
			 (insn & 0x0ffffff0) == 0x01a0f000 ||	/* MOV pc */
			 (insn & 0x0e10f000) == 0x0410f000 ||	/* LDR pc */
			 (insn & 0x0e108000) == 0x08108000;	/* LDM {pc} */
	}

	if (leaves && insn >= 0xe0000000)
		flow.next = 0;
	return flow;
}

/* Thumb code cannot be decoded backwards, so this takes any halfword for an IT. */
static bool may_be_in_it_block(const void *text, int at)
{
	for (int back = 2; back <= min(at, 14); back += 2) {
		u16 half = __mem_to_opcode_thumb16(*(u16 *)(text + at - back));

		if ((half & 0xff00) == 0xbf00 && (half & 0xf))
			return true;
	}

	return false;
}

static struct flow thumb_flow(const void *text, int at)
{
	probes_opcode_t insn = uprobe_thumb_insn(text + at);
	struct flow flow = { .next = is_wide_instruction(insn) ? 4 : 2 };
	probes_insn_handler_t *branch = NULL;
	struct pt_regs regs = {};
	bool leaves = false;

	if ((insn & 0xffe00000) == 0xe8400000 || (insn & 0xffe00040) == 0xe8c00040) {
		flow.exclusive = true;
		flow.load = insn & EXCLUSIVE_LOAD;
	} else if ((insn & 0xfffff500) == 0xb100) {
		/* CBZ or CBNZ, with a register that makes it branch */
		regs.uregs[insn & 0x7] = insn & 0x800;
		branch = t16_simulate_cbz;
	} else if (insn >= 0xd000 && insn < 0xde00) {
		branch = t16_simulate_cond_branch;
	} else if ((insn & 0xf800d000) == 0xf0008000 && (insn & 0x03800000) != 0x03800000) {
		branch = t32_simulate_cond_branch;
	} else if ((insn & 0xfffff800) == 0xe000) {
		branch = t16_simulate_branch;
		leaves = true;
	} else if ((insn & 0xf800d000) == 0xf0009000) {
		branch = t32_simulate_branch;
		leaves = true;
	} else {
		leaves = (insn & 0xffffff00) == 0x4700 ||	/* BX, BLX */
			 (insn & 0xfffffd87) == 0x4487 ||	/* ADD pc, MOV pc */
			 (insn & 0xffffff00) == 0xbd00 ||	/* POP {pc} */
			 (insn & 0xffffff00) == 0xde00 ||	/* UDF */
			 (insn & 0xf800c000) == 0xf000c000 ||	/* BL, BLX */
			 (insn & 0xff70f000) == 0xf850f000 ||	/* LDR pc */
			 (insn & 0xfe508000) == 0xe8108000 ||	/* LDM {pc} */
			 (insn & 0xfff0ffe0) == 0xe8d0f000 ||	/* TBB, TBH */
			 insn == 0xf3bf8f2f;			/* CLREX */
	}

	if (branch) {
		regs.ARM_pc = flow.next;
		branch(insn, NULL, &regs);
		flow.branch = regs.ARM_pc;
	}
	if (leaves && !may_be_in_it_block(text, at))
		flow.next = 0;
	return flow;
}

static bool in_text(int at)
{
	return at >= 0 && at <= UPROBE_CHECK_BYTES - MAX_UINSN_BYTES;
}

static bool in_exclusive_sequence(const void *text, int at,
				  struct flow (*flow_of)(const void *text, int at))
{
	DECLARE_BITMAP(todo, UPROBE_CHECK_BYTES) = {};
	DECLARE_BITMAP(seen, UPROBE_CHECK_BYTES) = {};

	if (flow_of(text, at).exclusive)
		return true;

	while (at < UPROBE_CHECK_BYTES) {
		struct flow flow = flow_of(text, at);

		__set_bit(at, seen);
		if (flow.exclusive && !flow.load)
			return true;
		if (!flow.exclusive && in_text(at + flow.next))
			__set_bit(at + flow.next, todo);
		if (in_text(at + flow.branch))
			__set_bit(at + flow.branch, todo);
		at = find_next_andnot_bit(todo, seen, UPROBE_CHECK_BYTES, 0);
	}

	return false;
}

const char *arch_uprobe_check(const void *text, unsigned int at)
{
	bool thumb = at & UPROBE_COMPACT;
	struct arch_uprobe auprobe = {};

	at -= thumb;
	if (in_exclusive_sequence(text, at, thumb ? thumb_flow : arm_flow))
		return "a trap from LDREX up to STREX would make the store fail for ever";

	memcpy(auprobe.insn, text + at, sizeof(auprobe.insn));
	if (arch_uprobe_analyze_insn(&auprobe, NULL, thumb))
		return "the instruction is a system call, a trap, or one that cannot run elsewhere";

	return NULL;
}
