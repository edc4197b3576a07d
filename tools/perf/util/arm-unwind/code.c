// SPDX-License-Identifier: GPL-2.0
/* A map of a stretch of code, which sweep.c fills in. */
#include "code.h"

#include <stdlib.h>
#include <string.h>
#include <linux/compiler.h>
#include <linux/string.h>
#include <linux/zalloc.h>

static size_t rule_hash(long key, void *ctx __maybe_unused)
{
	const struct arm_rule *rule = (void *)key;

	return ((size_t)rule->cfa_offset << 16 ^ rule->on_stack) * 31 + rule->where[ARM_LR];
}

static bool rule_equal(long a, long b, void *ctx __maybe_unused)
{
	return !memcmp((void *)a, (void *)b, sizeof(struct arm_rule));
}

/* @start and @size are even. */
struct arm_code *arm_code__new(u32 start, u32 size)
{
	struct arm_code *code = zalloc(sizeof(*code));

	if (!code)
		return NULL;

	code->start = start;
	code->size = size;
	hashmap__init(&code->rule_index, rule_hash, rule_equal, NULL);
	code->cells = calloc(size / 2, sizeof(*code->cells));
	if (!code->cells)
		zfree(&code);
	return code;
}

void arm_code__delete(struct arm_code *code)
{
	if (!code)
		return;

	for (u32 i = 0; i < code->nr_rules; i++)
		free(code->rules[i]);
	hashmap__clear(&code->rule_index);
	free(code->rules);
	free(code->cells);
	free(code);
}

void arm_code__decode(const struct arm_code *code, u32 addr, struct arm_insn *insn)
{
	u32 offset = arm_code__has(code, addr) ? (addr & ~1u) - code->start : code->size;

	arm_insn__decode(insn, addr, code->bytes + offset, code->size - offset);
}

/* Returns the index for a cell, which is 0 if there is no memory. */
u32 arm_code__add_rule(struct arm_code *code, const struct arm_rule *rule)
{
	struct arm_rule **rules, *copy;
	long index;

	if (hashmap__find(&code->rule_index, rule, &index))
		return index;

	rules = reallocarray(code->rules, code->nr_rules + 1, sizeof(*rules));
	if (!rules)
		return 0;
	code->rules = rules;

	copy = memdup(rule, sizeof(*rule));
	if (!copy || hashmap__add(&code->rule_index, copy, code->nr_rules + 1)) {
		free(copy);
		return 0;
	}
	rules[code->nr_rules] = copy;
	return ++code->nr_rules;
}

/* The instruction that has the byte at @addr. */
static const struct arm_cell *find_insn(const struct arm_code *code, u32 addr)
{
	const struct arm_cell *cell;

	if (!arm_code__has(code, addr))
		return NULL;

	cell = arm_code__cell(code, addr);
	if (cell->use == ARM_USE_REST)
		cell--;
	return cell->use == ARM_USE_INSN ? cell : NULL;
}

const struct arm_rule *arm_code__rule(const struct arm_code *code, u32 addr)
{
	const struct arm_cell *cell = find_insn(code, addr);

	return cell && cell->index ? code->rules[cell->index - 1] : NULL;
}

bool arm_code__is_thumb(const struct arm_code *code, u32 addr)
{
	const struct arm_cell *cell = find_insn(code, addr);

	return cell && cell->thumb;
}
