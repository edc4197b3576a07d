// SPDX-License-Identifier: GPL-2.0
/*
 * The Thumb instruction set, in the groups of chapter A6 of the ARMv7-A manual.
 * A 32-bit instruction has its first halfword in the top of the word.
 */
#include "insn.h"

#define RN(word)	arm_bits(word, 19, 16)
#define RT(word)	arm_bits(word, 15, 12)
#define RD(word)	arm_bits(word, 11, 8)
#define RM(word)	arm_bits(word, 3, 0)

enum { OPCODE_ADD = 8, OPCODE_SUB = 13 };

static const struct arm_indexing plain = { .before = true, .up = true };
static const struct arm_indexing pushing = { .before = true, .writeback = true };
static const struct arm_indexing popping = { .up = true, .writeback = true };

static void set_word_access(struct arm_insn *insn, u32 addr, bool load, int rt, int rn, u32 offset)
{
	arm_insn__set_access(insn, addr, load, rn, offset, 4, plain);
	arm_insn__add_reg(insn, rt);
}

/* The instructions that can name any of the sixteen registers. */
static void decode_special(struct arm_insn *insn, u32 addr, u32 half)
{
	u32 rd = arm_bits(half, 7, 7) << 3 | arm_bits(half, 2, 0), rm = arm_bits(half, 6, 3);

	switch (arm_bits(half, 9, 8)) {
	case 0:						/* add */
		insn->clobbers = BIT(rd);
		break;
	case 2:						/* mov */
		if (rd == rm)
			insn->op = ARM_OP_NOP;
		else if (rm == ARM_PC)
			insn->clobbers = BIT(rd);
		else
			arm_insn__set_add(insn, addr, rd, rm, 0);
		break;
	case 3:						/* blx, bx */
		if (half & 7)
			insn->op = ARM_OP_INVALID;
		else if (half & BIT(7))
			insn->op = ARM_OP_CALL;
		else if (rm == ARM_PC)
			arm_insn__set_jump(insn, ARM_OP_BRANCH, arm_pc_base(addr));
		else
			arm_insn__set_add(insn, addr, ARM_PC, rm, 0);
		break;
	default:
		break;
	}
}

static void decode_miscellaneous(struct arm_insn *insn, u32 addr, u32 half)
{
	u32 list = arm_bits(half, 7, 0), extra = arm_bits(half, 8, 8);

	switch (arm_bits(half, 11, 8)) {
	case 0x0:
		arm_insn__set_add(insn, addr, ARM_SP, ARM_SP,
				  arm_bits(half, 6, 0) * (half & BIT(7) ? -4 : 4));
		break;
	case 0x1: case 0x3: case 0x9: case 0xb:		/* cbz, cbnz */
		arm_insn__set_jump(insn, ARM_OP_BRANCH,
				   addr + 4 + 64 * arm_bits(half, 9, 9) + 2 * arm_bits(half, 7, 3));
		insn->cond = arm_bits(half, 11, 11);
		break;
	case 0x2: case 0xa:				/* extend, reverse */
		insn->clobbers = BIT(half & 7);
		break;
	case 0x4: case 0x5:
		arm_insn__set_multiple(insn, false, ARM_SP, list | extra << ARM_LR, pushing);
		break;
	case 0xc: case 0xd:
		arm_insn__set_multiple(insn, true, ARM_SP, list | extra << ARM_PC, popping);
		break;
	case 0xe:					/* bkpt */
		insn->op = ARM_OP_TRAP;
		break;
	case 0xf:
		insn->op = half & 15 ? ARM_OP_IT : ARM_OP_NOP;
		insn->imm = list;
		break;
	default:
		insn->op = ARM_OP_INVALID;
		break;
	}
}

