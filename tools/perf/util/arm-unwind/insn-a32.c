// SPDX-License-Identifier: GPL-2.0
/* The A32 instruction set, in the groups of chapter A5 of the ARMv7-A manual. */
#include "insn.h"

#define RN(word)	arm_bits(word, 19, 16)
#define RD(word)	arm_bits(word, 15, 12)
#define RM(word)	arm_bits(word, 3, 0)

enum {
	OPCODE_SUB = 2,
	OPCODE_ADD = 4,
	OPCODE_TST = 8,
	OPCODE_CMP = 10,
	OPCODE_CMN = 11,
	OPCODE_MOV = 13,
};

static struct arm_indexing indexing(u32 word)
{
	bool before = word & BIT(24);

	return (struct arm_indexing){ before, word & BIT(23), !before || (word & BIT(21)) };
}

static u32 expand_immediate(u32 word)
{
	u32 value = arm_bits(word, 7, 0), shift = 2 * arm_bits(word, 11, 8);

	return shift ? value >> shift | value << (32 - shift) : value;
}

static void decode_data_processing(struct arm_insn *insn, u32 addr, u32 word)
{
	u32 opcode = arm_bits(word, 24, 21), imm = expand_immediate(word);
	bool immediate = word & BIT(25);

	if (immediate && opcode == OPCODE_CMP) {
		insn->op = ARM_OP_COMPARE;
		insn->imm = imm;
	}
	if (opcode >= OPCODE_TST && opcode <= OPCODE_CMN)
		return;

	if (RD(word) == ARM_PC && (word & BIT(20))) {
		insn->op = ARM_OP_INVALID;
	} else if (immediate && (opcode == OPCODE_ADD || opcode == OPCODE_SUB)) {
		arm_insn__set_add(insn, addr, RD(word), RN(word),
				  opcode == OPCODE_ADD ? imm : -imm);
	} else if (immediate && opcode == OPCODE_MOV) {
		insn->op = ARM_OP_CONSTANT;
		insn->rd = RD(word);
		insn->imm = imm;
	} else if ((word & 0x0fffffff) == 0x01a00000) {
		insn->op = ARM_OP_NOP;
	} else if (opcode == OPCODE_MOV && !arm_bits(word, 11, 4)) {
		arm_insn__set_add(insn, addr, RD(word), RM(word), 0);
	} else if ((word & 0x0ffffff0) == 0x008ff100) {
		/* add pc, pc, rm, lsl #2 */
		arm_insn__set_jump(insn, ARM_OP_BRANCH_LIST, addr + 8);
	} else {
		insn->clobbers = BIT(RD(word));
	}
}

static void decode_miscellaneous(struct arm_insn *insn, u32 addr, u32 word)
{
	if ((word & 0x0ffffff0) == 0x012fff10)		/* bx */
		arm_insn__set_add(insn, addr, ARM_PC, RM(word), 0);
	else if ((word & 0x0ffffff0) == 0x012fff30)	/* blx */
		insn->op = ARM_OP_CALL;
	else if ((word & 0x0ff000f0) == 0x01200070)	/* bkpt */
		insn->op = ARM_OP_TRAP;
	else if (word & BIT(7))				/* multiplies of halfwords */
		insn->clobbers = BIT(RN(word)) | (arm_bits(word, 22, 21) == 2 ? BIT(RD(word)) : 0);
	else if ((word & 0x002000f0) != 0x00200000)	/* not msr */
		insn->clobbers = BIT(RD(word));
}

/* The transfer's offset is in a register, so only its effect on registers is known. */
static void set_indexed(struct arm_insn *insn, u32 word, u32 loaded)
{
	insn->clobbers = loaded | (indexing(word).writeback ? BIT(RN(word)) : 0);
}

/* Halfwords, signed bytes and pairs of words. */
static void decode_extra_access(struct arm_insn *insn, u32 addr, u32 word)
{
	bool pair = !(word & BIT(20)) && (word & BIT(6));
	bool load = pair ? !(word & BIT(5)) : word & BIT(20);
	u32 rt = RD(word), loaded = !load ? 0 : (pair ? 3 : 1) << rt;

	if (rt == ARM_PC || (pair && (rt & 1 || rt == ARM_LR))) {
		insn->op = ARM_OP_INVALID;
		return;
	}
	if (!(word & BIT(22))) {
		set_indexed(insn, word, loaded);
		return;
	}

	arm_insn__set_access(insn, addr, load, RN(word), arm_bits(word, 11, 8) << 4 | RM(word),
			     pair ? 8 : 2, indexing(word));
	if (pair) {
		arm_insn__add_reg(insn, rt);
		arm_insn__add_reg(insn, rt + 1);
	} else {
		insn->clobbers = loaded;
	}
}

