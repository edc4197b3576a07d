// SPDX-License-Identifier: GPL-2.0
/*
 * Replaces a program's calls of helpers with other code, between libbpf's
 * relocation of the program and its loading.
 *
 * The code goes inline, since not every JIT has BPF-to-BPF calls. It keeps what
 * it needs in slots below those that the function uses. Only the verifier knows
 * where those end: a buffer that is filled backwards shows just its last byte in
 * the code. So the slots go as far down as the kernel's limits allow.
 */
#include "splice.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <bpf/libbpf.h>

#include "../bpf-utils.h"
#include "../debug.h"
#include "code.h"

#if LIBBPF_CURRENT_VERSION_GEQ(1, 6)

/* The kernel's limit on nested calls, and the most that it rounds a frame up to. */
#define MAX_CALL_FRAMES	16
#define FRAME_ALIGNMENT	32
/* The callers of a function that makes a tail call must have less stack than this. */
#define TAIL_CALL_STACK	256

/* A program and the functions that libbpf has appended to it. */
struct listing {
	const struct bpf_insn	*insns;
	u32			nr;
	/* Set at the first instruction of each function. */
	struct function {
		u32	end;
		/* Bytes of stack: those that it is seen to use, and those that it is given. */
		int	stack, frame;
		/* With its callees: the most stack, and the most above one with a tail call. */
		int	deepest, above_tail_call;
		bool	has_tail_call;
	} *functions;
	/* The most stack that a chain of calls may be given. */
	int			limit;
};

static bool calls_helper(const struct bpf_insn *insn)
{
	return insn->code == (BPF_JMP | BPF_CALL) && !insn->src_reg;
}

/* A call of a function, or its address for a helper to call back. */
static bool names_function(const struct bpf_insn *insn)
{
	return (insn->code == (BPF_JMP | BPF_CALL) && insn->src_reg == BPF_PSEUDO_CALL) ||
	       (insn->code == (BPF_LD | BPF_IMM | BPF_DW) && insn->src_reg == BPF_PSEUDO_FUNC);
}

static bool has_target_in_imm(const struct bpf_insn *insn)
{
	return names_function(insn) || insn->code == (BPF_JMP32 | BPF_JA);
}

static bool has_target(const struct bpf_insn *insn)
{
	u8 class = BPF_CLASS(insn->code), op = BPF_OP(insn->code);

	return names_function(insn) ||
	       ((class == BPF_JMP || class == BPF_JMP32) && op != BPF_CALL && op != BPF_EXIT);
}

static s64 target_of(const struct listing *listing, u32 i)
{
	const struct bpf_insn *insn = &listing->insns[i];

	return (s64)i + 1 + (has_target_in_imm(insn) ? insn->imm : insn->off);
}

/* How far below the frame pointer instruction @i reaches, or points. */
static int stack_reached(const struct listing *listing, u32 i)
{
	const struct bpf_insn *insn = &listing->insns[i], *next = insn + 1;
	u8 class = BPF_CLASS(insn->code);

	if (class == BPF_LDX ? insn->src_reg == BPF_REG_FP :
	    (class == BPF_ST || class == BPF_STX) && insn->dst_reg == BPF_REG_FP)
		return -insn->off;
	if (insn->src_reg != BPF_REG_FP)
		return 0;

	/* This is how compilers take a variable's address. Anything else may go anywhere. */
	if (insn->code == (BPF_ALU64 | BPF_MOV | BPF_X) && i + 1 < listing->nr &&
	    next->code == (BPF_ALU64 | BPF_ADD | BPF_K) && next->dst_reg == insn->dst_reg &&
	    next->imm >= -MAX_BPF_STACK)
		return -next->imm;
	return MAX_BPF_STACK;
}

static int listing__init(struct listing *listing, struct bpf_splice *splice,
			 struct bpf_program *prog)
{
	struct function *function;
	int added = 0;

	listing->limit = MAX_BPF_STACK;
	listing->insns = bpf_program__insns(prog);
	listing->nr = bpf_program__insn_cnt(prog);
	listing->functions = calloc(listing->nr + 1, sizeof(*listing->functions));
	if (!listing->functions)
		return -ENOMEM;

	for (u32 i = 0; i < listing->nr; i++) {
		s64 target = target_of(listing, i);

		if (!has_target(&listing->insns[i]))
			continue;
		if (target < 0 || target >= listing->nr) {
			free(listing->functions);
			return -ENOEXEC;
		}
		if (names_function(&listing->insns[i]))
			listing->functions[target].end = target + 1;
	}

	function = listing->functions;
	for (u32 i = 0; i < listing->nr; i++) {
		const struct bpf_insn *insn = &listing->insns[i];
		int reached = stack_reached(listing, i);

		if (listing->functions[i].end) {
			function = &listing->functions[i];
			added = 0;
		}
		function->end = i + 1;
		if (reached > function->stack)
			function->stack = roundup(reached, 8);
		if (calls_helper(insn) && splice->replaces(splice, insn->imm))
			added = splice->stack;
		function->frame = roundup((function->stack + added) ?: 1, FRAME_ALIGNMENT);

		function->has_tail_call |= calls_helper(insn) && insn->imm == BPF_FUNC_tail_call;
		/* The kernel keeps the counter of a may_goto below the frame. */
		if (insn->code == (BPF_JMP | BPF_JCOND))
			listing->limit = MAX_BPF_STACK - FRAME_ALIGNMENT;
	}
	return 0;
}