void arm_insn__decode_t16(struct arm_insn *insn, u32 addr, u32 half)
{
	u32 low = arm_bits(half, 2, 0), middle = arm_bits(half, 5, 3), high = arm_bits(half, 10, 8);
	u32 imm8 = arm_bits(half, 7, 0), op = arm_bits(half, 9, 6);
	bool load = half & BIT(11);

	switch (half >> 11) {
	case 0x00 ... 0x02:				/* shifts, of which movs is one */
		if (!half)
			insn->op = ARM_OP_INVALID;
		else if (half < 0x40)
			arm_insn__set_add(insn, addr, low, middle, 0);
		else
			insn->clobbers = BIT(low);
		break;
	case 0x03:					/* adds, subs */
		if (half & BIT(10))
			arm_insn__set_add(insn, addr, low, middle, op & 8 ? -(op & 7) : op);
		else
			insn->clobbers = BIT(low);
		break;
	case 0x04:					/* movs */
		insn->op = ARM_OP_CONSTANT;
		insn->rd = high;
		insn->imm = imm8;
		break;
	case 0x05:
		insn->op = ARM_OP_COMPARE;
		insn->imm = imm8;
		break;
	case 0x06 ... 0x07:				/* adds, subs */
		arm_insn__set_add(insn, addr, high, high, half & BIT(11) ? -imm8 : imm8);
		break;
	case 0x08:
		if (half & BIT(10))
			decode_special(insn, addr, half);
		else if (op != 8 && op != 10 && op != 11)	/* not tst, cmp or cmn */
			insn->clobbers = BIT(low);
		break;
	case 0x09:
		set_word_access(insn, addr, true, high, ARM_PC, 4 * imm8);
		break;
	case 0x0a ... 0x0b:				/* indexed by a register */
		if (arm_bits(half, 11, 9) >= 3)
			insn->clobbers = BIT(low);
		break;
	case 0x0c ... 0x0d:
		set_word_access(insn, addr, load, low, middle, 4 * arm_bits(half, 10, 6));
		break;
	case 0x0f: case 0x11:				/* ldrb, ldrh */
		insn->clobbers = BIT(low);
		break;
	case 0x12 ... 0x13:
		set_word_access(insn, addr, load, high, ARM_SP, 4 * imm8);
		break;
	case 0x14 ... 0x15:
		arm_insn__set_add(insn, addr, high, half & BIT(11) ? ARM_SP : ARM_PC, 4 * imm8);
		break;
	case 0x16 ... 0x17:
		decode_miscellaneous(insn, addr, half);
		break;
	case 0x18 ... 0x19:
		arm_insn__set_multiple(insn, load, high, imm8, popping);
		break;
	case 0x1a ... 0x1b:
		if (arm_bits(half, 11, 8) >= ARM_COND_ALWAYS) {
			insn->op = half & BIT(8) ? ARM_OP_SYSCALL : ARM_OP_TRAP;
			break;
		}
		arm_insn__set_jump(insn, ARM_OP_BRANCH, addr + 4 + 2 * arm_signed(half, 8));
		insn->cond = arm_bits(half, 11, 8);
		break;
	case 0x1c:
		arm_insn__set_jump(insn, ARM_OP_BRANCH, addr + 4 + 2 * arm_signed(half, 11));
		break;
	default:					/* strb, strh */
		break;
	}
}

static struct arm_indexing wide_indexing(u32 word)
{
	return (struct arm_indexing){ word & BIT(24), word & BIT(23), word & BIT(21) };
}

static void decode_dual_or_exclusive(struct arm_insn *insn, u32 addr, u32 word)
{
	bool load = word & BIT(20);

	if (word & (BIT(24) | BIT(21))) {
		arm_insn__set_access(insn, addr, load, RN(word), 4 * arm_bits(word, 7, 0), 8,
				     wide_indexing(word));
		arm_insn__add_reg(insn, RT(word));
		arm_insn__add_reg(insn, RD(word));
		if (RT(word) == ARM_PC || RD(word) == ARM_PC)
			insn->op = ARM_OP_INVALID;
	} else if ((word & 0xffffffe0) == 0xe8dff000) {
		insn->op = ARM_OP_TABLE_BRANCH;
		insn->imm = word & BIT(4) ? 2 : 1;
	} else if (!(word & BIT(23))) {			/* ldrex, strex */
		insn->clobbers = BIT(load ? RT(word) : RD(word));
	} else if (load) {				/* 7 is for ldrexd, which loads two */
		insn->clobbers = BIT(RT(word)) | (arm_bits(word, 6, 4) == 7 ? BIT(RD(word)) : 0);
	} else if (word & BIT(6)) {
		insn->clobbers = BIT(RM(word));
	}
}

/* With 15 for its destination, such an instruction is a comparison. */
static void set_result(struct arm_insn *insn, u32 word)
{
	if (RD(word) != ARM_PC)
		insn->clobbers = BIT(RD(word));
	else if (!(word & BIT(20)))
		insn->op = ARM_OP_INVALID;
}

static u32 expand_immediate(u32 imm12)
{
	static const u32 patterns[] = { 0x00000001, 0x00010001, 0x01000100, 0x01010101 };
	u32 value = 0x80 | (imm12 & 0x7f), shift = imm12 >> 7;

	if (shift < 8)
		return (imm12 & 0xff) * patterns[imm12 >> 8];
	return value << (32 - shift);
}

static void decode_immediate(struct arm_insn *insn, u32 addr, u32 word)
{
	u32 imm = arm_bits(word, 26, 26) << 11 | arm_bits(word, 14, 12) << 8 | (word & 0xff);
	u32 opcode = arm_bits(word, 24, 21);
	bool add, sub;

	if (word & BIT(25)) {				/* addw, subw */
		add = opcode == 0;
		sub = opcode == 5;
	} else {
		add = opcode == OPCODE_ADD;
		sub = opcode == OPCODE_SUB;
		imm = expand_immediate(imm);
	}

	if (RD(word) != ARM_PC && (add || sub)) {
		arm_insn__set_add(insn, addr, RD(word), RN(word), add ? imm : -imm);
	} else if (sub && (word & BIT(20))) {
		insn->op = ARM_OP_COMPARE;
		insn->imm = imm;
	} else if (RD(word) != ARM_PC && (word & 0x03ef0000) == 0x004f0000) {
		insn->op = ARM_OP_CONSTANT;
		insn->rd = RD(word);
		insn->imm = imm;
	} else {
		set_result(insn, word);
	}
}

