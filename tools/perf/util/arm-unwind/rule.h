/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_ARM_UNWIND_RULE_H
#define __PERF_ARM_UNWIND_RULE_H

#include <stdbool.h>
#include <linux/bits.h>
#include <linux/types.h>

enum {
	ARM_R7	= 7,
	ARM_FP	= 11,
	ARM_IP	= 12,
	ARM_SP	= 13,
	ARM_LR	= 14,
	ARM_PC	= 15,
	ARM_NR_REGS,
};

/* What a function must preserve, and what it need not: see the AAPCS. */
#define ARM_CALLEE_SAVED	0x0ff0u
#define ARM_SCRATCH		0x500fu

/* What a rule has to find: the preserved registers, and the return address. */
#define ARM_UNWOUND		(ARM_CALLEE_SAVED | 1u << ARM_LR)

#define arm_for_each_reg(reg, mask)					\
	for (unsigned int __left = (mask), reg;				\
	     __left && (reg = __builtin_ctz(__left), true);		\
	     __left &= __left - 1)

/**
 * struct arm_rule - How to get from one instruction to its function's caller.
 * @cfa_reg: With @cfa_offset, gives the CFA, which is the caller's sp.
 * @cfa_offset: See @cfa_reg.
 * @outermost: The function starts a thread, so it has no caller.
 * @on_stack: The registers whose value on entry is at the CFA plus @where.
 * @in_reg: Those whose value on entry is in the register that @where names.
 * @where: See @on_stack and @in_reg.
 *
 * A register that is in neither mask is lost. The value of lr on entry is the
 * return address. A rule has no padding, so two can be compared as bytes.
 */
struct arm_rule {
	u16 cfa_reg;
	u16 outermost;
	s32 cfa_offset;
	u16 on_stack;
	u16 in_reg;
	s32 where[ARM_PC];
};

static inline void arm_rule__set_on_stack(struct arm_rule *rule, int reg, s32 offset)
{
	rule->on_stack |= BIT(reg);
	rule->in_reg &= ~BIT(reg);
	rule->where[reg] = offset;
}

static inline void arm_rule__set_in_reg(struct arm_rule *rule, int reg, int holder)
{
	rule->in_reg |= BIT(reg);
	rule->where[reg] = holder;
}

/* The rule at a function's first instruction. */
static inline void arm_rule__init(struct arm_rule *rule)
{
	*rule = (struct arm_rule){ .cfa_reg = ARM_SP };
	arm_for_each_reg(reg, ARM_UNWOUND)
		arm_rule__set_in_reg(rule, reg, reg);
}

#endif /* __PERF_ARM_UNWIND_RULE_H */
