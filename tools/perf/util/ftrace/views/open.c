// SPDX-License-Identifier: GPL-2.0
/* Where each task is when the trace ends, with the likeliest to be stuck first. */
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <linux/kernel.h>
#include <linux/time64.h>
#include <linux/zalloc.h>

#include "debug.h"
#include "ftrace/crash.h"
#include "ftrace/views.h"
#include "ftrace/views/history.h"

/* How many of the kernel threads that wait in one place are named. */
#define MAX_NAMED	3

struct open_view {
	struct graph_histories		histories;
	struct graph_open_options	opts;
};

enum rank {
	RANK_STUCK,
	RANK_OTHER,
	/* A kernel thread that waits for work. */
	RANK_IDLE,
};

/* Either of @history and @stack may be NULL. */
struct entry {
	int				pid;
	const struct graph_history	*history;
	const struct graph_stack	*stack;
	enum rank			rank;
	/* Its outermost call in the trace, if it is in one. */
	const struct graph_step		*outermost;
	s64				time;
};

static const char *state_name(char state)
{
	switch (state) {
	case 'D':
		return "uninterruptible";
	case 'R':
		return "running";
	case 'U':
		return "running in user space";
	case 'T':
	case 't':
		return "stopped";
	default:
		return "sleeping";
	}
}

static void print_heading(const struct entry *entry)
{
	const struct graph_step *step = entry->outermost;
	const struct graph_stack *stack = entry->stack;
	char who[128];

	if (stack)
		scnprintf(who, sizeof(who), "%s-%d (%s)", stack->comm, stack->pid,
			  state_name(stack->state));
	else
		graph_task__describe(entry->history->task, who, sizeof(who));

	printf("# %s", who);
	if (stack && stack->asleep && (!step || (s64)stack->asleep > step->duration))
		printf(" has not run for at least %.3f ms", (double)stack->asleep / NSEC_PER_MSEC);
	else if (step && step->duration >= 0)
		printf(" has been in %s for at least %.3f ms", step->func->name,
		       (double)step->duration / NSEC_PER_MSEC);
	else if (step)
		printf(" is in %s", step->func->name);
	putchar('\n');

	if (stack && *stack->syscall) {
		int len = strcspn(stack->syscall, " ");

		printf("# System call %.*s, with the argument registers%s\n", len, stack->syscall,
		       stack->syscall + len);
	}

	if (step && !entry->history->sure)
		printf("# It may have gone on: the trace could lack its later calls.\n");
}

/* What the scheduler does to take a task off the CPU is the same for all. */
static int steps_before_switch(const struct graph_history *history)
{
	for (int i = 0; i < history->nr; i++) {
		enum graph_role role = history->steps[i].func->role;

		if (history->steps[i].open &&
		    (role == GRAPH_SCHEDULE || role == GRAPH_PREEMPT || role == GRAPH_SWITCH))
			return i + 1;
	}

	return history->nr;
}

static void print_entry(const struct entry *entry)
{
	static const struct graph_frames no_frames;
	const struct graph_history *history = entry->history;
	struct graph_chain chain = {
		.steps	= history ? history->steps : NULL,
		.nr	= history ? steps_before_switch(history) : 0,
		.frames	= entry->stack ? &entry->stack->frames : &no_frames,
		.later	= entry->stack && (!entry->stack->still || (history && !history->sure)),
		.timed	= true,
	};

	print_heading(entry);
	graph_chain__print_open(&chain);
	graph_chain__print_last(&chain, "Its last calls");
}

static int compare_frames(const struct graph_frames *a, const struct graph_frames *b)
{
	for (int i = 0; i < a->nr && i < b->nr; i++) {
		int order = strcmp(a->names[i], b->names[i]);

		if (order)
			return order;
	}

	return a->nr - b->nr;
}

/* One line for the first of @nr threads and those in the same place. Returns their number. */
static size_t print_idle(const struct entry *entries, size_t nr)
{
	const struct graph_frames *frames = &entries->stack->frames;
	int outermost = graph_frames__find(frames, "kthread");
	size_t same = 1;

	while (same < nr && !compare_frames(frames, &entries[same].stack->frames))
		same++;

	if (outermost <= 0)
		outermost = frames->nr;

	printf("  %s", frames->nr ? "" : "(no stack)");
	for (int i = outermost - 1; i >= 0; i--)
		printf("%.*s%s", (int)strcspn(frames->names[i], "+"), frames->names[i],
		       i ? " > " : "");

	for (size_t i = 0; i < same && i < MAX_NAMED; i++)
		printf("%c %s-%d", i ? ',' : ':', entries[i].stack->comm, entries[i].pid);
	if (same > MAX_NAMED)
		printf(" and %zu more", same - MAX_NAMED);
	putchar('\n');

	return same;
}

static int compare_pids(const void *first, const void *second)
{
	const struct entry *a = first, *b = second;

	return (a->pid > b->pid) - (a->pid < b->pid);
}

