// SPDX-License-Identifier: GPL-2.0
/*
 * Unwind a sample of a 32-bit ARM task, from its registers and its stack dump.
 *
 * Each frame has a rule, which file.c finds. A caller is believed only if its
 * return address is in mapped code, just after a call. A chain that stops short
 * of the thread's first function gets a last entry that says why.
 */
#include "arm-unwind.h"

#include <elf.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <linux/kernel.h>
#include <linux/unaligned.h>

#include "file.h"
#include "util/callchain.h"
#include "util/debug.h"
#include "util/dso.h"
#include "util/machine.h"
#include "util/map.h"
#include "util/maps.h"
#include "util/perf_regs.h"
#include "util/sample.h"
#include "util/thread.h"
#include "util/unwind-marker.h"

/* The kernel's struct sigframe. A struct rt_sigframe has a siginfo_t before that. */
#define SIGINFO_SIZE		128
#define SIGFRAME_MAGIC		0x5ac3c35a
#define SIGFRAME_R0		32
#define SIGFRAME_CPSR		(SIGFRAME_R0 + 4 * ARM_NR_REGS)
#define PSR_MODE_MASK		0x1f
#define PSR_USER_MODE		0x10

#define NR_CLONE		120
#define NR_CLONE3		435

enum progress { HAS_CALLER, COMPLETE, STUCK, DUMP_ENDS };

struct registers {
	u32 value[ARM_NR_REGS];
	u16 known;
	/* Those that were saved past the end of the dump. */
	u16 cut_off;
};

struct walk {
	struct thread *thread;
	const struct stack_dump *stack;
	u32 stack_start;
	struct registers regs;
	/* The pc is where a sample or a signal came, and not a return address. */
	bool interrupted;
	/* Of the pc: */
	struct map *map;
	const struct arm_site *site;
};

static bool read_stack(const struct walk *walk, u32 addr, u32 *value)
{
	u64 offset = addr - walk->stack_start;

	if (offset + 4 > walk->stack->size)
		return false;
	*value = get_unaligned_le32(walk->stack->data + offset);
	return true;
}

static void copy_register(struct registers *to, int reg, const struct registers *from, int holder)
{
	to->value[reg] = from->value[holder];
	if (from->known & BIT(holder))
		to->known |= BIT(reg);
	if (from->cut_off & BIT(holder))
		to->cut_off |= BIT(reg);
}

static enum progress lacks(const struct registers *regs, int reg)
{
	return regs->cut_off & BIT(reg) ? DUMP_ENDS : STUCK;
}

static enum progress apply_rule(struct walk *walk, const struct arm_rule *rule)
{
	const struct registers *regs = &walk->regs;
	u32 cfa = regs->value[rule->cfa_reg] + rule->cfa_offset, sp = regs->value[ARM_SP];
	struct registers caller = { .value[ARM_SP] = cfa, .known = BIT(ARM_SP) };

	if (rule->outermost)
		return COMPLETE;
	if (!(regs->known & BIT(rule->cfa_reg)))
		return lacks(regs, rule->cfa_reg);
	/* A function that has made a call has a frame, so no chain can go round in circles. */
	if (cfa < sp || (cfa == sp && !walk->interrupted) || cfa % 4)
		return STUCK;

	arm_for_each_reg(reg, rule->in_reg)
		copy_register(&caller, reg, regs, rule->where[reg]);
	arm_for_each_reg(reg, rule->on_stack) {
		u32 slot = cfa + rule->where[reg];

		if (slot < sp)
			continue;
		if (read_stack(walk, slot, &caller.value[reg]))
			caller.known |= BIT(reg);
		else
			caller.cut_off |= BIT(reg);
	}

	if (!(caller.known & BIT(ARM_LR)))
		return lacks(&caller, ARM_LR);

	caller.value[ARM_PC] = caller.value[ARM_LR];
	caller.known &= ~BIT(ARM_LR);
	walk->regs = caller;
	walk->interrupted = false;
	return caller.value[ARM_PC] ? HAS_CALLER : COMPLETE;
}

static enum progress leave_signal_frame(struct walk *walk)
{
	u32 frame = walk->regs.value[ARM_SP], flags, cpsr;

	if (!read_stack(walk, frame, &flags))
		return DUMP_ENDS;
	if (flags != SIGFRAME_MAGIC)
		frame += SIGINFO_SIZE;

	if (!read_stack(walk, frame, &flags) || !read_stack(walk, frame + SIGFRAME_CPSR, &cpsr))
		return DUMP_ENDS;
	if ((flags && flags != SIGFRAME_MAGIC) || (cpsr & PSR_MODE_MASK) != PSR_USER_MODE)
		return STUCK;

	walk->regs = (struct registers){ .known = GENMASK(ARM_PC, 0) };
	for (int reg = 0; reg < ARM_NR_REGS; reg++)
		read_stack(walk, frame + SIGFRAME_R0 + 4 * reg, &walk->regs.value[reg]);
	walk->interrupted = true;
	return HAS_CALLER;
}

