/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_ARM_UNWIND_CFI_H
#define __PERF_ARM_UNWIND_CFI_H

#include "rule.h"

struct dso;

bool arm_cfi__rule(struct dso *dso, u32 addr, struct arm_rule *rule);

#endif /* __PERF_ARM_UNWIND_CFI_H */
