// SPDX-License-Identifier: GPL-2.0
/*
 * Find the functions in code that has no symbols.
 *
 * The sweep goes from the lowest address up. At a byte that no function has
 * claimed as code or as data, it makes guesses: that a function starts there, or
 * that the one before goes on, in either instruction set. It keeps the first
 * guess that a trace bears out. Code for which none does gets no rule.
 */
#include <linux/kernel.h>
#include <linux/unaligned.h>

#include "code.h"
#include "trace.h"

/* Steps of tracing for each byte. Compiled code takes less than one. */
#define ALLOWANCE	16

/* A linker puts this in front of A32 code that Thumb code branches to. */
#define THUMB_BX_PC	0x4778
#define LLD_FILLER	0xd4d4

struct sweep {
	struct arm_code *code;
	struct arm_trace *trace;
	struct arm_frame entry;
	/* The dynamic loader's resolver is entered with lr pushed. */
	struct arm_frame resolver;
	/* Of the function before: */
	struct arm_frame body;
	bool has_body;
	bool dispatches;
	bool thumb;
	/* There is nothing but padding between that and this address. */
	bool adjacent;
};

/*
 * Nearly all A32 instructions are unconditional, and few pairs of Thumb halfwords
 * look so. It takes more to show a change to A32 than that A32 goes on.
 */
static bool is_plausible(const struct sweep *sweep, u32 addr, const struct arm_findings *found)
{
	if (addr & 1)
		return true;
	if (!sweep->thumb)
		return 4 * found->nr_unconditional > found->nr_insns;
	if (found->returns || found->joins || (found->saves_lr && found->calls))
		return 2 * found->nr_unconditional > found->nr_insns;
	return found->nr_insns > 1 && found->nr_unconditional == found->nr_insns;
}

/* The VFP's instructions have the same top bits in both sets, so they show nothing. */
static bool looks_like_a32(const struct arm_code *code, u32 addr)
{
	if ((addr & 3) || !arm_code__has(code, addr + 15))
		return false;

	for (u32 i = 3; i < 16; i += 4) {
		u8 top = code->bytes[addr - code->start + i];

		if (top < 0xe0 || top > 0xeb)
			return false;
	}
	return true;
}

static bool is_borne_out(const struct sweep *sweep, u32 addr, const struct arm_frame *frame,
			 const struct arm_findings *found)
{
	const struct arm_cell *cell = arm_code__cell(sweep->code, addr);

	if (frame == &sweep->entry && cell->called)
		return true;
	if (!is_plausible(sweep, addr, found))
		return false;
	if (found->returns || found->joins)
		return true;

	/* It never returns, or ends in a jump that says nothing of the frame. */
	if (frame == &sweep->entry)
		return (found->saves_lr && (found->calls || found->dispatches)) ||
		       (sweep->adjacent && !sweep->dispatches && found->leaves);
	return frame == &sweep->body && sweep->dispatches && found->dispatches;
}

static bool guess(struct sweep *sweep, u32 addr, const struct arm_frame *frame)
{
	const struct arm_findings *found = arm_trace__run(sweep->trace, addr, frame, false);

	if (!found)
		return false;
	if (!is_borne_out(sweep, addr, frame, found)) {
		arm_trace__discard(sweep->trace);
		return false;
	}

	if (frame == &sweep->body) {
		sweep->dispatches |= found->dispatches;
	} else if (found->calls || found->dispatches) {
		sweep->body = found->body;
		sweep->has_body = true;
		sweep->dispatches = found->dispatches;
	}
	sweep->thumb = addr & 1;
	arm_trace__keep(sweep->trace);
	return true;
}

/* A jump through a register, or an exception, can lead to more of the function before. */
static bool guess_frame(struct sweep *sweep, u32 addr)
{
	if (guess(sweep, addr, &sweep->entry))
		return true;
	if (!sweep->adjacent)
		return false;
	return (sweep->has_body && sweep->thumb == (addr & 1) &&
		guess(sweep, addr, &sweep->body)) || guess(sweep, addr, &sweep->resolver);
}

/* Returns how many bytes of padding are at @addr. */
static u32 padding_at(const struct sweep *sweep, u32 addr)
{
	struct arm_insn insn;

	for (u32 thumb = 0; thumb < 2; thumb++) {
		arm_code__decode(sweep->code, addr | thumb, &insn);
		if (insn.op == ARM_OP_NOP)
			return insn.size;
	}
	return 0;
}

/* Returns how many bytes to move on by. */
static u32 visit(struct sweep *sweep, u32 addr)
{
	const struct arm_cell *cell = arm_code__cell(sweep->code, addr);
	u16 half = get_unaligned_le16(sweep->code->bytes + (addr - sweep->code->start));
	u32 padding;

	if (cell->use != ARM_USE_UNKNOWN ||
	    (cell->called && guess(sweep, addr | cell->thumb, &sweep->entry))) {
		sweep->adjacent = true;
		return 2;
	}

	padding = padding_at(sweep, addr);
	if (padding)
		return padding;

	if (half == THUMB_BX_PC)
		sweep->adjacent = guess_frame(sweep, addr | 1);
	else if (!(addr & 3) && guess_frame(sweep, addr))
		sweep->adjacent = true;
	else if (half && half != LLD_FILLER)
		sweep->adjacent = !looks_like_a32(sweep->code, addr) &&
				  guess_frame(sweep, addr | 1);
	return 2;
}

static void init_frames(struct sweep *sweep)
{
	struct arm_insn push = {};

	arm_frame__init(&sweep->entry);

	sweep->resolver = sweep->entry;
	arm_insn__set_multiple(&push, false, ARM_SP, BIT(ARM_LR),
			       (struct arm_indexing){ .before = true, .writeback = true });
	arm_frame__execute(&sweep->resolver, &push);
	arm_frame__clobber(&sweep->resolver, BIT(ARM_LR));
}

/* Fill in @code from its bytes. @entry is the file's entry point, or 0. */
void arm_code__sweep(struct arm_code *code, u32 entry)
{
	struct sweep sweep = {
		.code = code,
		.trace = arm_trace__new(code),
		.thumb = true,
		.adjacent = true,
	};

	if (!sweep.trace)
		return;

	init_frames(&sweep);
	arm_trace__allow(sweep.trace, ALLOWANCE * (long)code->size);

	if (entry && arm_code__has(code, entry) &&
	    arm_trace__run(sweep.trace, entry, &sweep.entry, true))
		arm_trace__keep(sweep.trace);

	for (u32 offset = 0; offset < code->size;) {
		arm_trace__allow(sweep.trace, 2 * ALLOWANCE);
		offset += visit(&sweep, code->start + offset);
	}

	/* A function that was passed over may have been called from a later one. */
	for (u32 offset = 0; offset < code->size; offset += 2) {
		const struct arm_cell *cell = &code->cells[offset / 2];

		if (cell->use == ARM_USE_UNKNOWN && cell->called)
			guess(&sweep, (code->start + offset) | cell->thumb, &sweep.entry);
	}

	arm_trace__delete(sweep.trace);
}
