// SPDX-License-Identifier: GPL-2.0
/*
 * Follow every path through one function, and work out its frame at each
 * instruction.
 *
 * Compiled code obeys rules that other bytes soon break. An instruction has one
 * frame however it is reached, no path runs into data, and a return leaves the
 * stack as it was found. A trace that breaks one of these fails.
 *
 * Nothing says which calls return. Each is taken to, but what follows it is
 * traced last. If a path fails, the last call on it is taken not to return after
 * all, and the trace starts again.
 */
#include "trace.h"

#include <stdlib.h>
#include <linux/kernel.h>
#include <linux/unaligned.h>
#include <linux/zalloc.h>

#include "code.h"

#define MAX_STEPS		131072
#define MAX_DEAD_ENDS		64
/* How far after its jump a switch statement's table can start. */
#define MAX_TABLE_DISTANCE	16

/* The state before one instruction. */
struct step {
	struct arm_frame frame;
	u32 addr;
	u32 after_call;		/* where the last call on the path returns to */
	u32 table;		/* the last address that the path formed from the pc */
	u32 nr_cases;		/* one more than what it last compared with */
	u8 it_state;
	bool had_frame;
	bool queued;
	bool passed_over;	/* only follow_condition() has been here */
	bool ambiguous;		/* the frame depends on the flags, which a sample lacks */
};

struct list {
	void *items;
	u32 nr, room;
};

struct arm_trace {
	struct arm_code *code;
	struct arm_findings found;
	long allowance;
	bool is_entry_point;
	struct list steps;	/* struct step */
	struct list queue;	/* u32: indices of steps */
	struct list returns;	/* struct step: after calls, and not yet taken */
	struct list claimed;	/* u32: the addresses whose cells were changed */
	struct list callees;	/* u32 */
	u32 dead_ends[MAX_DEAD_ENDS];
	u32 nr_dead_ends;
	u32 suspect;		/* the return point that a failure is put down to */
};

enum outcome { GOES_ON, STOPS, FAILS };

static void *list__grow(struct list *list, size_t size)
{
	if (list->nr == list->room) {
		u32 room = 2 * list->room + 64;
		void *items = reallocarray(list->items, room, size);

		if (!items)
			return NULL;
		list->items = items;
		list->room = room;
	}
	return list->items + size * list->nr++;
}

static bool list__add_word(struct list *list, u32 value)
{
	u32 *item = list__grow(list, sizeof(*item));

	if (item)
		*item = value;
	return item;
}

static bool list__add_step(struct list *list, const struct step *step)
{
	struct step *item = list->nr < MAX_STEPS ? list__grow(list, sizeof(*item)) : NULL;

	if (item)
		*item = *step;
	return item;
}

static u32 list__word(const struct list *list, u32 index)
{
	return ((u32 *)list->items)[index];
}

static struct step *list__step(const struct list *list, u32 index)
{
	return (struct step *)list->items + index;
}

static bool claim(struct arm_trace *trace, u32 addr, enum arm_use use)
{
	struct arm_cell *cell = arm_code__cell(trace->code, addr);

	if (cell->use != ARM_USE_UNKNOWN)
		return cell->use == use;
	if (!list__add_word(&trace->claimed, addr))
		return false;
	cell->use = use;
	return true;
}

static bool claim_data(struct arm_trace *trace, u32 addr, u32 size)
{
	for (u32 i = 0; i < size && arm_code__has(trace->code, addr + i); i += 2) {
		struct arm_cell *cell = arm_code__cell(trace->code, addr + i);

		if (cell->use == ARM_USE_TRACING)
			trace->suspect = list__step(&trace->steps, cell->index)->after_call;
		if (!claim(trace, addr + i, ARM_USE_DATA) && cell->use != ARM_USE_INSN &&
		    cell->use != ARM_USE_REST)
			return false;
	}
	return true;
}