static int compare_entries(const void *first, const void *second)
{
	const struct entry *a = first, *b = second;

	if (a->rank != b->rank)
		return a->rank < b->rank ? -1 : 1;
	if (a->rank == RANK_IDLE)
		return compare_frames(&a->stack->frames, &b->stack->frames) ?: compare_pids(a, b);
	if (a->time != b->time)
		return a->time > b->time ? -1 : 1;

	if (a->pid < 0 && b->pid < 0)
		return a->history->task->cpu - b->history->task->cpu;

	return compare_pids(a, b);
}

/* Is a kernel thread in its main loop, or just one call further in? */
static bool waits_for_work(const struct graph_stack *stack)
{
	return stack->kthread && stack->state != 'D' && stack->state != 'R' &&
	       (stack->state != 'S' || graph_frames__find(&stack->frames, "kthread") <= 2);
}

/* Returns whether the task is to be shown. */
static bool rank_entry(const struct open_view *open, struct entry *entry, size_t nr_tasks)
{
	const struct graph_history *history = entry->history;
	const struct graph_stack *stack = entry->stack;

	for (int i = history && history->running ? history->nr - 1 : -1; i >= 0; i--) {
		if (history->steps[i].open)
			entry->outermost = &history->steps[i];
	}

	entry->time = stack ? stack->asleep : 0;
	if (entry->outermost)
		entry->time = max(entry->time, entry->outermost->duration);
	entry->rank = RANK_OTHER;

	/* One that has no stack among those that were taken is perf, or has exited. */
	if (!stack)
		return entry->outermost && entry->pid && !open->opts.stacks->nr;

	/* The kernel may not say for how long it has slept, but that is all through the trace. */
	if (!stack->asleep && !history && stack->state != 'R' && stack->state != 'U')
		entry->time = INT64_MAX;

	if (stack->state == 'D' || (stack->state == 'R' && stack->frames.nr))
		entry->rank = RANK_STUCK;
	else if (nr_tasks > 1 && waits_for_work(stack))
		entry->rank = RANK_IDLE;

	return true;
}

/* Returns how many there are. @entries has room for every history and every stack. */
static size_t collect(const struct open_view *open, struct entry *entries)
{
	const struct graph_stacks *stacks = open->opts.stacks;
	const struct graph_history *history;
	size_t nr, shown = 0;

	for (nr = 0; nr < stacks->nr; nr++) {
		entries[nr].pid = stacks->table[nr].pid;
		entries[nr].stack = &stacks->table[nr];
	}
	qsort(entries, nr, sizeof(*entries), compare_pids);

	list_for_each_entry(history, &open->histories.all, list) {
		struct entry key = { .pid = history->task->pid, .history = history };
		struct entry *entry = bsearch(&key, entries, stacks->nr, sizeof(key), compare_pids);

		if (graph_crash__is_of(open->opts.crash, history->task))
			continue;

		if (entry)
			entry->history = history;
		else
			entries[nr++] = key;
	}

	for (size_t i = 0; i < nr; i++) {
		if (rank_entry(open, &entries[i], stacks->nr))
			entries[shown++] = entries[i];
	}

	qsort(entries, shown, sizeof(*entries), compare_entries);
	return shown;
}

static int open__finish(struct graph_view *view, const struct graph_stats *stats)
{
	struct open_view *open = container_of(view, struct open_view, histories.view);
	size_t nr = open->opts.stacks->nr + 1, i;
	const struct graph_history *history;
	struct entry *entries;
	bool untimed = false, crashed = false;

	list_for_each_entry(history, &open->histories.all, list) {
		crashed |= graph_crash__is_of(open->opts.crash, history->task);
		nr++;
	}

	entries = calloc(nr, sizeof(*entries));
	if (!entries) {
		pr_err("Not enough memory\n");
		return -ENOMEM;
	}

	nr = collect(open, entries);
	for (i = 0; i < nr && entries[i].rank != RANK_IDLE; i++) {
		if (i)
			putchar('\n');
		print_entry(&entries[i]);
		untimed |= entries[i].outermost && entries[i].outermost->duration < 0;
	}

	if (i < nr)
		printf("%s# Kernel threads that wait for work:\n", i ? "\n" : "");
	while (i < nr)
		i += print_idle(&entries[i], nr - i);

	fflush(stdout);
	if (!nr)
		pr_warning("No %stask was in a call when the trace ended.\n",
			   crashed ? "other " : "");
	if (untimed && !(stats->columns & GRAPH_TIME))
		pr_warning("Note: to see how long the calls have taken, trace with the option funcgraph-abstime.\n");

	free(entries);
	return 0;
}

static void open__delete(struct graph_view *view)
{
	struct open_view *open = container_of(view, struct open_view, histories.view);

	graph_histories__exit(&open->histories);
	free(open);
}

struct graph_view *graph_open__new(const struct graph_open_options *opts)
{
	struct open_view *open = zalloc(sizeof(*open));

	if (!open)
		return NULL;

	graph_histories__init(&open->histories);
	open->histories.view.needs_no_calls = opts->stacks->nr;
	open->histories.view.finish = open__finish;
	open->histories.view.delete = open__delete;
	open->opts = *opts;

	return &open->histories.view;
}
