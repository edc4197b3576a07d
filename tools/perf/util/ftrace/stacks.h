/* SPDX-License-Identifier: GPL-2.0 */
/* What the kernel says of a task apart from the trace, which has only what began after it did. */
#ifndef __PERF_FTRACE_STACKS_H
#define __PERF_FTRACE_STACKS_H

#include <stdio.h>

#include "ftrace/line.h"

#define GRAPH_MAX_FRAMES	256

/* The innermost first, each as the kernel prints it: "name+0x10/0x20 [module]". */
struct graph_frames {
	int	nr;
	char	**names;
};

int graph_frames__add(struct graph_frames *frames, struct graph_text name);
void graph_frames__drop_inner(struct graph_frames *frames, int count);
int graph_frames__find(const struct graph_frames *frames, const char *func);
void graph_frames__exit(struct graph_frames *frames);
bool graph_frame__is(const char *frame, const char *func);

/* A task, just after the trace ended. */
struct graph_stack {
	int			pid;
	/* A worker's has the name of its queue too. */
	char			comm[64];
	/* The letter in /proc, or 'U' for one that is running in user space. */
	char			state;
	bool			kthread;
	/* It has not run since the trace ended. */
	bool			still;
	/* For how many nanoseconds at least it has not run. */
	u64			asleep;
	/* The number of its system call and six registers, or nothing. */
	char			syscall[128];
	struct graph_frames	frames;
};

/* All zero is none. */
struct graph_stacks {
	size_t			nr;
	struct graph_stack	*table;
};

struct graph_stack *graph_stacks__add(struct graph_stacks *stacks);
void graph_stacks__print(const struct graph_stacks *stacks, FILE *out);
int graph_stacks__parse(struct graph_stacks *stacks, const char *key, const char *value);
void graph_stacks__exit(struct graph_stacks *stacks);

#endif /* __PERF_FTRACE_STACKS_H */
