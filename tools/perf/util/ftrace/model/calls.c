// SPDX-License-Identifier: GPL-2.0
/*
 * Put the lines of a function graph trace together into calls. Nothing is kept
 * but the functions, the tasks and the calls that each task is in, so a trace can
 * be of any length.
 *
 * A trace may start or end anywhere, and have holes. A line's indentation says
 * which of the task's calls must be over; those that it does not return from are
 * abandoned, and their caller is no longer whole. Those that a task is still in
 * at the end have lasted until then.
 */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <linux/zalloc.h>

#include "debug.h"
#include "escape.h"
#include "ftrace/model/model.h"

/* Make a string of @text that is safe to print. */
void graph_text__copy(struct graph_text text, char *buf, size_t size)
{
	size_t end = min(text.len, size - 1);

	for (size_t i = 0; i < end; ) {
		size_t len;

		if (likely(text.str[i] >= ' ' && text.str[i] <= '~')) {
			buf[i] = text.str[i];
			i++;
			continue;
		}

		len = escape__plain_length(text.str + i, end - i);
		if (!len)
			buf[i++] = '?';
		for (; len; len--, i++)
			buf[i] = text.str[i];
	}

	buf[end] = '\0';
}

static void pop_call(struct graph_calls *calls, struct graph_task *task)
{
	struct graph_call *call = task->top;

	task->top = call->parent;
	call->parent = calls->spare;
	calls->spare = call;
}

/* Give up the calls at @depth or deeper. */
void graph_calls__abandon(struct graph_calls *calls, struct graph_task *task, int depth)
{
	while (task->top && task->top->depth >= depth) {
		struct graph_call *call = task->top;

		if (call->end == GRAPH_RETURNED) {
			call->end = GRAPH_CUT;
			call->duration = call->children;
		}

		if (call->level >= 0) {
			calls->stats.unfinished++;
			if (calls->view->abandon)
				calls->view->abandon(calls->view, task, call);
		}

		if (call->parent && call->end == GRAPH_CUT) {
			call->parent->whole = false;
			call->parent->children = add(call->parent->children, call->children);
			call->parent->children_total = add(call->parent->children_total,
							   call->children_total);
		}
		pop_call(calls, task);
	}
}

/* There are seldom any. */
static void abandon_any(struct graph_calls *calls, struct graph_task *task, int depth)
{
	if (unlikely(task->top && task->top->depth >= depth))
		graph_calls__abandon(calls, task, depth);
}

/* All that enter() does not set. On ARM, memset() takes four times as long over it. */
static void clear_call(struct graph_call *call, size_t priv_size)
{
	call->inferred = false;
	call->began_early = false;
	call->end = GRAPH_RETURNED;
	call->duration = 0;
	call->total = 0;
	call->self = 0;
	call->own = (struct graph_waits){};
	call->all = (struct graph_waits){};
	call->children = 0;
	call->children_total = 0;
	call->children_overhead = 0;
	call->switched = false;
	call->worked = false;
	call->called_switch = false;
	call->span.open = false;

	if (priv_size)
		memset(call->priv, 0, priv_size);
}

static void set_context(struct graph_call *call, struct graph_task *task,
			const struct graph_line *line)
{
	enum graph_context outer = call->parent ? call->parent->context : GRAPH_IN_TASK;
	enum graph_role role = call->func->role;

	if (role == GRAPH_SOFTIRQ)
		call->context = GRAPH_IN_SOFTIRQ;
	else if (task->interrupted || line->irq_entry || role == GRAPH_IRQ_ENTER ||
		 role == GRAPH_IRQ_EXIT)
		call->context = GRAPH_IN_HARDIRQ;
	else
		call->context = max(outer, line->context);

	call->interrupt = call->context > outer;
	task->interrupted = false;
}

