/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_ARM_UNWIND_EXIDX_H
#define __PERF_ARM_UNWIND_EXIDX_H

#include "rule.h"

struct arm_file;

/* Where a file's .ARM.exidx is, and how many entries it has. */
struct arm_exidx {
	u32 addr;
	u32 nr;
};

u32 arm_exidx__find(struct arm_file *file, const struct arm_exidx *table, u32 addr,
		    u32 *start, u32 *end);
bool arm_exidx__rule(struct arm_file *file, const struct arm_exidx *table, u32 addr,
		     struct arm_rule *rule);

#endif /* __PERF_ARM_UNWIND_EXIDX_H */
