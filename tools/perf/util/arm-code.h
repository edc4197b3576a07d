/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_ARM_CODE_H
#define __PERF_ARM_CODE_H

#include <stdbool.h>
#include <linux/types.h>

struct arm_code;
struct nsinfo;

enum arm_content {
	ARM_CONTENT_UNKNOWN,
	ARM_CONTENT_A32,
	ARM_CONTENT_THUMB,
	ARM_CONTENT_DATA,
};

/* What is at some offset of a file. */
struct arm_place {
	enum arm_content content;
	/* It is not where an instruction begins. */
	bool inside;
	/* Only the function's symbol is known, which does not show any data in it. */
	bool presumed;
};

struct arm_code *arm_code__open(const char *path, struct nsinfo *nsi);
void arm_code__close(struct arm_code *code);

struct arm_place arm_code__at(struct arm_code *code, u64 offset);
enum arm_content arm_code__nop_at(const struct arm_code *code, u64 offset);

#endif /* __PERF_ARM_CODE_H */