static bool enqueue(struct arm_trace *trace, u32 index)
{
	struct step *step = list__step(&trace->steps, index);

	if (step->queued || step->passed_over)
		return true;
	step->queued = true;
	return list__add_word(&trace->queue, index);
}

static bool add_step(struct arm_trace *trace, struct arm_cell *cell, const struct step *step)
{
	if (!claim(trace, step->addr, ARM_USE_TRACING) || !list__add_step(&trace->steps, step))
		return false;
	cell->index = trace->steps.nr - 1;
	return enqueue(trace, cell->index);
}

static bool merge_step(struct arm_trace *trace, u32 index, const struct step *step)
{
	struct step *old = list__step(&trace->steps, index);
	struct arm_frame merged = old->frame;
	enum arm_merge result;

	if (old->addr != step->addr)
		return false;
	old->ambiguous |= step->ambiguous;
	if (old->ambiguous)
		return true;

	result = arm_frame__merge(&merged, &step->frame);
	if (result == ARM_MERGE_CONFLICT) {
		if (old->after_call == old->addr || !step->after_call)
			trace->suspect = old->after_call;
		return false;
	}

	old->frame = merged;
	if (old->passed_over && !step->passed_over)
		old->passed_over = false;
	else if (result == ARM_MERGE_SAME)
		return true;
	return enqueue(trace, index);
}

/* A path has come to @step->addr. */
static bool reach(struct arm_trace *trace, const struct step *step)
{
	const struct arm_rule *rule;
	struct arm_cell *cell;

	/* Assembly code can have several unwind entries for one function. */
	if (!arm_code__has(trace->code, step->addr))
		return true;

	cell = arm_code__cell(trace->code, step->addr);
	if (cell->use == ARM_USE_UNKNOWN)
		return add_step(trace, cell, step);
	if (cell->use == ARM_USE_TRACING)
		return merge_step(trace, cell->index, step);
	if (cell->use != ARM_USE_INSN || cell->thumb != (step->addr & 1))
		return false;

	rule = arm_code__rule(trace->code, step->addr);
	if (!rule || step->ambiguous)
		return true;
	if (!arm_frame__fits(&step->frame, rule))
		return false;
	trace->found.joins = true;
	return true;
}

static bool reach_target(struct arm_trace *trace, const struct step *from, u32 target)
{
	struct step step = *from;

	step.addr = target;
	step.it_state = 0;
	return reach(trace, &step);
}

static void advance(struct step *step, const struct arm_insn *insn)
{
	u8 it = step->it_state;

	step->addr += insn->size;
	if (insn->op == ARM_OP_IT)
		step->it_state = insn->imm;
	else
		step->it_state = it & 7 ? (it & 0xe0) | (it << 1 & 0x1f) : 0;
}

static void decode(struct arm_trace *trace, const struct step *step, struct arm_insn *insn)
{
	arm_code__decode(trace->code, step->addr, insn);
	if (step->it_state)
		insn->cond = min(step->it_state >> 4, ARM_COND_ALWAYS);
}

static bool in_text(const struct arm_trace *trace, u32 addr)
{
	return addr >= trace->code->text_start && addr < trace->code->text_end;
}

/* The frame is as it was on entry, so a jump from here can be a tail call. */
static bool is_bare(const struct arm_frame *frame)
{
	return arm_frame__holds(frame, ARM_LR, ARM_LR, 0) && arm_frame__is_torn_down(frame);
}

static bool branch(struct arm_trace *trace, const struct step *step, const struct arm_insn *insn)
{
	if (!in_text(trace, insn->target))
		return false;

	if (step->had_frame && is_bare(&step->frame)) {
		trace->found.returns = true;
		return list__add_word(&trace->callees, insn->target);
	}
	if (arm_code__has(trace->code, insn->target))
		return reach_target(trace, step, insn->target);

	if (!is_bare(&step->frame))
		return insn->cond != ARM_COND_ALWAYS;

	/* Other bytes seldom look like a 32-bit branch that stays within the file. */
	trace->found.returns |= insn->cond == ARM_COND_ALWAYS && insn->size == 4 && step->addr & 1;
	trace->found.leaves = true;
	return true;
}

