// SPDX-License-Identifier: GPL-2.0
/* What an instruction does to a stack frame, in terms of the registers on entry. */
#include "frame.h"

#include "insn.h"

static void set(struct arm_frame *frame, int reg, int base, u32 offset)
{
	frame->base[reg] = base;
	frame->offset[reg] = base == ARM_UNKNOWN ? 0 : offset;
}

void arm_frame__init(struct arm_frame *frame)
{
	*frame = (struct arm_frame){};
	for (int reg = 0; reg < ARM_NR_REGS; reg++)
		set(frame, reg, reg == ARM_SP || (BIT(reg) & ARM_UNWOUND) ? reg : ARM_UNKNOWN, 0);
}

void arm_frame__clobber(struct arm_frame *frame, u32 regs)
{
	arm_for_each_reg(reg, regs)
		set(frame, reg, ARM_UNKNOWN, 0);
}

/* Whose value on entry is in this stack slot? */
static int saved_in(const struct arm_frame *frame, s32 slot)
{
	arm_for_each_reg(reg, frame->saved) {
		if (frame->slot[reg] == slot)
			return reg;
	}
	return ARM_UNKNOWN;
}

static void store(struct arm_frame *frame, int reg, s32 slot, bool push)
{
	int old = saved_in(frame, slot), owner = frame->base[reg];

	if (old != ARM_UNKNOWN)
		frame->saved &= ~BIT(old);

	if (owner >= ARM_PC || frame->offset[reg] || slot >= 0 || (frame->saved & BIT(owner)))
		return;
	/* Only an APCS prologue saves sp. Anything else stores a pointer to an argument. */
	if (owner == ARM_SP && !push)
		return;

	frame->saved |= BIT(owner);
	frame->slot[owner] = slot;
}

static void transfer(struct arm_frame *frame, const struct arm_insn *insn)
{
	bool on_stack = frame->base[insn->rn] == ARM_SP, load = insn->op == ARM_OP_LOAD;
	u32 slot = frame->offset[insn->rn] + insn->imm;

	for (int i = 0; !load && on_stack && i < insn->nr_regs; i++)
		store(frame, insn->regs[i], slot + 4 * i, insn->writeback);

	set(frame, insn->rn, frame->base[insn->rn], frame->offset[insn->rn] + insn->writeback);

	for (int i = 0; load && i < insn->nr_regs; i++)
		set(frame, insn->regs[i],
		    on_stack ? saved_in(frame, slot + 4 * i) : ARM_UNKNOWN, 0);
}

/* If the instruction writes to the pc, @frame says afterwards what it wrote. */
void arm_frame__execute(struct arm_frame *frame, const struct arm_insn *insn)
{
	u32 sp = frame->offset[ARM_SP];

	if (insn->op == ARM_OP_ADD)
		set(frame, insn->rd, frame->base[insn->rn], frame->offset[insn->rn] + insn->imm);
	else if (insn->op == ARM_OP_ADDRESS)
		set(frame, insn->rd, ARM_PC, insn->target);
	else if (insn->op == ARM_OP_CONSTANT)
		set(frame, insn->rd, ARM_UNKNOWN, 0);
	else if (insn->op == ARM_OP_LOAD || insn->op == ARM_OP_STORE)
		transfer(frame, insn);
	else if (insn->op == ARM_OP_SYSCALL)
		set(frame, 0, ARM_UNKNOWN, 0);

	arm_frame__clobber(frame, insn->clobbers);

	/* What is below the stack pointer is gone. */
	if (frame->base[ARM_SP] != ARM_SP || frame->offset[ARM_SP] == sp)
		return;
	arm_for_each_reg(reg, frame->saved) {
		if (frame->slot[reg] < (s32)frame->offset[ARM_SP])
			frame->saved &= ~BIT(reg);
	}
}

/* The first of @candidates that holds @base's value on entry, or else -1. */
static int holder_of(const struct arm_frame *frame, int base, u32 candidates)
{
	arm_for_each_reg(reg, candidates) {
		if (arm_frame__holds(frame, reg, base, 0))
			return reg;
	}
	return -1;
}

static int find_register(const struct arm_frame *frame, int reg)
{
	if (arm_frame__holds(frame, reg, reg, 0))
		return reg;
	return holder_of(frame, reg, ARM_CALLEE_SAVED | ARM_SCRATCH);
}

