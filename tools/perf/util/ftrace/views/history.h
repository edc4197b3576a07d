/* SPDX-License-Identifier: GPL-2.0 */
/* How each task came to be where it is. The views of stuck and of crashed tasks build on this. */
#ifndef __PERF_FTRACE_HISTORY_H
#define __PERF_FTRACE_HISTORY_H

#include "ftrace/calls.h"
#include "ftrace/stacks.h"

/* A call that the task is in, or one that such a call has made. */
struct graph_step {
	const struct graph_func	*func;
	/* NULL if the trace has none. */
	char			*args;
	/* Negative if it is not known. That of an open call is what it has taken at least. */
	s64			duration;
	int			depth;
	bool			open;
	/* Its entry is in the trace. */
	bool			entered;
	bool			interrupt;
};

/* The steps are in the order in which they began, so none is less deep than the one before. */
struct graph_history {
	struct list_head	list;
	const struct graph_task	*task;
	struct graph_step	*steps;
	int			nr;
	int			room;
	/* It is to stay as it is, whatever else the trace has. */
	bool			final;
	/* It was in a call when the trace ended; its return would have been in the trace. */
	bool			running;
	bool			sure;
};

struct graph_histories {
	struct graph_view	view;
	struct list_head	all;
	/* If not NULL, it says which functions a history is to end in. */
	bool			(*stop_at)(const char *func);
};

void graph_histories__init(struct graph_histories *histories);
void graph_histories__exit(struct graph_histories *histories);

/* Which part of a history is to be printed, and with which stack. */
struct graph_chain {
	const struct graph_step		*steps;
	int				nr;
	const struct graph_frames	*frames;
	/* The frames are of a later moment, and the task may have gone on since. */
	bool				later;
	/* The innermost frame is where the task is, and so comes after all the steps. */
	bool				exact;
	bool				timed;
};

bool graph_chain__agrees(const struct graph_chain *chain);
void graph_chain__print_open(const struct graph_chain *chain);
void graph_chain__print_last(const struct graph_chain *chain, const char *heading);

enum graph_fault {
	GRAPH_FAULT_SEEN,
	/* The history has no handler of a fault. */
	GRAPH_FAULT_UNSEEN,
	/* It begins in one. */
	GRAPH_FAULT_OVERWRITTEN,
};

bool graph_fault__is_fatal(const char *func);
enum graph_fault graph_fault__find(const struct graph_history *history,
				   const struct graph_frames *frames, int *before);

#endif /* __PERF_FTRACE_HISTORY_H */