static bool call(struct arm_trace *trace, struct step *step, const struct arm_insn *insn)
{
	arm_frame__clobber(&step->frame, ARM_SCRATCH);
	if (!arm_frame__can_return(&step->frame)) {
		if (!trace->is_entry_point)
			return false;
		trace->found.outermost = true;
	}

	if (insn->op == ARM_OP_CALL && insn->target &&
	    (!in_text(trace, insn->target) || !list__add_word(&trace->callees, insn->target)))
		return false;

	if (!trace->found.dispatches)
		trace->found.body = step->frame;
	trace->found.calls = true;

	advance(step, insn);
	step->after_call = step->addr;
	step->nr_cases = 0;
	for (u32 i = 0; i < trace->nr_dead_ends; i++) {
		if (trace->dead_ends[i] == step->addr)
			return true;
	}
	return list__add_step(&trace->returns, step);
}

/* It jumps to somewhere that cannot be told from the code. */
static void note_unknown_jump(struct arm_trace *trace, const struct step *step)
{
	if (is_bare(&step->frame)) {
		trace->found.returns |= step->had_frame;
		trace->found.leaves = true;
	} else {
		trace->found.body = step->frame;
		trace->found.dispatches = true;
	}
}

static bool follow_branch_list(struct arm_trace *trace, const struct step *step, u32 addr)
{
	struct arm_insn insn;

	for (u32 i = 0; !step->nr_cases || i < step->nr_cases; i++, addr += 4) {
		trace->allowance--;
		arm_code__decode(trace->code, addr, &insn);
		if (insn.op != ARM_OP_BRANCH || insn.cond != ARM_COND_ALWAYS || insn.size != 4) {
			note_unknown_jump(trace, step);
			break;
		}
		if (!reach_target(trace, step, addr))
			return false;
	}
	return true;
}

enum table_type { TABLE_BYTES, TABLE_HALFWORDS, TABLE_OFFSETS, TABLE_ADDRESSES };

static u32 entry_size(enum table_type type)
{
	return type == TABLE_BYTES ? 1 : type == TABLE_HALFWORDS ? 2 : 4;
}

/* Where the entry at @addr leads, or 0 if that is not in this code. */
static u32 read_case(const struct arm_code *code, enum table_type type, u32 table, u32 addr)
{
	const u8 *entry;
	u32 target;

	if (!arm_code__has(code, addr) || !arm_code__has(code, addr + entry_size(type) - 1))
		return 0;

	entry = code->bytes + (addr - code->start);
	if (type == TABLE_BYTES)
		target = table + 2 * *entry;
	else if (type == TABLE_HALFWORDS)
		target = table + 2 * get_unaligned_le16(entry);
	else
		target = get_unaligned_le32(entry) + (type == TABLE_OFFSETS ? table : 0);

	return arm_code__has(code, target) ? target & ~1u : 0;
}

/* A table ends at the bound that its index was checked against, or where code starts. */
static bool follow_table(struct arm_trace *trace, const struct step *step, enum table_type type,
			 u32 table)
{
	u32 size = entry_size(type), addr = table;

	for (u32 i = 0; !step->nr_cases || i < step->nr_cases; i++, addr += size) {
		u32 target = read_case(trace->code, type, table, addr);

		if (!target || (target >= table && target <= addr) ||
		    arm_code__cell(trace->code, addr)->use == ARM_USE_TRACING)
			break;
		trace->allowance--;
		if (!claim_data(trace, addr, size) ||
		    !reach_target(trace, step, target | (step->addr & 1)))
			return false;
	}
	return true;
}

static u32 distance(u32 target, u32 table)
{
	return !target ? UINT_MAX : target > table ? target - table : table - target;
}