static int enter(struct graph_calls *calls, struct graph_task *task, struct graph_func *func,
		 const struct graph_line *line)
{
	struct graph_call *call, *parent;

	abandon_any(calls, task, line->depth);

	call = calls->spare ?: malloc(sizeof(*call) + calls->view->call_size);
	if (!call)
		return -ENOMEM;
	if (calls->spare)
		calls->spare = call->parent;

	parent = task->top;
	task->top = call;
	if (!parent)
		graph_calls__set_busy(calls, task);

	clear_call(call, calls->view->call_size);
	call->parent = parent;
	call->func = func;
	call->depth = line->depth;
	call->whole = line->kind != GRAPH_RETURN;
	call->start = call->whole ? line->time : 0;
	if (calls->view->only_totals) {
		call->context = GRAPH_IN_TASK;
		call->interrupt = false;
	} else {
		set_context(call, task, line);
	}

	if (parent && parent->level >= 0)
		call->level = parent->level + 1;
	else
		call->level = func->root ? 0 : -1;

	if (call->level < 0 || !calls->view->enter)
		return 0;

	return calls->view->enter(calls->view, task, call, line);
}

/* As much of graph_calls__account() as a view that has only_totals needs. */
static void account_total(struct graph_call *call)
{
	struct graph_call *parent = call->parent;

	if (call->duration - call->children < -ROUNDING)
		call->whole = false;

	call->total = call->duration;
	if (parent) {
		parent->children = add(parent->children, call->duration);
		parent->children_total = parent->children;
	}
}

/* @line is NULL for a call that is still running. */
static int leave(struct graph_calls *calls, struct graph_task *task, const struct graph_line *line)
{
	struct graph_call *call = task->top;
	int ret = 0;

	if (line && line->duration >= 0) {
		call->duration = line->duration;
		if (unlikely(!calls->stats.entries)) {
			if (graph_returns__account(calls, task, line))
				return -ENOMEM;
		} else if (calls->view->only_totals) {
			account_total(call);
		} else {
			graph_calls__account(calls, call, line->time);
		}
	}

	if (call->level >= 0) {
		calls->stats.calls++;
		if (unlikely(!call->whole))
			calls->stats.partial++;
		if (calls->view->leave)
			ret = calls->view->leave(calls->view, task, call, line);
	}

	pop_call(calls, task);
	return ret;
}

/* Make the call that @line returns from the task's innermost. Is there one? */
static bool find_returning(struct graph_calls *calls, struct graph_task *task,
			   struct graph_func *func, const struct graph_line *line)
{
	abandon_any(calls, task, line->depth + 1);

	if (task->top && task->top->depth == line->depth && (!func || func == task->top->func))
		return true;

	graph_calls__abandon(calls, task, line->depth);
	if (task->top)
		task->top->whole = false;

	calls->trace.orphan = calls->nr_lines;
	return false;
}

static int call_line(struct graph_calls *calls, const struct graph_line *line)
{
	struct graph_task *task = line->known_task ? *line->known_task : NULL;
	struct graph_func *func = line->func;
	int ret;

	if (!task || task->generation != calls->generation) {
		task = graph_calls__task_of(calls, line);
		if (!task)
			return -ENOMEM;
	}

	if (!func && line->name.len) {
		func = graph_calls__func(calls, line->name);
		if (!func)
			return -ENOMEM;
	}

	if (line->kind != GRAPH_RETURN)
		calls->stats.entries++;
	if (unlikely(line->result.present))
		calls->stats.results++;

	if (!(line->columns & GRAPH_TASK))
		graph_calls__follow_migration(calls, task, line, func);
	if (line->kind == GRAPH_RETURN && (!func || func->role == GRAPH_EXEC))
		graph_calls__follow_exec(calls, task, line, func);

	task->last_line = calls->nr_lines;
	task->last_time = line->time;
	if (line->time && line->kind == GRAPH_LEAF && line->duration > 0)
		task->last_time += line->duration;
	task->said_running = 0;

	/* A task makes a few more calls on its way off the CPU, even for the last time. */
	if (!line->depth)
		task->dead = false;
	if (task->off_since)
		task->off_since = task->last_time;

	if (line->kind != GRAPH_RETURN || !find_returning(calls, task, func, line)) {
		if (!func) {
			calls->stats.partial++;
			return 0;
		}

		ret = enter(calls, task, func, line);
		if (ret || line->kind == GRAPH_ENTRY)
			return ret;
	}

	return leave(calls, task, line);
}

