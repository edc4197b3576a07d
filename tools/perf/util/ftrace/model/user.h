/* SPDX-License-Identifier: GPL-2.0 */
/* What user.c and traps.c share. */
#ifndef __PERF_FTRACE_MODEL_USER_H
#define __PERF_FTRACE_MODEL_USER_H

#include <string.h>

#include "ftrace/model/model.h"
#include "strbuf.h"

/* The kernel's MAX_URETPROBE_DEPTH. */
#define MAX_RETURN_PROBES	64
/* As many letters as a line's flags have at most. */
#define MAX_FLAGS		8

/* A call of a user function that has yet to return. */
struct user_frame {
	u32			id;
	/* How many return probes it has. A jump to its first instruction adds one. */
	int			probes;
	u64			sp;
	u64			start;
	/* The task's, at the start. */
	u64			probing;
};

/* A call that is kept track of here is given as one more than its depth, so zero is none. */
struct user_traps {
	/* All the time that the task has spent on probes. */
	u64			probing;
	/* The time of the last line that was left out. Zero if anything else has happened since. */
	u64			since;
	/* The time between the call that is being left out and the one before. */
	u64			gap;
	/* The call that is left out with its children; the one that is left out alone. */
	int			hidden;
	int			wrapper;
	/* A probe has trapped, and has not been seen to. */
	bool			trapped;
	/* The lines of a call that may yet turn out to be for a probe. */
	struct strbuf		held;
};

struct user_task {
	struct list_head	list;
	struct graph_calls	*calls;
	struct graph_task	*task;
	u64			gaps;
	struct user_traps	traps;

	struct user_frame	frames[MAX_RETURN_PROBES];
	int			nr;
	/* The kernel's count of return probes, which may still have those of abandoned calls. */
	int			probes;
	/* The innermost frame's entry has not been given, as the call may be a leaf. */
	bool			pending;
	/* One more than the depth of the outermost kernel call that the task is in, or zero. */
	int			in_kernel;
	/* If not NULL, why the frames end with that call. */
	const char		*ending;
	/* The columns of the task's latest line. */
	struct graph_line	last;
};

/* For a line that is given later: the reader's copy of the name may have gone by then. */
static inline struct graph_text user_task__comm(const struct user_task *user)
{
	return (struct graph_text){ user->task->comm, strlen(user->task->comm) };
}

/* user.c */
int user_task__show(struct user_task *user, const struct graph_line *line, int lift);

/* traps.c */
int user_traps__take(struct user_task *user, const struct graph_line *line);
int user_traps__settle(struct user_task *user);
bool user_traps__hit(struct user_traps *traps, u64 time);
void user_traps__switch_out(struct user_traps *traps, u64 time);
void user_traps__switch_in(struct user_traps *traps, u64 time);
void user_traps__reset(struct user_traps *traps);

#endif /* __PERF_FTRACE_MODEL_USER_H */
