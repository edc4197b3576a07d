// SPDX-License-Identifier: GPL-2.0
/* Where the time of a call in a graph trace went: to itself, its children, or waiting. */
#include <linux/time64.h>

#include "ftrace/model/model.h"

static bool has_waits(const struct graph_waits *waits)
{
	return waits->sleep | waits->preempt | waits->irq;
}

/* Take up to @wait out of @rest, and return how much that was. */
static s64 take_time(s64 *rest, s64 wait)
{
	if (wait <= 0 || *rest <= 0)
		return 0;

	wait = min(wait, *rest);
	*rest -= wait;
	return wait;
}

/* With the option sleep-time off, a duration is less than the time between the two lines. */
static bool omits_waits(const struct graph_call *call, u64 end)
{
	s64 waits = call->own.sleep + call->own.preempt;

	/* What its duration lacks is the time of the probes. */
	if (call->func->role == GRAPH_USER)
		return false;

	if (call->start && end >= call->start)
		return (s64)(end - call->start) - call->duration > max(waits / 2, ROUNDING);

	return waits > 2 * (call->duration - call->children + ROUNDING);
}

/* schedule() is there in every kernel, and can be traced. What preempts may not be. */
static bool is_preemption(struct graph_calls *calls, const struct graph_call *call)
{
	enum graph_role caller = call->parent ? call->parent->func->role : GRAPH_ORDINARY;

	if (caller == GRAPH_SCHEDULE || caller == GRAPH_PREEMPT)
		return caller == GRAPH_PREEMPT;

	/* Unless a filter has hidden the caller, and most switches are for a sleep. */
	return call->parent && (call->worked || (calls->roles & BIT(GRAPH_SCHEDULE)));
}

/*
 * With no events to go by, the innermost function that is traced around a switch
 * is taken to be all waiting. Which kind of wait is it, if @call is that?
 */
static s64 *estimated_wait(struct graph_calls *calls, struct graph_call *call)
{
	bool may_have_switched = call->switched || !call->children ||
				 !(calls->roles & BIT(GRAPH_SWITCHED_IN));

	if (call->func->role == GRAPH_SWITCH && may_have_switched)
		return is_preemption(calls, call) ? &call->own.preempt : &call->own.sleep;
	if (call->func->role == GRAPH_SCHEDULE && may_have_switched && !call->called_switch)
		return &call->own.sleep;

	return call->switched ? &call->own.preempt : NULL;
}

/* Take the call's waits out of its self time, from which @overhead has been taken already. */
static noinline void account_waits(struct graph_calls *calls, struct graph_call *call, u64 end,
				   s64 overhead)
{
	struct graph_waits *own = &call->own;
	s64 rest = call->self + overhead;

	if (has_waits(own)) {
		if (omits_waits(call, end)) {
			own->sleep = 0;
			own->preempt = 0;
		}

		own->sleep = take_time(&rest, own->sleep);
		own->preempt = take_time(&rest, own->preempt);
		own->irq = take_time(&rest, own->irq);
	}

	rest -= overhead;

	if (calls->opts.file && !calls->stats.switches && call->whole) {
		s64 *wait = estimated_wait(calls, call);

		if (wait)
			*wait = take_time(&rest, rest);
	}

	call->self = rest;
	call->all.sleep = add(call->all.sleep, own->sleep);
	call->all.preempt = add(call->all.preempt, own->preempt);
	call->all.irq = add(call->all.irq, own->irq);
}

/* Divide what is left of a call's duration, once its children's is taken off. */
static void account(struct graph_calls *calls, struct graph_call *call, u64 end)
{
	s64 overhead = call->children_overhead + calls->opts.overhead.inside;
	s64 rest = call->duration - call->children;

	/* Only so many digits are printed, fewer of them after the point as it grows. */
	if (rest < -ROUNDING)
		call->whole = false;

	call->self = rest - overhead;
	call->total = add(call->children_total, call->self);

	if (has_waits(&call->own) || (calls->opts.file && !calls->stats.switches))
		account_waits(calls, call, end, overhead);
}

/*
 * The function that takes an interrupt is not traced, so what it calls seems to
 * be called by what was interrupted. All from irq_enter() to irq_exit() is the
 * interrupt's, and so is the time between those calls. Without funcgraph-irqs
 * there is no irq_exit(), so nothing is charged until that is seen.
 */
