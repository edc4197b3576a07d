/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_OOPS_H
#define __PERF_FTRACE_OOPS_H

#include "ftrace/stacks.h"

#define GRAPH_OOPS_TEXT	200

/* What the kernel's log says of a crash. All zero is none. */
struct graph_oops {
	bool			begun;
	bool			has_start;
	bool			is_panic;
	/* The line that a fault is announced with, and that of the oops or the panic. */
	char			fault[GRAPH_OOPS_TEXT];
	char			cause[GRAPH_OOPS_TEXT];
	bool			has_task;
	int			pid;
	int			cpu;
	char			comm[17];
	struct graph_frames	frames;
	/* The first frame is the instruction that faulted. */
	bool			has_pc;

	/* Private. */
	enum {
		OOPS_IN_HEAD,
		OOPS_IN_BACKTRACE,
		OOPS_AT_END,
	}			part;
	int			registers;
};

const char *graph_oops__find_fault(const char *str);
const char *graph_oops__find_cause(const char *str);
bool graph_oops__leads_to(const struct graph_oops *oops, const char *cause);
void graph_oops__set_cause(struct graph_oops *oops, const char *cause);
int graph_oops__take(struct graph_oops *oops, const char *str);
void graph_oops__exit(struct graph_oops *oops);

#endif /* __PERF_FTRACE_OOPS_H */
