/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_CALLS_H
#define __PERF_FTRACE_CALLS_H

#include <linux/compiler.h>
#include <linux/list.h>

#include "ftrace/line.h"
#include "ftrace/user-funcs.h"

struct graph_calls;

/* What is known of a function by its name. */
enum graph_role {
	GRAPH_ORDINARY,
	GRAPH_IRQ_ENTER,
	GRAPH_IRQ_EXIT,
	/* What irq_exit() calls to see to the tick. */
	GRAPH_IRQ_TAIL,
	GRAPH_SOFTIRQ,
	/* These two call __schedule(), which is the third, and which only some kernels trace. */
	GRAPH_SCHEDULE,
	GRAPH_PREEMPT,
	GRAPH_SWITCH,
	GRAPH_SWITCHED_IN,
	/* A task is on its way out; it has nothing left to do but its last switch. */
	GRAPH_EXIT,
	GRAPH_DEAD,
	/* A thread that is in one of these can be given its leader's pid. */
	GRAPH_EXEC,
	/* It is a program's or a library's. */
	GRAPH_USER,
	/* What a probe on one of those makes the kernel do, as traps.c describes. */
	GRAPH_TRAP,
	GRAPH_FAULT,
	GRAPH_FOR_UPROBE,
	GRAPH_STEPPED,
	GRAPH_TO_USER,
	GRAPH_CHORE,
	GRAPH_UPROBE,
};

struct graph_func {
	enum graph_role		role;
	/* It matches the @roots and the @shown of the options. */
	bool			root;
	bool			shown;
	/* The view's. It is freed with the function. */
	void			*priv;
	char			name[];
};

struct graph_task {
	/* Negative if the trace has not said which task is on the CPU. */
	int			pid;
	int			cpu;
	char			comm[17];
	/* The view's, and zero at first. */
	u64			priv[2];

	/* The rest is private. */
	struct list_head	list;
	struct list_head	busy;
	struct graph_call	*top;
	struct graph_pending	*returns;
	struct user_task	*user;
	u64			generation;
	u64			last_line;
	u64			last_time;
	u64			off_since;
	/* From a GRAPH_STILL_RUNNING that is its last line. */
	s64			said_running;
	s64			said_quiet;
	bool			dead;
	bool			preempted;
	bool			interrupted;
};

/* Time that is not a function's work. */
struct graph_waits {
	s64			sleep;
	s64			preempt;
	s64			irq;
};

/* The calls from irq_enter() on, which are the interrupted call's children. */
struct graph_irq_span {
	bool			open;
	u64			start;
	s64			traced;
	s64			unmarked;
};

/* What became of a call. Unless it returned, its duration is what it took at least. */
enum graph_end {
	GRAPH_RETURNED,
	/* Its return was lost, or its task exited. */
	GRAPH_CUT,
	/* It was still running when the trace ended, and its duration is until then. */
	GRAPH_RUNNING,
	/* It has no return either, but the trace does not say how long it went on. */
	GRAPH_RUNNING_UNTIMED,
};

/* Times are in nanoseconds. A new member has to be set by enter() or clear_call(). */
struct graph_call {
	struct graph_call	*parent;
	struct graph_func	*func;
	/* As it was indented, which can be by more than one for a call. */
	int			depth;
	/* Zero for an outermost call of those that the view is given. */
	int			level;
	/* Zero if the trace has no time stamps. */
	u64			start;
	enum graph_context	context;
	/* It interrupted its parent, and was not called by it. */
	bool			interrupt;
	/* Its entry was seen, and nothing is known to be missing since. */
	bool			whole;
	/* If the trace turns out to have only returns, its times are as good as a whole call's. */
	bool			inferred;
	/* Unless the trace has lost its start: some of its children could be from before that. */
	bool			began_early;

	/* These are final when it is left. @duration is as traced, and the rest less overhead. */
	enum graph_end		end;
	s64			duration;
	s64			total;
	/* Of use only if it is @whole. It can be a little under zero. */
	s64			self;
	/* Those in the function itself, and those anywhere under it. */
	struct graph_waits	own;
	struct graph_waits	all;
	/* The @duration of the children that have returned. */
	s64			children;

	/* Private. */
	s64			children_total;
	s64			children_overhead;
	/* It has called finish_task_switch(); anything else; __schedule(). */
	bool			switched;
	bool			worked;
	bool			called_switch;
	struct graph_irq_span	span;

	/* The view's call_size bytes, which are zero at first. */
	u64			priv[];
};

/* What the tracer adds to a call, and how much of that is in the call's own duration. */
struct graph_overhead {
	u32			call;
	u32			inside;
};

struct graph_stats {
	u64			calls;
	u64			entries;
	u64			results;
	u64			switches;
	/* Calls that returned, but are not whole; and calls that did not. */
	u64			partial;
	u64			unfinished;
	u64			gaps;
	u64			lost;
	u64			console_gaps;
	u64			too_deep;
	u64			user_too_deep;
	u64			unhooked;
	u64			probe_missed;
	bool			probe_missed_more;
	u64			traces;
	u64			skipped;
	u64			guessed_moves;
	unsigned int		columns;
};