static void account_irq(struct graph_call *parent, const struct graph_call *call, s64 outside)
{
	s64 work = call->total - call->all.sleep - call->all.preempt;
	struct graph_irq_span *span = &parent->span;
	enum graph_role role = call->interrupt ? call->func->role : GRAPH_ORDINARY;

	parent->all.irq = add(parent->all.irq, call->interrupt ? work : call->all.irq);

	if (role == GRAPH_IRQ_ENTER) {
		*span = (struct graph_irq_span){ true, call->start, call->duration, 0 };
		return;
	}

	if (!span->open)
		return;

	span->traced = add(span->traced, call->duration + outside);
	if (!call->interrupt)
		span->unmarked = add(span->unmarked, work - call->all.irq);
	if (role != GRAPH_IRQ_EXIT)
		return;

	span->open = false;
	parent->all.irq = add(parent->all.irq, span->unmarked);
	if (span->start && call->start > span->start)
		parent->own.irq = add(parent->own.irq, (s64)(call->start - span->start) +
						       call->duration - span->traced);
}

static noinline void pass_on_waits(const struct graph_call *call, s64 outside)
{
	struct graph_call *parent = call->parent;

	parent->all.sleep = add(parent->all.sleep, call->all.sleep);
	parent->all.preempt = add(parent->all.preempt, call->all.preempt);
	account_irq(parent, call, outside);
}

static void account_to_parent(struct graph_calls *calls, const struct graph_call *call)
{
	s64 outside = calls->opts.overhead.call - calls->opts.overhead.inside;
	struct graph_call *parent = call->parent;

	parent->children = add(parent->children, call->duration);
	parent->children_total = add(parent->children_total, call->total);
	if (outside)
		parent->children_overhead = add(parent->children_overhead, outside);

	if (call->func->role == GRAPH_SWITCH)
		parent->called_switch = true;
	if (call->func->role == GRAPH_SWITCHED_IN)
		parent->switched = true;
	else
		parent->worked = true;

	if (has_waits(&call->all) || call->interrupt || parent->span.open)
		pass_on_waits(call, outside);
}

/* The call's duration is known, and its children have been accounted. @end may be zero. */
void graph_calls__account(struct graph_calls *calls, struct graph_call *call, u64 end)
{
	account(calls, call, end);
	if (call->parent)
		account_to_parent(calls, call);
}

/* Had the task returned by the end of the trace, would that be in it? */
bool graph_calls__would_show_return(struct graph_calls *calls, struct graph_task *task)
{
	const struct graph_trace *trace = &calls->trace;

	if (calls->opts.some_cpus || trace->some_cpus || trace->lost > trace->marked)
		return false;

	/* There is a gap after its last line, or it may have no return to make. */
	if (task->generation != calls->generation || graph_calls__may_have_exited(calls, task))
		return false;

	/* With no task column, it may have moved to another CPU unnoticed. */
	return (trace->layout & GRAPH_TASK) || trace->orphan < task->last_line;
}

/*
 * The trace is over. Give the calls that @task is in the time that they have had.
 * Returns false if that is known only up to the task's own last line.
 */
bool graph_calls__time_running(struct graph_calls *calls, struct graph_task *task)
{
	bool said = task->said_running && !calls->opts.no_sleep_time;
	bool to_end = task->last_time && graph_calls__would_show_return(calls, task) &&
		      !calls->opts.no_sleep_time;
	u64 end = to_end ? calls->trace.end : task->last_time;
	enum graph_role role = task->top->func->role;

	graph_task__wait_until(task, end);
	if (role == GRAPH_SCHEDULE || role == GRAPH_PREEMPT || role == GRAPH_SWITCH)
		task->top->switched = true;

	for (struct graph_call *call = task->top; call; call = call->parent) {
		s64 duration = 0;

		if (said && !call->parent)
			duration = task->said_running;
		else if (said)
			duration = call == task->top ? add(call->children, task->said_quiet) : 0;
		else if (call->start && end > call->start && !calls->opts.no_sleep_time)
			duration = add(end - call->start, 0);

		call->duration = max(duration, call->children);
		call->end = said || (to_end && calls->trace.says_end) ? GRAPH_RUNNING :
									GRAPH_RUNNING_UNTIMED;
		graph_calls__account(calls, call, end);
	}

	return said || to_end;
}
