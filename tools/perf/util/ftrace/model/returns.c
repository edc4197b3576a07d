// SPDX-License-Identifier: GPL-2.0
/*
 * The times in a trace that has only returns, as tracing_thresh makes it. A call
 * returns after its children, so those are the task's deeper calls since its last
 * return at the same depth or less. Only their sums are kept.
 *
 * Any other trace can start with a few returns too, whose children are not all in
 * it. So a call is never made whole here, and the view decides at the end.
 */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <linux/zalloc.h>

#include "ftrace/model/model.h"

#define NR_CONTEXTS	(GRAPH_IN_HARDIRQ + 1)
#define MAX_WAITS	32

/* Calls of one depth, whose caller has yet to return. */
struct siblings {
	struct siblings		*outer;
	int			depth;
	s64			duration;
	s64			total;
	s64			sleep;
	s64			preempt;
	/* By their context: an interrupt's time if they are one to their caller, and if not. */
	s64			work[NR_CONTEXTS];
	s64			irq[NR_CONTEXTS];
};

/* Time off the CPU. @first and @last are the middles of the waits that it is the sum of. */
struct wait {
	u64			first;
	u64			last;
	s64			sleep;
	s64			preempt;
};

struct graph_pending {
	u64			breaks;
	/* A call at this depth or deeper began after the last loss. */
	int			sure_depth;
	/* The least depth that the task has returned from. */
	int			least_depth;
	struct siblings		*deepest;
	u64			off_since;
	bool			preempted;
	/* Those that no call has been found for, the oldest first. */
	int			nr_waits;
	struct wait		waits[MAX_WAITS];
};

static void pop_siblings(struct graph_pending *returns)
{
	struct siblings *siblings = returns->deepest;

	returns->deepest = siblings->outer;
	free(siblings);
}

void graph_returns__forget(struct graph_task *task)
{
	while (task->returns && task->returns->deepest)
		pop_siblings(task->returns);

	zfree(&task->returns);
}

/* Returns NULL for want of memory. */
static struct graph_pending *returns_of(struct graph_calls *calls, struct graph_task *task)
{
	u64 gaps = calls->stats.gaps + calls->stats.console_gaps;
	u64 breaks = gaps + calls->stats.traces;

	if (task->returns && task->returns->breaks == breaks)
		return task->returns;

	graph_returns__forget(task);
	task->returns = zalloc(sizeof(*task->returns));
	if (task->returns) {
		task->returns->breaks = breaks;
		task->returns->least_depth = INT_MAX;
		task->returns->sure_depth = gaps || calls->trace.lost ? INT_MAX : 0;
	}

	return task->returns;
}

/* Make room. Of any two, the closest are the most likely to be in the same call. */
static void join_waits(struct graph_pending *returns)
{
	struct wait *waits = returns->waits, *best = waits;

	for (struct wait *wait = waits; wait < waits + MAX_WAITS - 1; wait++) {
		if (wait[1].last - wait->first < best[1].last - best->first)
			best = wait;
	}

	best->last = best[1].last;
	best->sleep = add(best->sleep, best[1].sleep);
	best->preempt = add(best->preempt, best[1].preempt);
	memmove(best + 1, best + 2, (waits + MAX_WAITS - best - 2) * sizeof(*best));
	returns->nr_waits--;
}

int graph_returns__switch_out(struct graph_calls *calls, struct graph_task *task,
			      const struct graph_line *line)
{
	if (line->dead) {
		graph_returns__forget(task);
		return 0;
	}

	if (!returns_of(calls, task))
		return -ENOMEM;

	task->returns->off_since = line->time;
	task->returns->preempted = line->preempted && line->pid;
	return 0;
}

int graph_returns__switch_in(struct graph_calls *calls, struct graph_task *task, u64 time)
{
	struct graph_pending *returns = returns_of(calls, task);

	if (!returns)
		return -ENOMEM;

	if (returns->off_since && time > returns->off_since) {
		s64 length = add(time - returns->off_since, 0);

		if (returns->nr_waits == MAX_WAITS)
			join_waits(returns);

		returns->waits[returns->nr_waits++] = (struct wait){
			.first	 = time - length / 2,
			.last	 = time - length / 2,
			.sleep	 = returns->preempted ? 0 : length,
			.preempt = returns->preempted ? length : 0,
		};
	}

	returns->off_since = 0;
	return 0;
}