static bool follow_word_table(struct arm_trace *trace, const struct step *step, u32 table)
{
	u32 relative = distance(read_case(trace->code, TABLE_OFFSETS, table, table), table);
	u32 absolute = distance(read_case(trace->code, TABLE_ADDRESSES, table, table), table);

	if (relative == UINT_MAX && absolute == UINT_MAX)
		return follow_branch_list(trace, step, table | (step->addr & 1));
	return follow_table(trace, step, relative < absolute ? TABLE_OFFSETS : TABLE_ADDRESSES,
			    table);
}

/* An instruction has written to the pc. @source is what its base register held before. */
static bool jump(struct arm_trace *trace, struct step *step, const struct arm_insn *insn,
		 int source)
{
	struct arm_frame *frame = &step->frame;
	u32 table = insn->op == ARM_OP_OTHER && insn->target ? insn->target : step->table;
	bool returns = arm_frame__holds(frame, ARM_PC, ARM_LR, 0);

	arm_frame__clobber(frame, BIT(ARM_PC));
	if (returns) {
		trace->found.returns = true;
		return arm_frame__is_torn_down(frame);
	}

	/* Before blx, a call through a register was "mov lr, pc" and a jump. */
	if (arm_frame__holds(frame, ARM_LR, ARM_PC, step->addr + insn->size))
		return call(trace, step, insn);

	/* This is a return, but to somewhere else than the caller. */
	if (insn->op == ARM_OP_LOAD ? source == ARM_SP || insn->rn == ARM_SP :
				      insn->op == ARM_OP_ADD && insn->rn == ARM_LR && !step->table)
		return false;

	/* A PLT stub, or a linker's veneer. */
	if (insn->op == ARM_OP_LOAD && source == ARM_PC) {
		trace->found.returns |= is_bare(frame);
		trace->found.leaves = true;
		return true;
	}

	if (table - step->addr <= MAX_TABLE_DISTANCE)
		return follow_word_table(trace, step, table);

	note_unknown_jump(trace, step);
	return true;
}

/* Only the start of another function would push what a call has left in lr. */
static bool pushes_dead_lr(const struct step *step, const struct arm_insn *insn)
{
	return insn->op == ARM_OP_STORE && insn->rn == ARM_SP && insn->writeback &&
	       insn->nr_regs && insn->regs[insn->nr_regs - 1] == ARM_LR &&
	       step->frame.base[ARM_LR] == ARM_UNKNOWN && step->after_call;
}

static bool writes_pc(const struct arm_insn *insn)
{
	if (insn->op == ARM_OP_ADD || insn->op == ARM_OP_ADDRESS || insn->op == ARM_OP_CONSTANT)
		return insn->rd == ARM_PC;
	if (insn->op == ARM_OP_LOAD && insn->nr_regs)
		return insn->regs[insn->nr_regs - 1] == ARM_PC;
	return insn->clobbers & BIT(ARM_PC);
}

static enum outcome ends_if(bool ok)
{
	return ok ? STOPS : FAILS;
}