static int interrupt_line(struct graph_calls *calls, const struct graph_line *line)
{
	struct graph_task *task = graph_calls__task_of(calls, line);

	if (!task)
		return -ENOMEM;

	task->interrupted = true;
	return 0;
}

/* What the tracer says of the call that a task is in. */
static int message_line(struct graph_calls *calls, const struct graph_line *line)
{
	struct graph_task *task = graph_calls__task_of(calls, line);

	if (!task)
		return -ENOMEM;

	if (line->kind == GRAPH_STILL_RUNNING) {
		task->said_running = line->duration;
		task->said_quiet = line->quiet;
	} else if (task->top) {
		task->top->whole = false;
	}

	return 0;
}

/* It follows its call's entry, but that may have been lost or left out. */
static int string_line(struct graph_calls *calls, const struct graph_line *line)
{
	struct graph_task *task = graph_calls__task_of(calls, line);
	struct graph_call *call = task ? task->top : NULL;

	if (!task)
		return -ENOMEM;

	/* The line does not name the function's module. */
	if (!call || call->level < 0 || !call->whole ||
	    strcspn(call->func->name, " ") != line->name.len ||
	    memcmp(call->func->name, line->name.str, line->name.len))
		return 0;

	return calls->view->string(calls->view, call, line);
}

/* If the trace is not the @last, the returns may be in the next, and be counted there. */
static int end_calls(struct graph_calls *calls, struct graph_task *task, bool last)
{
	bool counted;
	int ret = 0;

	if (!task->top || calls->enough || graph_calls__has_exited(calls, task) ||
	    task->generation < calls->trace.first_generation ||
	    (task->pid > 0 && task->pid == calls->opts.own_pid))
		return 0;

	counted = graph_calls__time_running(calls, task) && last && calls->view->counts_running;
	if (last && calls->view->running)
		calls->view->running(calls->view, task,
				     graph_calls__would_show_return(calls, task));
	if (last && !calls->view->prints_running)
		ret = graph_notes__add_running(calls, task, counted);

	while (counted && task->top && !ret)
		ret = leave(calls, task, NULL);

	return ret;
}

static int end_trace(struct graph_calls *calls, bool last)
{
	struct graph_trace *trace = &calls->trace;
	struct graph_task *task, *next;

	list_for_each_entry_safe(task, next, &calls->busy, busy) {
		int ret = end_calls(calls, task, last);

		if (ret < 0)
			return ret;

		graph_calls__abandon(calls, task, 0);
		list_del_init(&task->busy);
	}

	calls->stats.traces += trace->has_layout;
	calls->stats.gaps += trace->lost > trace->marked;
	calls->stats.lost += max(trace->lost, trace->marked);

	*trace = (struct graph_trace){};
	memset(calls->running, 0, calls->nr_cpus * sizeof(calls->running[0]));
	calls->generation++;

	return 0;
}

/* Is the line like those before it? */
static bool fits_layout(struct graph_calls *calls, const struct graph_line *line)
{
	if (calls->trace.layout & ~line->columns)
		return false;

	calls->trace.has_layout = true;

	/* Those before were not from this trace, or lacked their start. */
	if (calls->trace.layout != line->columns) {
		calls->trace.layout = line->columns;
		calls->trace.usable = 0;
		calls->trace.first_generation = ++calls->generation;
	}

	return true;
}

/* What comes before the trace is nothing to speak of. */
static void skip_line(struct graph_calls *calls)
{
	if (calls->stats.columns)
		calls->stats.skipped++;
}

