/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_CRASH_H
#define __PERF_FTRACE_CRASH_H

#include "ftrace/calls.h"

/* A crash that a kernel's log may tell of, with the dump of the trace that goes with it. */
struct graph_crash;

struct graph_crash *graph_crash__new(const char *file);
int graph_crash__take(struct graph_crash *crash, const char *str, struct graph_line *line);
void graph_crash__print(struct graph_crash *crash);
bool graph_crash__is_of(const struct graph_crash *crash, const struct graph_task *task);
void graph_crash__delete(struct graph_crash *crash);

#endif /* __PERF_FTRACE_CRASH_H */
