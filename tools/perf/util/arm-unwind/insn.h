/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_ARM_UNWIND_INSN_H
#define __PERF_ARM_UNWIND_INSN_H

#include <stdbool.h>
#include <stddef.h>
#include <linux/types.h>

#include "rule.h"

#define ARM_COND_ALWAYS	14

/*
 * An instruction is decoded only as far as it can move the stack pointer, save
 * or restore a register, or change the flow of control. Any of these writes to
 * the pc in the same way as to another register.
 */
enum arm_op {
	ARM_OP_OTHER,		/* does nothing but change @clobbers */
	ARM_OP_INVALID,		/* no compiler emits this for user space */
	ARM_OP_NOP,
	ARM_OP_ADD,		/* @rd = @rn + @imm */
	ARM_OP_ADDRESS,		/* @rd = @target */
	ARM_OP_CONSTANT,	/* @rd = @imm */
	ARM_OP_COMPARE,		/* with @imm */
	ARM_OP_LOAD,		/* @regs from @rn + @imm, and then @rn += @writeback */
	ARM_OP_STORE,		/* the reverse */
	ARM_OP_BRANCH,		/* to @target */
	ARM_OP_CALL,		/* to @target, or through a register if that is 0 */
	ARM_OP_TABLE_BRANCH,	/* tbb or tbh, with entries of @imm bytes */
	ARM_OP_BRANCH_LIST,	/* into the row of branches at @target */
	ARM_OP_IT,		/* with the condition and the mask in @imm */
	ARM_OP_SYSCALL,
	ARM_OP_TRAP,		/* does not go on */
};

/* The address of an instruction has bit 0 set in Thumb code, here and in every caller. */
struct arm_insn {
	enum arm_op op;
	u8 size;
	u8 cond;
	u8 rd, rn;
	u16 clobbers;
	u8 nr_regs;
	u8 regs[ARM_NR_REGS];
	s32 imm;
	s32 writeback;
	u32 target;
	/* The data that it reads from among the code. */
	u32 literal;
	u32 literal_size;
};

void arm_insn__decode(struct arm_insn *insn, u32 addr, const u8 *code, size_t size);

/* For the decoders of the two instruction sets. */

void arm_insn__decode_a32(struct arm_insn *insn, u32 addr, u32 word);
void arm_insn__decode_t16(struct arm_insn *insn, u32 addr, u32 half);
void arm_insn__decode_t32(struct arm_insn *insn, u32 addr, u32 word);

static inline u32 arm_bits(u32 word, int high, int low)
{
	return word << (31 - high) >> (31 - high + low);
}

static inline s32 arm_signed(u32 value, int bits)
{
	return (s32)(value << (32 - bits)) >> (32 - bits);
}

/* What an address that is relative to the pc is added to. */
static inline u32 arm_pc_base(u32 addr)
{
	return (addr + (addr & 1 ? 4 : 8)) & ~3u;
}

/* The bits that say how a load or a store forms its address. */
struct arm_indexing {
	bool before;
	bool up;
	bool writeback;
};

void arm_insn__set_add(struct arm_insn *insn, u32 addr, int rd, int rn, s32 imm);
void arm_insn__set_jump(struct arm_insn *insn, enum arm_op op, u32 target);
void arm_insn__set_access(struct arm_insn *insn, u32 addr, bool load, int rn, u32 offset,
			  u32 size, struct arm_indexing how);
void arm_insn__set_multiple(struct arm_insn *insn, bool load, int rn, u32 mask,
			    struct arm_indexing how);
void arm_insn__decode_coprocessor(struct arm_insn *insn, u32 addr, u32 word);
void arm_insn__decode_neon_access(struct arm_insn *insn, u32 word);

static inline void arm_insn__add_reg(struct arm_insn *insn, int reg)
{
	insn->regs[insn->nr_regs++] = reg;
}

#endif /* __PERF_ARM_UNWIND_INSN_H */