/* Can a call's line with these columns be used? */
static noinline bool check_columns(struct graph_calls *calls, const struct graph_line *line)
{
	if (!fits_layout(calls, line)) {
		skip_line(calls);
		return false;
	}

	if (calls->view->needs_durations && !(line->columns & GRAPH_DURATION)) {
		calls->untimed = true;
		return false;
	}

	if ((line->columns & (GRAPH_TASK | GRAPH_CPU)) == GRAPH_TASK && !line->pid) {
		calls->skipped_idle = true;
		return false;
	}

	if (!calls->stats.columns && calls->nr_lines == calls->after_console_gap)
		calls->stats.console_gaps = 1;

	calls->stats.columns |= line->columns;
	calls->trace.usable = line->columns & GRAPH_CPU ? line->columns : 0;
	return true;
}

static noinline int other_line(struct graph_calls *calls, const struct graph_line *line)
{
	switch (line->kind) {
	case GRAPH_HEADER:
		graph_text__copy(line->name, calls->tracer, sizeof(calls->tracer));
		return end_trace(calls, false);
	case GRAPH_END:
		calls->trace.says_end = line->time == calls->trace.end;
		return 0;
	case GRAPH_SOME_CPUS:
		calls->trace.some_cpus = true;
		return 0;
	case GRAPH_LOST:
		/* Any task may have run on that CPU. */
		calls->generation++;
		calls->stats.gaps++;
		calls->trace.marked += line->lost;
		return 0;
	case GRAPH_LOST_IN_ALL:
		calls->trace.lost = max(calls->trace.lost, line->lost);
		return 0;
	case GRAPH_CONSOLE_LOST:
		calls->generation++;
		/* Before the trace, it is known to be of the trace only by the next line. */
		if (calls->stats.columns)
			calls->stats.console_gaps++;
		calls->after_console_gap = calls->nr_lines + 1;
		return 0;
	case GRAPH_PROBE_MISSED:
		calls->stats.probe_missed++;
		calls->stats.probe_missed_more |= !line->lost;
		return 0;
	case GRAPH_TOO_DEEP:
		calls->stats.too_deep++;
		return message_line(calls, line);
	case GRAPH_USER_TOO_DEEP:
		calls->stats.user_too_deep++;
		return 0;
	case GRAPH_STILL_RUNNING:
		return message_line(calls, line);
	case GRAPH_STRING:
		return calls->view->string ? string_line(calls, line) : 0;
	case GRAPH_NEW_TASK:
		return graph_calls__new_task(calls, line);
	case GRAPH_SCHED_SWITCH:
		return graph_calls__sched_switch(calls, line);
	case GRAPH_INTERRUPT:
		return (calls->trace.layout & ~GRAPH_DURATION) == line->columns ?
			interrupt_line(calls, line) : 0;
	case GRAPH_EVENT:
	case GRAPH_IGNORED:
		return 0;
	case GRAPH_ENTRY:
	case GRAPH_LEAF:
	case GRAPH_RETURN:
	case GRAPH_UNKNOWN:
	default:
		skip_line(calls);
		return 0;
	}
}

static bool is_event(enum graph_line_kind kind)
{
	return BIT(kind) & (BIT(GRAPH_EVENT) | BIT(GRAPH_SCHED_SWITCH) | BIT(GRAPH_LOST) |
			    BIT(GRAPH_TOO_DEEP) | BIT(GRAPH_PROBE_MISSED) |
			    BIT(GRAPH_STILL_RUNNING) | BIT(GRAPH_STRING) |
			    BIT(GRAPH_USER_TOO_DEEP));
}

