/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_ARM_UNWIND_CODE_H
#define __PERF_ARM_UNWIND_CODE_H

#include "insn.h"
#include "rule.h"
#include "util/hashmap.h"

enum arm_use {
	ARM_USE_UNKNOWN,
	ARM_USE_INSN,		/* an instruction starts here */
	ARM_USE_REST,		/* its second half */
	ARM_USE_DATA,
	ARM_USE_TRACING,	/* an instruction of the function that is being traced */
};

/* What is known of two bytes. */
struct arm_cell {
	u32 use:3;
	u32 thumb:1;
	u32 called:1;		/* a call leads here, in the instruction set that @thumb gives */
	u32 index:27;		/* of the rule, from 1; or of the step, while tracing */
};

/* A stretch of a file's code that has whole functions, and the rule at each instruction. */
struct arm_code {
	u32 start, size;
	/* The bounds of all the file's code. */
	u32 text_start, text_end;
	const u8 *bytes;
	struct arm_cell *cells;
	struct arm_rule **rules;
	u32 nr_rules;
	struct hashmap rule_index;
};

static inline bool arm_code__has(const struct arm_code *code, u32 addr)
{
	return addr - code->start < code->size;
}

static inline struct arm_cell *arm_code__cell(const struct arm_code *code, u32 addr)
{
	return &code->cells[(addr - code->start) / 2];
}

struct arm_code *arm_code__new(u32 start, u32 size);
void arm_code__delete(struct arm_code *code);

void arm_code__decode(const struct arm_code *code, u32 addr, struct arm_insn *insn);
u32 arm_code__add_rule(struct arm_code *code, const struct arm_rule *rule);
const struct arm_rule *arm_code__rule(const struct arm_code *code, u32 addr);
bool arm_code__is_thumb(const struct arm_code *code, u32 addr);

void arm_code__sweep(struct arm_code *code, u32 entry);

#endif /* __PERF_ARM_UNWIND_CODE_H */