/*
 * Something that is made of the calls. Every call is entered, and then left or
 * abandoned, after its children. One whose entry is missing is entered with the
 * line of its return. Any of these may be NULL. Those that return an int give a
 * negative error number, or zero, or GRAPH_ENOUGH to have no more lines.
 */
struct graph_view {
	size_t	call_size;
	bool	needs_durations;
	bool	needs_entries;
	/* Of a call's times and context it looks only at @total, and no overhead is taken off. */
	bool	only_totals;
	/* A trace that has only returns needs no note. */
	bool	expects_returns;
	/* What it looks at in a line, of the things that a reader has to work to give. */
	bool	needs_body;
	bool	needs_args;
	bool	needs_results;
	/* A call that has run until the end is to be left, with no line, and not abandoned. */
	bool	counts_running;
	/* It shows such calls itself, so they need no note. */
	bool	prints_running;
	/* A trace that has switches is of use to it, even with no call. */
	bool	shows_switches;
	/* It has something to print even of a trace that is empty. */
	bool	needs_no_calls;
	/* No user function is to be its outermost call. */
	bool	kernel_roots;

	int	(*enter)(struct graph_view *view, struct graph_task *task,
			 struct graph_call *call, const struct graph_line *line);
	int	(*leave)(struct graph_view *view, struct graph_task *task,
			 struct graph_call *call, const struct graph_line *line);
	void	(*abandon)(struct graph_view *view, struct graph_task *task,
			   struct graph_call *call);
	/* What has been taken for the calls of @from turns out to be those of @to. */
	void	(*move)(struct graph_view *view, struct graph_task *to, struct graph_task *from);
	/* The trace ends with @task in calls, now timed. Unless @sure, it may lack their return. */
	void	(*running)(struct graph_view *view, struct graph_task *task, bool sure);
	/* A GRAPH_STRING of a call that has been entered. It is an event too. */
	int	(*string)(struct graph_view *view, struct graph_call *call,
			  const struct graph_line *line);
	/* A line that is no call's: an event, a switch, or a mark of something that is lost. */
	int	(*event)(struct graph_view *view, const struct graph_line *line);
	int	(*finish)(struct graph_view *view, const struct graph_stats *stats);
	void	(*delete)(struct graph_view *view);
};

#define GRAPH_ENOUGH		1
#define GRAPH_INCOMPLETE	2

struct graph_options {
	/* For messages. NULL means that perf is doing the tracing, and chose its options. */
	const char		*file;
	/* Lists of filter_entry, with patterns. NULL or empty means every function. */
	const struct list_head	*roots;
	const struct list_head	*shown;
	const struct list_head	*hidden;
	/* The user did not choose the @roots. */
	bool			roots_are_syscalls;
	/* To be taken off the times. */
	struct graph_overhead	overhead;

	/* What perf knows if it is tracing: not every CPU is traced; sleep-time is off. */
	bool			some_cpus;
	bool			no_sleep_time;
	/* The trace has each task's last switch; it has all of them. */
	bool			has_exits;
	bool			has_switches;
	/* It is in the call that ends the trace, which is of no interest. */
	int			own_pid;
	/* May be NULL, or empty. */
	const struct graph_user_funcs *user;
};

enum graph_hit_kind {
	GRAPH_HIT_CALL,
	GRAPH_HIT_RETURN,
	/* These end all of a task's user calls. An exec's line has the old pid as @next_pid. */
	GRAPH_HIT_EXEC,
	GRAPH_HIT_EXIT,
	GRAPH_NR_HITS,
};

struct graph_user_hit {
	enum graph_hit_kind	kind;
	u32			id;
	u64			sp;
	u64			lr;
};

struct graph_calls *graph_calls__new(struct graph_view *view, const struct graph_options *opts);
const struct graph_view *graph_calls__view(const struct graph_calls *calls);
struct graph_func *graph_calls__func(struct graph_calls *calls, struct graph_text text);
int graph_calls__take(struct graph_calls *calls, const struct graph_line *line);
void graph_calls__set_end(struct graph_calls *calls, u64 time, u64 lost);
void graph_calls__set_exited(struct graph_calls *calls, int pid);
void graph_calls__set_missed(struct graph_calls *calls, u64 missed);
int graph_calls__finish(struct graph_calls *calls);
void graph_calls__delete(struct graph_calls *calls);

/* If there are any user functions, a reader has to give its lines through these. */
const struct graph_user_funcs *graph_calls__user_funcs(const struct graph_calls *calls);
int graph_user__take(struct graph_calls *calls, const struct graph_line *line);
int graph_user__take_hit(struct graph_calls *calls, const struct graph_line *line,
			 const struct graph_user_hit *hit);
int graph_user__flush(struct graph_calls *calls);

/* The kernel functions that those need to be traced, and some that they have no use for. */
extern const char * const graph_user__timed[];
extern const char * const graph_user__unneeded[];

void graph_task__describe(const struct graph_task *task, char *buf, size_t size);
void graph_text__copy(struct graph_text text, char *buf, size_t size);
void graph_notes__missed(u64 count);

static inline void *graph_call__priv(struct graph_call *call)
{
	return call->priv;
}

#endif /* __PERF_FTRACE_CALLS_H */