/* A register that is at a known distance from the CFA, or else -1. */
static int find_cfa(const struct arm_frame *frame)
{
	static const u16 best_first[] = {
		BIT(ARM_SP), BIT(ARM_R7) | BIT(ARM_FP), ARM_CALLEE_SAVED, ARM_SCRATCH,
	};

	for (int i = 0; i < 4; i++) {
		arm_for_each_reg(reg, best_first[i]) {
			if (frame->base[reg] == ARM_SP)
				return reg;
		}
	}
	return -1;
}

bool arm_frame__can_return(const struct arm_frame *frame)
{
	return find_cfa(frame) >= 0 &&
	       ((frame->saved & BIT(ARM_LR)) || find_register(frame, ARM_LR) >= 0);
}

/* The stack and the preserved registers are as the caller left them. */
bool arm_frame__is_torn_down(const struct arm_frame *frame)
{
	arm_for_each_reg(reg, ARM_CALLEE_SAVED | BIT(ARM_SP)) {
		if (!arm_frame__holds(frame, reg, reg, 0))
			return false;
	}
	return true;
}

static bool agree(const struct arm_frame *a, const struct arm_frame *b, int reg)
{
	return arm_frame__holds(a, reg, b->base[reg], b->offset[reg]);
}

static bool same_frame_pointer(const struct arm_frame *a, const struct arm_frame *b)
{
	return (a->base[ARM_R7] == ARM_SP && agree(a, b, ARM_R7)) ||
	       (a->base[ARM_FP] == ARM_SP && agree(a, b, ARM_FP));
}

/*
 * Two paths meet: keep in @frame what holds on both. A compiler gives an
 * instruction one frame, whatever the path, so it is a conflict if they have
 * different ones. Only sp may differ, after alloca().
 */
enum arm_merge arm_frame__merge(struct arm_frame *frame, const struct arm_frame *other)
{
	bool could_return = arm_frame__can_return(frame) || arm_frame__can_return(other);
	enum arm_merge result = ARM_MERGE_SAME;

	if (!agree(frame, other, ARM_SP) && !same_frame_pointer(frame, other))
		return ARM_MERGE_CONFLICT;

	for (int reg = 0; reg < ARM_PC; reg++) {
		if (frame->base[reg] != ARM_UNKNOWN && !agree(frame, other, reg)) {
			set(frame, reg, ARM_UNKNOWN, 0);
			result = ARM_MERGE_CHANGED;
		}
	}
	arm_for_each_reg(reg, frame->saved) {
		if (!(other->saved & BIT(reg)) || other->slot[reg] != frame->slot[reg]) {
			frame->saved &= ~BIT(reg);
			result = ARM_MERGE_CHANGED;
		}
	}

	return could_return && !arm_frame__can_return(frame) ? ARM_MERGE_CONFLICT : result;
}

/* Would @rule find the caller of @frame? */
bool arm_frame__fits(const struct arm_frame *frame, const struct arm_rule *rule)
{
	if (rule->outermost)
		return !arm_frame__can_return(frame);
	if (!arm_frame__holds(frame, rule->cfa_reg, ARM_SP, -(u32)rule->cfa_offset))
		return false;
	if (rule->in_reg & BIT(ARM_LR))
		return arm_frame__holds(frame, rule->where[ARM_LR], ARM_LR, 0);
	return (frame->saved & BIT(ARM_LR)) && frame->slot[ARM_LR] == rule->where[ARM_LR];
}

/* Returns false, and leaves @rule empty, if the way back to the caller is lost. */
bool arm_frame__to_rule(const struct arm_frame *frame, struct arm_rule *rule)
{
	*rule = (struct arm_rule){};
	if (!arm_frame__can_return(frame))
		return false;

	rule->cfa_reg = find_cfa(frame);
	rule->cfa_offset = -frame->offset[rule->cfa_reg];

	arm_for_each_reg(reg, ARM_UNWOUND & frame->saved)
		arm_rule__set_on_stack(rule, reg, frame->slot[reg]);
	arm_for_each_reg(reg, ARM_UNWOUND & ~frame->saved) {
		int holder = find_register(frame, reg);

		if (holder >= 0)
			arm_rule__set_in_reg(rule, reg, holder);
	}
	return true;
}
