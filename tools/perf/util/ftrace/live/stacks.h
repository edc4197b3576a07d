/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_LIVE_STACKS_H
#define __PERF_FTRACE_LIVE_STACKS_H

#include "ftrace/read/symbols.h"
#include "ftrace/stacks.h"

struct perf_thread_map;

int ftrace_stacks__of_instance(struct graph_stacks *stacks, const char *instance);
int ftrace_stacks__of_threads(struct graph_stacks *stacks, struct perf_thread_map *threads);
int ftrace_stacks__find_spinner(void);

char *ftrace_proc__read(const char *dir, const char *name, bool *blocked);
void ftrace_proc__stop(void);

int ftrace_sample__take(struct graph_stack *stack, int cpu, struct graph_symbols *symbols);

#endif /* __PERF_FTRACE_LIVE_STACKS_H */
