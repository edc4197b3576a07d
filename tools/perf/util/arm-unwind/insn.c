// SPDX-License-Identifier: GPL-2.0
/* What the A32 and the Thumb instruction sets have in common. */
#include "insn.h"

#include <linux/kernel.h>
#include <linux/unaligned.h>

/* @code has the @size bytes from @addr on. */
void arm_insn__decode(struct arm_insn *insn, u32 addr, const u8 *code, size_t size)
{
	u32 first = size >= 2 ? get_unaligned_le16(code) : 0;

	*insn = (struct arm_insn){
		.cond = ARM_COND_ALWAYS,
		.size = (addr & 1) && first < 0xe800 ? 2 : 4,
	};

	if (size < insn->size || (addr & 3) == 2)
		insn->op = ARM_OP_INVALID;
	else if (!(addr & 1))
		arm_insn__decode_a32(insn, addr, get_unaligned_le32(code));
	else if (insn->size == 2)
		arm_insn__decode_t16(insn, addr, first);
	else
		arm_insn__decode_t32(insn, addr, first << 16 | get_unaligned_le16(code + 2));
}

void arm_insn__set_add(struct arm_insn *insn, u32 addr, int rd, int rn, s32 imm)
{
	insn->op = rn == ARM_PC ? ARM_OP_ADDRESS : ARM_OP_ADD;
	insn->rd = rd;
	insn->rn = rn;
	insn->imm = imm;
	insn->target = arm_pc_base(addr) + imm;
}

void arm_insn__set_jump(struct arm_insn *insn, enum arm_op op, u32 target)
{
	insn->op = op;
	insn->target = target;
}

/* A transfer of @size bytes. The caller adds the registers that it moves whole. */
void arm_insn__set_access(struct arm_insn *insn, u32 addr, bool load, int rn, u32 offset,
			  u32 size, struct arm_indexing how)
{
	s32 step = how.up ? offset : -offset;

	insn->op = load ? ARM_OP_LOAD : ARM_OP_STORE;
	insn->rn = rn;
	insn->imm = how.before ? step : 0;
	insn->writeback = how.writeback ? step : 0;

	if (rn != ARM_PC)
		return;
	if (!load || how.writeback)
		insn->op = ARM_OP_INVALID;
	insn->literal = arm_pc_base(addr) + insn->imm;
	insn->literal_size = size;
}

void arm_insn__set_multiple(struct arm_insn *insn, bool load, int rn, u32 mask,
			    struct arm_indexing how)
{
	s32 size;

	arm_for_each_reg(reg, mask)
		arm_insn__add_reg(insn, reg);
	size = 4 * insn->nr_regs;

	insn->op = load ? ARM_OP_LOAD : ARM_OP_STORE;
	insn->rn = rn;
	insn->imm = (how.up ? 0 : -size) + (how.before == how.up ? 4 : 0);
	if (how.writeback)
		insn->writeback = how.up ? size : -size;
	if (!mask || rn == ARM_PC)
		insn->op = ARM_OP_INVALID;
}

/* Bits 27 and 26 are set. This has the VFP, and NEON's moves to and from core registers. */
void arm_insn__decode_coprocessor(struct arm_insn *insn, u32 addr, u32 word)
{
	int rn = arm_bits(word, 19, 16), rt = arm_bits(word, 15, 12);
	bool load = word & BIT(20);

	if (word & BIT(25)) {
		/* mrc and vmov; with 15 for the register, they set the flags. */
		if (load && (word & BIT(4)) && rt != ARM_PC)
			insn->clobbers = BIT(rt);
	} else if (arm_bits(word, 24, 21) == 0) {
		insn->op = ARM_OP_INVALID;
	} else if (arm_bits(word, 24, 21) == 2) {
		/* mrrc, and vmov of two registers */
		if (load)
			insn->clobbers = BIT(rt) | BIT(rn);
	} else {
		/* vldr, vstr, vpush, vpop and the like */
		arm_insn__set_access(insn, addr, load, rn, 4 * arm_bits(word, 7, 0),
				     word & BIT(8) ? 8 : 4,
				     (struct arm_indexing){ word & BIT(24), word & BIT(23),
							    word & BIT(21) });
	}
}

/* vld1 to vld4, and vst1 to vst4 */
void arm_insn__decode_neon_access(struct arm_insn *insn, u32 word)
{
	if (arm_bits(word, 3, 0) != ARM_PC)
		insn->clobbers = BIT(arm_bits(word, 19, 16));
}