/* A new thread starts after its parent's system call, but on an empty stack. */
static bool is_new_thread(const struct walk *walk)
{
	const u32 *value = walk->regs.value;

	return walk->site->type == ARM_SITE_AFTER_SYSCALL && !value[0] &&
	       (value[ARM_R7] == NR_CLONE3 || (value[ARM_R7] == NR_CLONE && value[1]));
}

static enum progress step_to_caller(struct walk *walk)
{
	const struct arm_site *site = walk->site;

	if (!site)
		return STUCK;
	if (site->type == ARM_SITE_SIGRETURN)
		return leave_signal_frame(walk);
	if (site->type == ARM_SITE_THREAD_EXIT || is_new_thread(walk))
		return COMPLETE;
	return site->has_rule ? apply_rule(walk, &site->rule) : STUCK;
}

/* Look the pc up. Returns false if nothing would return there. */
static bool locate(struct walk *walk)
{
	static const struct arm_site sigpage = { .type = ARM_SITE_SIGRETURN };
	u32 pc = walk->regs.value[ARM_PC], addr;
	struct arm_file *file;

	walk->site = NULL;
	map__put(walk->map);
	walk->map = maps__find(thread__maps(walk->thread), pc);
	if (!walk->map)
		return walk->interrupted;

	if (!strcmp(dso__long_name(map__dso(walk->map)), "[sigpage]")) {
		walk->site = &sigpage;
		return true;
	}

	file = arm_file__of_map(walk->map, walk->thread, pc, &addr);
	if (file && walk->interrupted)
		walk->site = arm_file__interrupted_site(file, addr & ~1u);
	else if (file)
		walk->site = arm_file__return_site(file, addr);

	if (walk->interrupted)
		return true;
	if (walk->site && walk->site->type == ARM_SITE_OTHER)
		return false;
	/* An event of the older kind has no protection, and is only made for code. */
	return !map__prot(walk->map) || (map__prot(walk->map) & PROT_EXEC);
}

static void fill_entry(const struct walk *walk, struct unwind_entry *entry)
{
	bool after_call = !walk->interrupted &&
			  !(walk->site && walk->site->type == ARM_SITE_SIGRETURN);

	/* The call can be the last instruction of its function, or of its line. */
	entry->ip = (walk->regs.value[ARM_PC] & ~1u) - after_call;
	entry->ms = (struct map_symbol){
		.thread = thread__get(walk->thread),
		.map = map__get(walk->map),
	};
	if (walk->map)
		entry->ms.sym = map__find_symbol(walk->map, map__map_ip(walk->map, entry->ip));

	pr_debug("unwind: %s:ip = 0x%" PRIx64 "\n", entry->ms.sym ? entry->ms.sym->name : "''",
		 entry->ip);
}

static int walk_stack(struct walk *walk, struct unwind_entry *entries, int max_stack)
{
	enum progress progress = HAS_CALLER;
	int nr = 0;

	while (progress == HAS_CALLER && nr < max_stack) {
		if (!locate(walk)) {
			progress = STUCK;
			break;
		}
		fill_entry(walk, &entries[nr++]);
		progress = step_to_caller(walk);
	}

	if (progress != COMPLETE && nr < max_stack &&
	    unwind_marker__fill(&entries[nr], walk->thread,
				progress == STUCK ? UNWIND_MARKER_STUCK : UNWIND_MARKER_DUMP_ENDS))
		nr++;

	map__put(walk->map);
	return nr;
}

static bool read_registers(struct regs_dump *dump, struct registers *regs)
{
	/* perf numbers ARM's registers as the CPU does. */
	for (int reg = 0; reg < ARM_NR_REGS; reg++) {
		u64 value;

		if (!perf_reg_value(&value, dump, reg)) {
			regs->value[reg] = value;
			regs->known |= BIT(reg);
		}
	}
	return (regs->known & BIT(ARM_SP)) && (regs->known & BIT(ARM_PC));
}

/* Returns the number of entries, 0 for a sample that is not for this unwinder, or an error. */
int arm_unwind__get_entries(unwind_entry_cb_t cb, void *arg, struct thread *thread,
			    struct perf_sample *sample, int max_stack)
{
	struct walk walk = { .thread = thread, .stack = &sample->user_stack, .interrupted = true };
	struct unwind_entry *entries;
	bool big_endian;
	int nr, err = 0;

	if (thread__e_machine_endian(thread, NULL, NULL, &big_endian) != EM_ARM || big_endian)
		return 0;
	/* An arm64 kernel gives a 32-bit task's sp and pc under other numbers. */
	if (!sample->user_regs || !sample->user_regs->regs ||
	    sample->user_regs->mask >> ARM_NR_REGS ||
	    !read_registers(sample->user_regs, &walk.regs) || max_stack <= 0)
		return 0;
	walk.stack_start = walk.regs.value[ARM_SP];

	entries = reallocarray(NULL, max_stack, sizeof(*entries));
	if (!entries)
		return -ENOMEM;

	nr = walk_stack(&walk, entries, max_stack);
	for (int i = 0; i < nr; i++) {
		struct unwind_entry *entry;

		entry = &entries[callchain_param.order == ORDER_CALLER ? nr - 1 - i : i];
		if (!err)
			err = cb(entry, arg);
		map_symbol__exit(&entry->ms);
	}

	free(entries);
	return err == -ENOMEM ? err : nr;
}
