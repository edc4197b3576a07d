// SPDX-License-Identifier: GPL-2.0
/*
 * Rules from .ARM.exidx and .ARM.extab, as Arm's Exception Handling ABI defines
 * them. An entry describes a function's frame at its calls, and nowhere else.
 */
#include "exidx.h"

#include <limits.h>
#include <linux/kernel.h>
#include <linux/unaligned.h>

#include "file.h"
#include "insn.h"

#define ENTRY_SIZE	8
#define CANTUNWIND	1
#define COMPACT		0x80000000u
#define OP_FINISH	0xb0

/* The unwinding instructions of one entry. They are bytes, from the top of each word down. */
struct program {
	struct arm_file *file;
	u32 word;
	u32 next_addr;
	u32 bytes_left;
	u32 words_left;
	bool damaged;
};

/* The ABI's "virtual stack pointer" is the rule's CFA, and slots count from its register. */
struct unwinding {
	struct arm_rule *rule;
	u32 vsp;
};

static bool read_word(struct arm_file *file, u32 addr, u32 *word)
{
	u8 bytes[4];

	if (!arm_file__read(file, addr, bytes, sizeof(bytes)))
		return false;
	*word = get_unaligned_le32(bytes);
	return true;
}

static u32 prel31(u32 addr, u32 word)
{
	return addr + arm_signed(word, 31);
}

/*
 * Returns the address of the entry that covers @addr, or 0. Either way, @start
 * and @end are narrowed to the entries on each side.
 */
u32 arm_exidx__find(struct arm_file *file, const struct arm_exidx *table, u32 addr,
		    u32 *start, u32 *end)
{
	u32 low = 0, high = table->nr, found = 0;

	while (low < high) {
		u32 middle = low + (high - low) / 2, entry = table->addr + middle * ENTRY_SIZE;
		u32 function;

		if (!read_word(file, entry, &function))
			return 0;

		function = prel31(entry, function) & ~1u;
		if (function > addr) {
			high = middle;
			if (function < *end)
				*end = function;
		} else {
			low = middle + 1;
			found = entry;
			if (function > *start)
				*start = function;
		}
	}
	return found;
}

static bool program__open(struct program *program, struct arm_file *file, u32 entry)
{
	u32 addr = entry + 4, word;
	bool in_table;

	if (!read_word(file, addr, &word) || word == CANTUNWIND)
		return false;

	in_table = word & COMPACT;
	if (!in_table) {
		addr = prel31(addr, word);
		if (!read_word(file, addr, &word))
			return false;
	}

	*program = (struct program){ .file = file, .bytes_left = 3 };
	if (!(word & COMPACT)) {
		/*
		 * This is the address of a personality routine. Those of GCC
		 * and LLVM have a count of words next, and then instructions.
		 */
		addr += 4;
		if (!read_word(file, addr, &word))
			return false;
		program->words_left = word >> 24;
	} else if (!in_table && (word >> 24 == 0x81 || word >> 24 == 0x82)) {
		program->bytes_left = 2;
		program->words_left = arm_bits(word, 23, 16);
	} else if (word >> 24 != 0x80) {
		return false;
	}

	program->word = word;
	program->next_addr = addr + 4;
	return true;
}

static bool program__ended(const struct program *program)
{
	return program->damaged || (!program->bytes_left && !program->words_left);
}

static u8 program__next(struct program *program)
{
	if (!program->bytes_left) {
		if (!program->words_left ||
		    !read_word(program->file, program->next_addr, &program->word)) {
			program->damaged = true;
			return 0;
		}
		program->next_addr += 4;
		program->words_left--;
		program->bytes_left = 4;
	}
	return program->word >> (8 * --program->bytes_left);
}

static u32 program__uleb128(struct program *program)
{
	u32 value = 0;

	for (int shift = 0; shift < 32; shift += 7) {
		u8 byte = program__next(program);

		value |= (u32)(byte & 0x7f) << shift;
		if (!(byte & 0x80))
			return value;
	}
	program->damaged = true;
	return 0;
}

static bool pop(struct unwinding *state, u32 mask)
{
	arm_for_each_reg(reg, mask) {
		/* A pc that is popped is the return address, and comes after any lr. */
		if (BIT(reg) & (ARM_UNWOUND | BIT(ARM_PC)))
			arm_rule__set_on_stack(state->rule, reg == ARM_PC ? ARM_LR : reg,
					       state->vsp);
		state->vsp += 4;
	}
	/* A rule cannot load the CFA. Signal frames do that, and APCS frames. */
	return mask && !(mask & BIT(ARM_SP));
}

static bool set_vsp(struct unwinding *state, int reg)
{
	if (reg == ARM_SP || reg == ARM_PC || state->rule->on_stack)
		return false;
	state->rule->cfa_reg = reg;
	state->vsp = 0;
	return true;
}

/* The VFP's and iWMMXt's registers only take up room. */
static bool skip_coprocessor(struct unwinding *state, struct program *program, u8 op)
{
	u8 operand;

	switch (op) {
	case 0xb3:
		state->vsp += 8 * (program__next(program) & 15) + 12;
		return true;
	case 0xb8 ... 0xbf:
		state->vsp += 8 * (op & 7) + 12;
		return true;
	case 0xc0 ... 0xc5:
	case 0xd0 ... 0xd7:
		state->vsp += 8 * (op & 7) + 8;
		return true;
	case 0xc6:
	case 0xc8 ... 0xc9:
		state->vsp += 8 * (program__next(program) & 15) + 8;
		return true;
	case 0xc7:
		operand = program__next(program);
		state->vsp += 4 * __builtin_popcount(operand);
		return operand && operand < 16;
	default:
		return false;
	}
}

static bool interpret(struct unwinding *state, struct program *program, u8 op)
{
	u8 operand;

	switch (op) {
	case 0x00 ... 0x3f:
		state->vsp += 4 * op + 4;
		return true;
	case 0x40 ... 0x7f:
		state->vsp -= 4 * (op & 0x3f) + 4;
		return true;
	case 0x80 ... 0x8f:
		return pop(state, (op & 15) << 12 | program__next(program) << 4);
	case 0x90 ... 0x9f:
		return set_vsp(state, op & 15);
	case 0xa0 ... 0xaf:
		return pop(state, ((2 << (op & 7)) - 1) << 4 | (op & 8 ? BIT(ARM_LR) : 0));
	case 0xb1:
		operand = program__next(program);
		return operand < 16 && pop(state, operand);
	case 0xb2:
		state->vsp += 0x204 + 4 * program__uleb128(program);
		return true;
	default:
		return skip_coprocessor(state, program, op);
	}
}

bool arm_exidx__rule(struct arm_file *file, const struct arm_exidx *table, u32 addr,
		     struct arm_rule *rule)
{
	u32 start = 0, end = UINT_MAX, entry = arm_exidx__find(file, table, addr, &start, &end);
	struct unwinding state = { .rule = rule };
	struct program program;

	if (!entry || !program__open(&program, file, entry))
		return false;

	arm_rule__init(rule);
	while (!program__ended(&program)) {
		u8 op = program__next(&program);

		if (op == OP_FINISH)
			break;
		if (!interpret(&state, &program, op))
			return false;
	}

	rule->cfa_offset = state.vsp;
	arm_for_each_reg(reg, rule->on_stack)
		rule->where[reg] -= state.vsp;
	return !program.damaged;
}
