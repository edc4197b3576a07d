/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_ARM_UNWIND_FRAME_H
#define __PERF_ARM_UNWIND_FRAME_H

#include "rule.h"

struct arm_insn;

#define ARM_UNKNOWN	0xff

/**
 * struct arm_frame - What is known of a function's registers and stack at one instruction.
 * @base: A register holds the value that register @base had on entry, plus @offset.
 *	  With ARM_PC it holds the address @offset, and with ARM_UNKNOWN anything.
 * @offset: See @base.
 * @saved: The registers whose value on entry is on the stack.
 * @slot: Where that is, from the sp on entry.
 */
struct arm_frame {
	u8 base[ARM_NR_REGS];
	u32 offset[ARM_NR_REGS];
	u16 saved;
	s32 slot[ARM_NR_REGS];
};

enum arm_merge {
	ARM_MERGE_SAME,
	ARM_MERGE_CHANGED,
	ARM_MERGE_CONFLICT,
};

static inline bool arm_frame__holds(const struct arm_frame *frame, int reg, int base, u32 offset)
{
	return frame->base[reg] == base && frame->offset[reg] == offset;
}

void arm_frame__init(struct arm_frame *frame);
void arm_frame__clobber(struct arm_frame *frame, u32 regs);
void arm_frame__execute(struct arm_frame *frame, const struct arm_insn *insn);
enum arm_merge arm_frame__merge(struct arm_frame *frame, const struct arm_frame *other);

bool arm_frame__is_torn_down(const struct arm_frame *frame);
bool arm_frame__can_return(const struct arm_frame *frame);
bool arm_frame__fits(const struct arm_frame *frame, const struct arm_rule *rule);
bool arm_frame__to_rule(const struct arm_frame *frame, struct arm_rule *rule);

#endif /* __PERF_ARM_UNWIND_FRAME_H */