static void decode_multiply_or_exclusive(struct arm_insn *insn, u32 word)
{
	if (word & BIT(24))		/* ldrexd loads two */
		insn->clobbers = (arm_bits(word, 23, 20) == 0xb ? 3 : 1) << RD(word);
	else if (word & BIT(23) || arm_bits(word, 22, 21) == 2)
		insn->clobbers = BIT(RN(word)) | BIT(RD(word));
	else
		insn->clobbers = BIT(RN(word));
}

static void decode_access(struct arm_insn *insn, u32 addr, u32 word)
{
	bool load = word & BIT(20), byte = word & BIT(22);

	if (word & BIT(25)) {
		set_indexed(insn, word, load ? BIT(RD(word)) : 0);
		/* ldr pc, [pc, rm, lsl #2] */
		if (RN(word) == ARM_PC && RD(word) == ARM_PC)
			insn->target = arm_pc_base(addr);
		return;
	}

	arm_insn__set_access(insn, addr, load, RN(word), arm_bits(word, 11, 0), byte ? 1 : 4,
			     indexing(word));
	if (!byte)
		arm_insn__add_reg(insn, RD(word));
	else if (load)
		insn->clobbers = BIT(RD(word));
}

static void decode_media(struct arm_insn *insn, u32 word)
{
	u32 op = arm_bits(word, 24, 20);

	if ((word & 0x0ff000f0) == 0x07f000f0)		/* udf */
		insn->op = ARM_OP_TRAP;
	else if (op == 0x14)				/* smlald, smlsld */
		insn->clobbers = BIT(RN(word)) | BIT(RD(word));
	else if (op >= 0x10 && op <= 0x18)		/* multiplies, divides, usad8 */
		insn->clobbers = BIT(RN(word));
	else
		insn->clobbers = BIT(RD(word));
}

static u32 branch_target(u32 addr, u32 word)
{
	return addr + 8 + 4 * arm_signed(word, 24);
}

static void decode_unconditional(struct arm_insn *insn, u32 addr, u32 word)
{
	if (arm_bits(word, 27, 25) == 5)		/* blx */
		arm_insn__set_jump(insn, ARM_OP_CALL,
				   branch_target(addr, word) + (word & BIT(24) ? 3 : 1));
	else if ((word & 0x0f100000) == 0x04000000)
		arm_insn__decode_neon_access(insn, word);
	else if (arm_bits(word, 27, 25) != 1 &&		/* NEON */
		 arm_bits(word, 27, 24) != 14 &&	/* the VFP of ARMv8 */
		 (word & 0x0c10f000) != 0x0410f000)	/* preloads and barriers */
		insn->op = ARM_OP_INVALID;
}

static void decode_move_or_hint(struct arm_insn *insn, u32 word)
{
	if ((word & 0x0fffffff) == 0x0320f000)
		insn->op = ARM_OP_NOP;
	else if ((RD(word) == ARM_PC) != !!(word & BIT(21)))
		insn->op = ARM_OP_INVALID;
	else if (RD(word) != ARM_PC)			/* movw, movt */
		insn->clobbers = BIT(RD(word));
}

void arm_insn__decode_a32(struct arm_insn *insn, u32 addr, u32 word)
{
	/* Where a comparison would not set the flags, there are other instructions. */
	bool other = (word & 0x01900000) == 0x01000000;

	if (word >> 28 == 15) {
		decode_unconditional(insn, addr, word);
		return;
	}
	insn->cond = word >> 28;

	switch (arm_bits(word, 27, 25)) {
	case 0:
		if (!word)
			insn->op = ARM_OP_INVALID;
		else if (arm_bits(word, 7, 4) == 9)
			decode_multiply_or_exclusive(insn, word);
		else if ((word & 0x90) == 0x90)
			decode_extra_access(insn, addr, word);
		else if (other)
			decode_miscellaneous(insn, addr, word);
		else
			decode_data_processing(insn, addr, word);
		break;
	case 1:
		if (other)
			decode_move_or_hint(insn, word);
		else
			decode_data_processing(insn, addr, word);
		break;
	case 2:
	case 3:
		if ((word & BIT(25)) && (word & BIT(4)))
			decode_media(insn, word);
		else
			decode_access(insn, addr, word);
		break;
	case 4:
		arm_insn__set_multiple(insn, word & BIT(20), RN(word), arm_bits(word, 15, 0),
				       (struct arm_indexing){ word & BIT(24), word & BIT(23),
							      word & BIT(21) });
		if (word & BIT(22))
			insn->op = ARM_OP_INVALID;
		break;
	case 5:
		arm_insn__set_jump(insn, word & BIT(24) ? ARM_OP_CALL : ARM_OP_BRANCH,
				   branch_target(addr, word));
		break;
	default:
		if (arm_bits(word, 27, 24) == 15)
			insn->op = ARM_OP_SYSCALL;
		else
			arm_insn__decode_coprocessor(insn, addr, word);
		break;
	}
}