static const struct function *measure_function(struct listing *listing, u32 start, int level)
{
	struct function *function = &listing->functions[start];
	int below = 0;

	if (function->deepest || level > MAX_CALL_FRAMES)
		return function;

	/* Recursion ends here, and is for the verifier to refuse. */
	function->deepest = FRAME_ALIGNMENT;
	for (u32 i = start; i < function->end; i++) {
		const struct function *callee;

		if (!names_function(&listing->insns[i]))
			continue;

		callee = measure_function(listing, target_of(listing, i), level + 1);
		below = max(below, callee->deepest);
		if (callee->has_tail_call || callee->above_tail_call)
			function->above_tail_call = max(function->above_tail_call,
							function->frame + callee->above_tail_call);
	}
	function->deepest = function->frame + below;
	return function;
}

/* Add up the frames as they are now. Returns the program's own function. */
static const struct function *listing__measure(struct listing *listing)
{
	for (u32 i = 0; i < listing->nr; i = listing->functions[i].end) {
		listing->functions[i].deepest = 0;
		listing->functions[i].above_tail_call = 0;
	}
	return measure_function(listing, 0, 0);
}

/*
 * Share out the stack that is left, in turns. A function that gets no slots has its
 * turn too, since the verifier counts all that it really uses.
 */
static void listing__grow_frames(struct listing *listing)
{
	int tail_call_limit = max(listing__measure(listing)->above_tail_call, TAIL_CALL_STACK - 1);

	for (int turn = 0; turn < MAX_BPF_STACK / FRAME_ALIGNMENT; turn++) {
		for (u32 i = 0; i < listing->nr; i = listing->functions[i].end) {
			struct function *function = &listing->functions[i];
			const struct function *all;

			if (!function->stack)
				continue;

			function->frame += FRAME_ALIGNMENT;
			all = listing__measure(listing);
			if (all->deepest > listing->limit || all->above_tail_call > tail_call_limit)
				function->frame -= FRAME_ALIGNMENT;
		}
	}
}

int bpf_splice__prepare(struct bpf_object *object)
{
	return bpf_object__prepare(object);
}

bool bpf_splice__fits(struct bpf_splice *splice, struct bpf_program *prog)
{
	struct listing listing;
	bool fits;

	/* bpf_splice__apply() will give the error. */
	if (listing__init(&listing, splice, prog))
		return true;

	fits = listing__measure(&listing)->deepest <= MAX_BPF_STACK;
	free(listing.functions);
	return fits;
}

/* @moved has the new index of each instruction. */
static int retarget(const struct listing *listing, struct bpf_code *code, const u32 *moved)
{
	for (u32 i = 0; i < listing->nr; i++) {
		struct bpf_insn *insn = &code->insns[moved[i]];
		int distance;

		if (!has_target(&listing->insns[i]))
			continue;
		/* Its targets are in a map, which libbpf has already filled. */
		if (insn->code == (BPF_JMP | BPF_JA | BPF_X))
			return -EOPNOTSUPP;

		distance = moved[target_of(listing, i)] - moved[i] - 1;
		if (has_target_in_imm(insn))
			insn->imm = distance;
		else if (distance >= SHRT_MIN && distance <= SHRT_MAX)
			insn->off = distance;
		else
			return -ERANGE;
	}
	return 0;
}

/* What describes the first instruction must stay with whatever comes first. */
static void move_debug_info(struct bpf_program *prog, const u32 *moved, u32 nr)
{
	struct bpf_func_info *functions = bpf_program__func_info(prog);
	struct bpf_line_info *lines = bpf_program__line_info(prog);

	for (u32 i = 0; functions && i < bpf_program__func_info_cnt(prog); i++) {
		if (functions[i].insn_off && functions[i].insn_off < nr)
			functions[i].insn_off = moved[functions[i].insn_off];
	}
	for (u32 i = 0; lines && i < bpf_program__line_info_cnt(prog); i++) {
		if (lines[i].insn_off && lines[i].insn_off < nr)
			lines[i].insn_off = moved[lines[i].insn_off];
	}
}

int bpf_splice__apply(struct bpf_splice *splice, struct bpf_program *prog)
{
	struct bpf_code code = {};
	struct listing listing;
	int err, slots = 0;
	u32 *moved;

	err = listing__init(&listing, splice, prog);
	if (err)
		return err;

	moved = calloc(listing.nr, sizeof(*moved));
	if (!moved) {
		free(listing.functions);
		return -ENOMEM;
	}

	listing__grow_frames(&listing);
	if (splice->emit_entry)
		splice->emit_entry(splice, &code);

	for (u32 i = 0; i < listing.nr; i++) {
		const struct bpf_insn *insn = &listing.insns[i];

		if (listing.functions[i].end)
			slots = -listing.functions[i].frame;

		moved[i] = code.nr;
		if (calls_helper(insn) && splice->replaces(splice, insn->imm))
			splice->emit_call(splice, &code, insn->imm, slots);
		else
			bpf_code__add(&code, insn, 1);
	}

	err = code.err ?: retarget(&listing, &code, moved) ?:
	      bpf_program__set_insns(prog, code.insns, code.nr);
	if (!err)
		move_debug_info(prog, moved, listing.nr);

	bpf_code__exit(&code);
	free(listing.functions);
	free(moved);
	return err;
}

#else

int bpf_splice__prepare(struct bpf_object *object __maybe_unused)
{
	pr_err("This perf was built with a libbpf that is older than 1.6.\n");
	return -EOPNOTSUPP;
}

bool bpf_splice__fits(struct bpf_splice *splice __maybe_unused,
		      struct bpf_program *prog __maybe_unused)
{
	return false;
}

int bpf_splice__apply(struct bpf_splice *splice __maybe_unused,
		      struct bpf_program *prog __maybe_unused)
{
	return -EOPNOTSUPP;
}

#endif
