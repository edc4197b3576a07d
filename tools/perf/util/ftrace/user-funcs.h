/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_USER_FUNCS_H
#define __PERF_FTRACE_USER_FUNCS_H

#include <stdbool.h>
#include <stdio.h>
#include <linux/types.h>

/*
 * All the probes of a run are in these two events. Each has the fields "id", which is the
 * function's place in the table, and "sp". The first also has the return address, as "lr".
 */
#define GRAPH_USER_CALL_EVENT	"call"
#define GRAPH_USER_RETURN_EVENT	"return"

struct graph_user_func {
	/* "function [file]" */
	char			*name;
	/* Its return is not probed. */
	bool			only_entry;
};

/* The functions of programs and libraries that a trace has probes on. All zero is none. */
struct graph_user_funcs {
	struct graph_user_func	*table;
	u32			nr;
	/* That of the two events. */
	char			system[32];
	/* The trace may not show what a trap was for, and has traps that were not asked for. */
	bool			filtered;
	/* sched_process_exec and sched_process_exit were asked for, and not only by perf. */
	bool			shows_exec;
	bool			shows_exit;
	/* sched_switch is there only to time the probes, and to tell of tasks that have gone. */
	bool			hides_switches;
};

void graph_user_funcs__spell(char *buf, size_t size, const char *name, const char *also);
int graph_user_funcs__add(struct graph_user_funcs *funcs, const char *name, const char *file,
			  bool only_entry);
void graph_user_funcs__print(const struct graph_user_funcs *funcs, FILE *out);
int graph_user_funcs__parse(struct graph_user_funcs *funcs, const char *key, char *value);
void graph_user_funcs__exit(struct graph_user_funcs *funcs);

#endif /* __PERF_FTRACE_USER_FUNCS_H */
