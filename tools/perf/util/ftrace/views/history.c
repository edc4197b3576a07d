// SPDX-License-Identifier: GPL-2.0
/*
 * For each task, keep the calls that it is in and the last few that each of those has
 * made. A call that has returned stands for all that it called: the very last lines of
 * a task are nearly always some lock's or the scheduler's, and tell nothing.
 */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <linux/kernel.h>
#include <linux/zalloc.h>

#include "ftrace/views/history.h"

/* More than are printed, for an interrupt's calls are taken out only when it is over. */
#define MAX_SIBLINGS	32

static struct graph_history *history_of(const struct graph_task *task)
{
	return (struct graph_history *)(uintptr_t)task->priv[0];
}

static struct graph_history *get_history(struct graph_view *view, struct graph_task *task)
{
	struct graph_histories *histories = container_of(view, struct graph_histories, view);
	struct graph_history *history = history_of(task);

	if (history)
		return history;

	history = zalloc(sizeof(*history));
	if (history) {
		history->task = task;
		list_add_tail(&history->list, &histories->all);
		task->priv[0] = (uintptr_t)history;
	}

	return history;
}

static void keep_first(struct graph_history *history, int count)
{
	while (history->nr > count)
		free(history->steps[--history->nr].args);
}

static void drop_deeper(struct graph_history *history, int depth)
{
	while (history->nr && history->steps[history->nr - 1].depth > depth)
		keep_first(history, history->nr - 1);
}

static struct graph_step *add_step(struct graph_history *history, int depth)
{
	int oldest;

	drop_deeper(history, depth);

	oldest = history->nr - MAX_SIBLINGS;
	if (oldest >= 0 && history->steps[oldest].depth == depth) {
		struct graph_step *step = &history->steps[oldest];

		free(step->args);
		memmove(step, step + 1, (MAX_SIBLINGS - 1) * sizeof(*step));
		history->nr--;
	}

	if (history->nr == history->room) {
		int room = 2 * history->room ?: 8;
		struct graph_step *steps = reallocarray(history->steps, room, sizeof(*steps));

		if (!steps)
			return NULL;

		history->steps = steps;
		history->room = room;
	}

	return &history->steps[history->nr++];
}

static int history__enter(struct graph_view *view, struct graph_task *task,
			  struct graph_call *call, const struct graph_line *line)
{
	struct graph_histories *histories = container_of(view, struct graph_histories, view);
	struct graph_history *history = get_history(view, task);
	struct graph_step *step;

	if (history && history->final)
		return 0;

	step = history ? add_step(history, call->depth) : NULL;
	if (!step)
		return -ENOMEM;

	*step = (struct graph_step){
		.func		= call->func,
		.duration	= -1,
		.depth		= call->depth,
		.open		= true,
		.entered	= line->kind != GRAPH_RETURN,
		.interrupt	= call->interrupt,
	};

	history->final = histories->stop_at && histories->stop_at(call->func->name);
	if (!line->args.len)
		return 0;

	step->args = malloc(line->args.len + 1);
	if (!step->args)
		return -ENOMEM;

	graph_text__copy(line->args, step->args, line->args.len + 1);
	return 0;
}

/* Make @call the last step, and return its index. That is negative if nothing is to be done. */
static int end_step(struct graph_history *history, const struct graph_call *call)
{
	if (!history || history->final)
		return -1;

	drop_deeper(history, call->depth);
	return history->nr && history->steps[history->nr - 1].depth == call->depth ?
	       history->nr - 1 : -1;
}

/*
 * What takes an interrupt or preempts a task may not be traced, so its calls seem to be
 * the interrupted function's. Find the first of those that end with the step @last.
 */
static int start_of_interruption(const struct graph_history *history, int last)
{
	const struct graph_step *steps = history->steps;
	bool irq = steps[last].func->role == GRAPH_IRQ_EXIT;

	for (int i = last; i >= 0 && steps[i].depth == steps[last].depth; i--) {
		if (irq ? steps[i].func->role == GRAPH_IRQ_ENTER :
			  !strcmp(steps[i].func->name, "rcu_note_context_switch"))
			return i;
	}

	return last;
}

static int history__leave(struct graph_view *view __maybe_unused, struct graph_task *task,
			  struct graph_call *call, const struct graph_line *line)
{
	struct graph_history *history = history_of(task);
	enum graph_role role = call->func->role;
	int last = end_step(history, call);

	if (last < 0)
		return 0;

	history->steps[last].open = false;
	history->steps[last].duration = line->duration;

	if (role == GRAPH_IRQ_EXIT || role == GRAPH_SWITCHED_IN)
		keep_first(history, start_of_interruption(history, last));
	else if (role == GRAPH_PREEMPT || (call->interrupt && role != GRAPH_IRQ_ENTER))
		keep_first(history, last);

	return 0;
}

static void history__abandon(struct graph_view *view __maybe_unused, struct graph_task *task,
			     struct graph_call *call)
{
	struct graph_history *history = history_of(task);
	int last = end_step(history, call);

	if (last >= 0)
		keep_first(history, call->level ? last : 0);
}

static void history__move(struct graph_view *view __maybe_unused, struct graph_task *to,
			  struct graph_task *from)
{
	struct graph_history *moved = history_of(from), *old = history_of(to);

	if (!moved)
		return;

	/* With no calls to take over, the model leaves @to in its own. */
	if (old && (old->final || !from->top)) {
		keep_first(moved, 0);
		return;
	}

	if (old) {
		keep_first(old, 0);
		old->task = from;
	}

	moved->task = to;
	from->priv[0] = (uintptr_t)old;
	to->priv[0] = (uintptr_t)moved;
}

static void history__running(struct graph_view *view __maybe_unused, struct graph_task *task,
			     bool sure)
{
	struct graph_history *history = history_of(task);
	const struct graph_call *call = task->top;

	if (!history || history->final || call->level < 0)
		return;

	history->final = true;
	history->running = true;
	history->sure = sure;

	for (int i = history->nr - 1; call && i >= 0; i--) {
		if (!history->steps[i].open)
			continue;

		if (call->start || call->end == GRAPH_RUNNING)
			history->steps[i].duration = call->duration;
		call = call->parent;
	}
}

void graph_histories__init(struct graph_histories *histories)
{
	INIT_LIST_HEAD(&histories->all);
	histories->view = (struct graph_view){
		.needs_entries	= true,
		.needs_args	= true,
		.prints_running	= true,
		.enter		= history__enter,
		.leave		= history__leave,
		.abandon	= history__abandon,
		.move		= history__move,
		.running	= history__running,
	};
}

void graph_histories__exit(struct graph_histories *histories)
{
	struct graph_history *history, *next;

	list_for_each_entry_safe(history, next, &histories->all, list) {
		keep_first(history, 0);
		free(history->steps);
		free(history);
	}
}
