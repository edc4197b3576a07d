/* SPDX-License-Identifier: GPL-2.0 */
/* What the files that are behind calls.h share. The views have no use for it. */
#ifndef __PERF_FTRACE_MODEL_H
#define __PERF_FTRACE_MODEL_H

#include <linux/kernel.h>
#include <linux/time64.h>

#include "ftrace/calls.h"
#include "hashmap.h"

#define MAX_TIME	((s64)BIT_ULL(58))
/* How far apart two times can be for no other reason than how they were printed. */
#define ROUNDING	(2 * (s64)NSEC_PER_USEC)
/* How many of the calls that are still running at the end a note lists. */
#define MAX_LISTED	10

/* What holds for one trace. A file can have several, each with a header. */
struct graph_trace {
	/* The columns that a line must have not to be taken for a damaged one. */
	unsigned int		layout;
	bool			has_layout;
	/* The same, once it is known that any call's line with those can be used. Or zero. */
	unsigned int		usable;
	/* A task of an earlier generation has had no line with those columns. */
	u64			first_generation;
	bool			some_cpus;
	bool			has_switches;
	/* The latest time stamp, which is that of the end if the trace @says_end. */
	u64			end;
	bool			says_end;
	/* The events that were lost: at places that are marked, and in all. */
	u64			marked;
	u64			lost;
	/* The number of the last line that returned from a call that was not entered. */
	u64			orphan;
};

/* The tasks that are in a call at the end. */
struct graph_running {
	u64			tasks;
	/* The time of some is in the result; for some, the trace does not say all of it. */
	bool			counted;
	bool			unsure;
	/* The longest first. */
	struct {
		s64		duration;
		char		*text;
	}			listed[MAX_LISTED];
};

struct graph_calls {
	struct graph_view	*view;
	struct graph_options	opts;
	struct graph_stats	stats;
	struct graph_trace	trace;
	struct graph_running	at_end;
	struct hashmap		funcs;
	/* A bit for each role that a function in @funcs has. */
	unsigned int		roles;
	struct hashmap		pids;
	struct list_head	tasks;
	/* Every task that is in a call, and some that have been. */
	struct list_head	busy;
	struct graph_call	*spare;
	/* NULL unless there are user functions. */
	struct graph_user	*user;
	/* A task that has not seen this value has a hole in its trace. */
	u64			generation;
	/* Without a task column: whose lines each CPU is printing, and who stands in till then. */
	struct graph_task	*running[GRAPH_MAX_CPUS];
	struct graph_task	*unnamed[GRAPH_MAX_CPUS];
	/* While there are only returns: when each CPU's lines began, and in which trace. */
	struct {
		u64		time;
		u64		trace;
	}			first_lines[GRAPH_MAX_CPUS];
	int			nr_cpus;
	int			only_cpu;
	int			exited_pid;
	bool			untimed;
	bool			skipped_idle;
	bool			enough;
	char			tracer[32];
	u64			nr_lines;
	u64			after_console_gap;
};

static inline s64 add(s64 a, s64 b)
{
	s64 sum = a + b;

	if (likely((u64)(sum + MAX_TIME) < 2 * MAX_TIME))
		return sum;

	return sum < 0 ? -MAX_TIME : MAX_TIME;
}

static inline void graph_calls__set_busy(struct graph_calls *calls, struct graph_task *task)
{
	if (list_empty(&task->busy))
		list_add_tail(&task->busy, &calls->busy);
}

/* calls.c */
void graph_calls__abandon(struct graph_calls *calls, struct graph_task *task, int depth);

/* funcs.c */
struct graph_func *graph_calls__user_func(struct graph_calls *calls, const char *name);
void graph_calls__init_funcs(struct graph_calls *calls);
void graph_calls__free_funcs(struct graph_calls *calls);

/* returns.c */
u64 graph_returns__first_time(struct graph_calls *calls, const struct graph_line *line);
int graph_returns__account(struct graph_calls *calls, struct graph_task *task,
			   const struct graph_line *line);
int graph_returns__switch_out(struct graph_calls *calls, struct graph_task *task,
			      const struct graph_line *line);
int graph_returns__switch_in(struct graph_calls *calls, struct graph_task *task, u64 time);
void graph_returns__forget(struct graph_task *task);

/* tasks.c */
void graph_calls__init_tasks(struct graph_calls *calls);
void graph_calls__free_tasks(struct graph_calls *calls);
struct graph_task *graph_calls__catch_up(struct graph_calls *calls, struct graph_task *task);
struct graph_task *graph_calls__task_of(struct graph_calls *calls, const struct graph_line *line);
int graph_calls__new_task(struct graph_calls *calls, const struct graph_line *line);
int graph_calls__sched_switch(struct graph_calls *calls, const struct graph_line *line);
void graph_calls__follow_migration(struct graph_calls *calls, struct graph_task *task,
				   const struct graph_line *line, struct graph_func *func);
void graph_calls__follow_exec(struct graph_calls *calls, struct graph_task *task,
			      const struct graph_line *line, struct graph_func *func);
void graph_task__wait_until(struct graph_task *task, u64 time);
bool graph_calls__has_exited(struct graph_calls *calls, const struct graph_task *task);
bool graph_calls__may_have_exited(struct graph_calls *calls, const struct graph_task *task);

/* times.c */
void graph_calls__account(struct graph_calls *calls, struct graph_call *call, u64 end);
bool graph_calls__would_show_return(struct graph_calls *calls, struct graph_task *task);
bool graph_calls__time_running(struct graph_calls *calls, struct graph_task *task);

/* user.c */
int graph_user__init(struct graph_calls *calls);
int graph_user__finish(struct graph_calls *calls);
void graph_user__print_notes(struct graph_calls *calls);
void graph_user__free(struct graph_calls *calls);

/* notes.c */
int graph_notes__add_running(struct graph_calls *calls, struct graph_task *task, bool counted);
bool graph_notes__check_file(struct graph_calls *calls);
void graph_notes__print(struct graph_calls *calls);
bool graph_notes__print_losses(struct graph_calls *calls);
void graph_notes__free(struct graph_calls *calls);

#endif /* __PERF_FTRACE_MODEL_H */