static void decode_control(struct arm_insn *insn, u32 addr, u32 word)
{
	u32 s = arm_bits(word, 26, 26), j1 = arm_bits(word, 13, 13), j2 = arm_bits(word, 11, 11);
	u32 low = arm_bits(word, 10, 0) << 1;
	s32 far = arm_signed(s << 24 | (j1 == s) << 23 | (j2 == s) << 22 |
			     arm_bits(word, 25, 16) << 12 | low, 25);
	s32 near = arm_signed(s << 20 | j2 << 19 | j1 << 18 |
			      arm_bits(word, 21, 16) << 12 | low, 21);

	if (word & BIT(12)) {
		arm_insn__set_jump(insn, word & BIT(14) ? ARM_OP_CALL : ARM_OP_BRANCH,
				   addr + 4 + far);
	} else if (word & BIT(14)) {			/* blx */
		arm_insn__set_jump(insn, word & 1 ? ARM_OP_INVALID : ARM_OP_CALL,
				   arm_pc_base(addr) + far);
	} else if (arm_bits(word, 25, 22) < ARM_COND_ALWAYS) {
		arm_insn__set_jump(insn, ARM_OP_BRANCH, addr + 4 + near);
		insn->cond = arm_bits(word, 25, 22);
	} else if (s) {					/* udf, or a call to a higher level */
		insn->op = arm_bits(word, 23, 20) == 15 && j1 ? ARM_OP_TRAP : ARM_OP_INVALID;
	} else if (arm_bits(word, 22, 21) == 3) {	/* mrs */
		insn->clobbers = BIT(RD(word));
	} else if (word == 0xf3af8000) {
		insn->op = ARM_OP_NOP;
	}
}

static void decode_access(struct arm_insn *insn, u32 addr, u32 word)
{
	u32 size = 1 << arm_bits(word, 22, 21), rt = RT(word), offset = arm_bits(word, 11, 0);
	struct arm_indexing how = { .before = true, .up = word & BIT(23) };
	bool load = word & BIT(20);

	if (size == 8 || (size == 4 && (word & BIT(24))) || (!load && rt == ARM_PC)) {
		insn->op = ARM_OP_INVALID;
		return;
	}
	if (size < 4 && rt == ARM_PC)			/* pld, pli */
		return;

	if (!how.up && RN(word) != ARM_PC) {
		if (!(word & BIT(11))) {		/* indexed by a register */
			if (arm_bits(word, 10, 6))
				insn->op = ARM_OP_INVALID;
			insn->clobbers = load ? BIT(rt) : 0;
			return;
		}
		how = (struct arm_indexing){ word & BIT(10), word & BIT(9), word & BIT(8) };
		offset &= 0xff;
	}

	arm_insn__set_access(insn, addr, load, RN(word), offset, size, how);
	if (size == 4)
		arm_insn__add_reg(insn, rt);
	else if (load)
		insn->clobbers = BIT(rt);
}

/* Shifts by a register, multiplies, divides and the like. */
static void decode_arithmetic(struct arm_insn *insn, u32 word)
{
	insn->clobbers = BIT(RD(word));
	/* A divide is among the long multiplies, and has 15 in place of a second result. */
	if (arm_bits(word, 24, 23) == 3 && RT(word) != ARM_PC)
		insn->clobbers |= BIT(RT(word));
	if (RD(word) == ARM_PC || (!(word & BIT(24)) && RT(word) != 15))
		insn->op = ARM_OP_INVALID;
}

void arm_insn__decode_t32(struct arm_insn *insn, u32 addr, u32 word)
{
	switch (word >> 24) {
	case 0xe8 ... 0xe9:
		if (word & BIT(22))
			decode_dual_or_exclusive(insn, addr, word);
		else if (arm_bits(word, 24, 24) == arm_bits(word, 23, 23) || (word & BIT(ARM_SP)))
			insn->op = ARM_OP_INVALID;
		else
			arm_insn__set_multiple(insn, word & BIT(20), RN(word), word & 0xffff,
					       wide_indexing(word));
		break;
	case 0xea ... 0xeb:
		if ((word & 0xffeff0f0) == 0xea4f0000 && RD(word) != ARM_PC)	/* mov */
			arm_insn__set_add(insn, addr, RD(word), RM(word), 0);
		else if (word & BIT(15))
			insn->op = ARM_OP_INVALID;
		else
			set_result(insn, word);
		break;
	case 0xec ... 0xee:
		arm_insn__decode_coprocessor(insn, addr, word);
		break;
	case 0xf0 ... 0xf7:
		if (word & BIT(15))
			decode_control(insn, addr, word);
		else
			decode_immediate(insn, addr, word);
		break;
	case 0xf8 ... 0xf9:
		if ((word & 0x01100000) == 0x01000000)
			arm_insn__decode_neon_access(insn, word);
		else
			decode_access(insn, addr, word);
		break;
	case 0xfa ... 0xfb:
		decode_arithmetic(insn, word);
		break;
	default:					/* NEON's and the VFP's own registers */
		break;
	}
}