/* Take the instruction's effect on @step, and follow it if it jumps. */
static enum outcome execute(struct arm_trace *trace, struct step *step,
			    const struct arm_insn *insn)
{
	int source = insn->literal_size ? ARM_PC : step->frame.base[insn->rn];

	trace->allowance--;
	trace->found.nr_insns++;
	trace->found.nr_unconditional += insn->cond == ARM_COND_ALWAYS;

	if (insn->op == ARM_OP_INVALID || pushes_dead_lr(step, insn) ||
	    (insn->size == 4 && !claim(trace, step->addr + 2, ARM_USE_REST)) ||
	    !claim_data(trace, insn->literal, insn->literal_size))
		return FAILS;

	switch ((int)insn->op) {
	case ARM_OP_BRANCH:
		return ends_if(branch(trace, step, insn));
	case ARM_OP_CALL:
		return ends_if(call(trace, step, insn));
	case ARM_OP_TABLE_BRANCH:
		return ends_if(follow_table(trace, step,
					    insn->imm == 1 ? TABLE_BYTES : TABLE_HALFWORDS,
					    step->addr + 3));
	case ARM_OP_BRANCH_LIST:
		return ends_if(follow_branch_list(trace, step, insn->target));
	case ARM_OP_TRAP:
		return STOPS;
	case ARM_OP_COMPARE:
		step->nr_cases = insn->imm + 1u;
		break;
	case ARM_OP_ADDRESS:
		step->table = insn->target;
		break;
	default:
		break;
	}

	arm_frame__execute(&step->frame, insn);
	if (step->frame.saved & BIT(ARM_LR)) {
		trace->found.saves_lr = true;
		step->had_frame = true;
	}

	return writes_pc(insn) ? ends_if(jump(trace, step, insn, source)) : GOES_ON;
}

/*
 * Instructions in a row can share a condition, as in "addeq sp, #8; popeq {pc}".
 * Keep a frame for each outcome until the row ends, or one of the two jumps.
 */
static bool follow_condition(struct arm_trace *trace, struct step *step, struct arm_insn *insn)
{
	struct step sides[2] = { *step, *step };
	u8 pair = insn->cond >> 1;

	do {
		int side = insn->cond & 1;
		enum outcome outcome = execute(trace, &sides[side], insn);

		if (outcome == FAILS)
			return false;
		advance(&sides[!side], insn);
		if (outcome == STOPS)
			return reach(trace, &sides[!side]);
		advance(&sides[side], insn);

		*step = sides[side];
		step->ambiguous = arm_frame__merge(&step->frame, &sides[!side].frame) ==
				  ARM_MERGE_CONFLICT;
		decode(trace, step, insn);
		step->passed_over = insn->cond >> 1 == pair || step->ambiguous;
		if (!reach(trace, step))
			return false;
	} while (insn->cond >> 1 == pair &&
		 arm_code__has(trace->code, step->addr) &&
		 arm_code__cell(trace->code, step->addr)->use == ARM_USE_TRACING);

	return true;
}

static bool take_step(struct arm_trace *trace)
{
	u32 index = list__word(&trace->queue, --trace->queue.nr);
	struct step *queued = list__step(&trace->steps, index), step;
	enum outcome outcome;
	struct arm_insn insn;

	queued->queued = false;
	step = *queued;
	trace->suspect = step.after_call;

	decode(trace, &step, &insn);
	if (insn.cond != ARM_COND_ALWAYS)
		return follow_condition(trace, &step, &insn);

	outcome = execute(trace, &step, &insn);
	if (outcome != GOES_ON)
		return outcome == STOPS;

	advance(&step, &insn);
	return reach(trace, &step);
}

/* After a call that does not return there is often padding, and then data or a function. */
static bool is_past_the_end(struct arm_trace *trace, u32 addr)
{
	struct arm_insn insn;

	for (int i = 0; i < 4 && arm_code__has(trace->code, addr); i++, addr += insn.size) {
		struct arm_cell *cell = arm_code__cell(trace->code, addr);

		if (cell->use == ARM_USE_DATA || cell->called)
			return true;
		arm_code__decode(trace->code, addr, &insn);
		if (insn.op != ARM_OP_NOP)
			return false;
	}
	return !arm_code__has(trace->code, addr);
}

/* The lowest first, since data comes after the instructions that read it. */
static void take_return(struct arm_trace *trace)
{
	struct step *lowest = list__step(&trace->returns, 0), step;

	for (u32 i = 1; i < trace->returns.nr; i++) {
		if (list__step(&trace->returns, i)->addr < lowest->addr)
			lowest = list__step(&trace->returns, i);
	}
	trace->allowance -= trace->returns.nr / 64;
	step = *lowest;
	*lowest = *list__step(&trace->returns, --trace->returns.nr);

	/* If it cannot be reached with this frame, the call does not return. */
	if (!is_past_the_end(trace, step.addr))
		reach(trace, &step);
}