static void take_children(struct graph_pending *returns, struct graph_call *call)
{
	while (returns->deepest && returns->deepest->depth > call->depth) {
		const struct siblings *children = returns->deepest;

		call->children = add(call->children, children->duration);
		call->children_total = add(call->children_total, children->total);
		call->all.sleep = add(call->all.sleep, children->sleep);
		call->all.preempt = add(call->all.preempt, children->preempt);
		for (unsigned int i = 0; i < NR_CONTEXTS; i++)
			call->all.irq = add(call->all.irq, i > call->context ? children->work[i] :
									       children->irq[i]);
		pop_siblings(returns);
	}
}

/* Its children have taken theirs already. */
static void take_waits(struct graph_pending *returns, struct graph_call *call, u64 end)
{
	for (; returns->nr_waits; returns->nr_waits--) {
		const struct wait *wait = &returns->waits[returns->nr_waits - 1];

		if (wait->first + call->duration < end)
			break;

		call->own.sleep = add(call->own.sleep, wait->sleep);
		call->own.preempt = add(call->own.preempt, wait->preempt);
	}
}

/* A slow call of the scheduler was a wait, though the trace may not have the switches. */
static void estimate_wait(struct graph_call *call)
{
	enum graph_role role = call->func->role;

	if (role != GRAPH_SCHEDULE && role != GRAPH_SWITCH && role != GRAPH_PREEMPT)
		return;

	if (!call->all.sleep && !call->all.preempt && call->self > 0) {
		call->all.sleep = call->self;
		call->self = 0;
	}

	if (role == GRAPH_PREEMPT) {
		call->all.preempt = add(call->all.preempt, call->all.sleep);
		call->all.sleep = 0;
	}
}

static int keep_for_caller(struct graph_pending *returns, const struct graph_call *call)
{
	struct siblings *siblings = returns->deepest;

	if (!siblings || siblings->depth != call->depth) {
		siblings = zalloc(sizeof(*siblings));
		if (!siblings)
			return -ENOMEM;

		siblings->depth = call->depth;
		siblings->outer = returns->deepest;
		returns->deepest = siblings;
	}

	siblings->duration = add(siblings->duration, call->duration);
	siblings->total = add(siblings->total, call->total);
	siblings->sleep = add(siblings->sleep, call->all.sleep);
	siblings->preempt = add(siblings->preempt, call->all.preempt);
	siblings->irq[call->context] = add(siblings->irq[call->context], call->all.irq);
	siblings->work[call->context] = add(siblings->work[call->context],
					    call->total - call->all.sleep - call->all.preempt);
	return 0;
}

/* The time of the trace's first line on the CPU of @line, which may be that one. Or zero. */
u64 graph_returns__first_time(struct graph_calls *calls, const struct graph_line *line)
{
	int cpu = clamp(line->cpu, 0, GRAPH_MAX_CPUS - 1);

	if (!line->time)
		return 0;

	if (!calls->first_lines[cpu].time || calls->first_lines[cpu].trace != calls->stats.traces) {
		calls->first_lines[cpu].time = line->time;
		calls->first_lines[cpu].trace = calls->stats.traces;
	}

	return calls->first_lines[cpu].time;
}

/* As graph_calls__account(), for the task's call while the trace has had no entry. */
int graph_returns__account(struct graph_calls *calls, struct graph_task *task,
			   const struct graph_line *line)
{
	u64 first = graph_returns__first_time(calls, line), end = line->time;
	struct graph_pending *returns = returns_of(calls, task);
	struct graph_call *call = task->top;

	if (!returns)
		return -ENOMEM;

	take_children(returns, call);
	take_waits(returns, call, end);
	graph_calls__account(calls, call, end);
	if (!calls->opts.no_sleep_time)
		estimate_wait(call);

	call->inferred = call->depth >= returns->sure_depth &&
			 call->children <= call->duration + ROUNDING;
	call->began_early = first ? first + call->duration > end + ROUNDING :
				    call->depth < returns->least_depth;
	returns->least_depth = min(returns->least_depth, call->depth);
	returns->sure_depth = min(returns->sure_depth, call->depth);
	returns->off_since = 0;

	return keep_for_caller(returns, call);
}