static int take_line(struct graph_calls *calls, const struct graph_line *line)
{
	int ret;

	calls->nr_lines++;
	if (unlikely(!calls->stats.entries))
		graph_returns__first_time(calls, line);

	/* An end that comes before an event is not this trace's. */
	if (line->time > calls->trace.end) {
		calls->trace.end = line->time;
		calls->trace.says_end = false;
	}

	if (line->kind == GRAPH_ENTRY || line->kind == GRAPH_LEAF || line->kind == GRAPH_RETURN) {
		bool usable = line->columns && line->columns == calls->trace.usable;

		return usable || check_columns(calls, line) ? call_line(calls, line) : 0;
	}

	ret = other_line(calls, line);
	if (!ret && calls->view->event && is_event(line->kind))
		ret = calls->view->event(calls->view, line);

	return ret;
}

/* Take the trace's next line. Returns as the view's functions do. */
int graph_calls__take(struct graph_calls *calls, const struct graph_line *line)
{
	int ret;

	if (calls->enough)
		return GRAPH_ENOUGH;

	ret = take_line(calls, line);
	if (likely(!ret))
		return 0;

	calls->enough = ret == GRAPH_ENOUGH;
	if (ret == -ENOMEM)
		pr_err("Not enough memory for the trace's calls\n");

	return ret;
}

const struct graph_view *graph_calls__view(const struct graph_calls *calls)
{
	return calls->view;
}

/* NULL if there are none. */
const struct graph_user_funcs *graph_calls__user_funcs(const struct graph_calls *calls)
{
	return calls->user ? calls->opts.user : NULL;
}

/* For one who did the tracing: when it ended, or zero, and how many events were lost in all. */
void graph_calls__set_end(struct graph_calls *calls, u64 time, u64 lost)
{
	calls->trace.end = max(calls->trace.end, time);
	calls->trace.says_end = time;
	calls->trace.lost = lost;
}

/* A task wakes its parent before its last switch, which may then come too late for the trace. */
void graph_calls__set_exited(struct graph_calls *calls, int pid)
{
	calls->exited_pid = pid;
}

/* How many calls the kernel says that it could not hook, which leave no mark in the trace. */
void graph_calls__set_missed(struct graph_calls *calls, u64 missed)
{
	calls->stats.unhooked = missed;
}

/*
 * There is no more: have the view print what it has left to. Returns a negative
 * error number, or zero, or GRAPH_INCOMPLETE if the trace has lost anything.
 */
int graph_calls__finish(struct graph_calls *calls)
{
	int ret = (calls->user ? graph_user__finish(calls) : 0) ?: end_trace(calls, true);

	if (ret < 0)
		return ret;

	if (calls->opts.file && !calls->view->needs_no_calls && !graph_notes__check_file(calls)) {
		graph_notes__print_losses(calls);
		return -EINVAL;
	}

	ret = calls->view->finish ? calls->view->finish(calls->view, &calls->stats) : 0;
	fflush(stdout);

	graph_notes__print(calls);
	if (graph_notes__print_losses(calls) && !ret)
		ret = GRAPH_INCOMPLETE;

	return ret;
}

/* @view, which may be NULL for want of memory, is deleted with the result, or at once. */
struct graph_calls *graph_calls__new(struct graph_view *view, const struct graph_options *opts)
{
	struct graph_calls *calls = view ? zalloc(sizeof(*calls)) : NULL;

	if (!calls) {
		if (view && view->delete)
			view->delete(view);
		return NULL;
	}

	calls->view = view;
	calls->opts = *opts;
	calls->stats.switches = opts->has_switches;
	graph_calls__init_funcs(calls);
	graph_calls__init_tasks(calls);

	if (opts->user && opts->user->nr && graph_user__init(calls)) {
		graph_calls__delete(calls);
		return NULL;
	}

	return calls;
}

void graph_calls__delete(struct graph_calls *calls)
{
	if (!calls)
		return;

	graph_user__free(calls);
	graph_calls__free_tasks(calls);

	while (calls->spare) {
		struct graph_call *call = calls->spare;

		calls->spare = call->parent;
		free(call);
	}

	if (calls->view->delete)
		calls->view->delete(calls->view);

	graph_notes__free(calls);
	graph_calls__free_funcs(calls);
	free(calls);
}