static bool follow_all(struct arm_trace *trace, const struct step *first)
{
	trace->found = (struct arm_findings){};
	trace->suspect = 0;
	if (!reach(trace, first))
		return false;

	while (trace->queue.nr || trace->returns.nr) {
		if (trace->allowance <= 0) {
			trace->suspect = 0;
			return false;
		}
		if (!trace->queue.nr)
			take_return(trace);
		else if (!take_step(trace))
			return false;
	}
	return true;
}

/**
 * arm_trace__run - Trace the code that can be reached from one instruction.
 * @trace: The tracer.
 * @addr: The instruction.
 * @frame: The frame there.
 * @is_entry_point: A program starts here, so the code need not be able to return.
 *
 * Return: NULL if the trace fails. Otherwise the caller must keep or discard it.
 */
const struct arm_findings *arm_trace__run(struct arm_trace *trace, u32 addr,
					  const struct arm_frame *frame, bool is_entry_point)
{
	struct step first = { .frame = *frame, .addr = addr };

	trace->is_entry_point = is_entry_point;
	trace->nr_dead_ends = 0;

	while (!follow_all(trace, &first)) {
		arm_trace__discard(trace);
		if (!trace->suspect || trace->nr_dead_ends == MAX_DEAD_ENDS)
			return NULL;
		trace->dead_ends[trace->nr_dead_ends++] = trace->suspect;
	}
	return &trace->found;
}

static void forget(struct arm_trace *trace)
{
	trace->steps.nr = 0;
	trace->queue.nr = 0;
	trace->returns.nr = 0;
	trace->claimed.nr = 0;
	trace->callees.nr = 0;
}

void arm_trace__discard(struct arm_trace *trace)
{
	for (u32 i = 0; i < trace->claimed.nr; i++)
		arm_code__cell(trace->code, list__word(&trace->claimed, i))->use = ARM_USE_UNKNOWN;
	forget(trace);
}

/* Give each instruction its rule, and note where other functions start. */
void arm_trace__keep(struct arm_trace *trace)
{
	struct arm_code *code = trace->code;

	for (u32 i = 0; i < trace->steps.nr; i++) {
		const struct step *step = list__step(&trace->steps, i);
		struct arm_cell *cell = arm_code__cell(code, step->addr);
		struct arm_rule rule = { .outermost = true };

		cell->use = ARM_USE_INSN;
		cell->thumb = step->addr & 1;
		cell->index = 0;
		if (trace->found.outermost ||
		    (!step->ambiguous && arm_frame__to_rule(&step->frame, &rule)))
			cell->index = arm_code__add_rule(code, &rule);
	}

	for (u32 i = 0; i < trace->callees.nr; i++) {
		u32 addr = list__word(&trace->callees, i);
		struct arm_cell *cell;

		if (!arm_code__has(code, addr))
			continue;
		cell = arm_code__cell(code, addr);
		if (cell->use == ARM_USE_UNKNOWN) {
			cell->called = true;
			cell->thumb = addr & 1;
		}
	}
	forget(trace);
}

/* No input can make the traces take more steps, in all, than they are allowed here. */
void arm_trace__allow(struct arm_trace *trace, long steps)
{
	trace->allowance = min(trace->allowance + steps, LONG_MAX / 2);
}

struct arm_trace *arm_trace__new(struct arm_code *code)
{
	struct arm_trace *trace = zalloc(sizeof(*trace));

	if (trace)
		trace->code = code;
	return trace;
}

void arm_trace__delete(struct arm_trace *trace)
{
	free(trace->steps.items);
	free(trace->queue.items);
	free(trace->returns.items);
	free(trace->claimed.items);
	free(trace->callees.items);
	free(trace);
}
