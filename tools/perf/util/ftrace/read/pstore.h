/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_PSTORE_H
#define __PERF_FTRACE_PSTORE_H

#include <stdbool.h>
#include <stddef.h>

/* The parts of kernel logs that pstore has saved. All zero is none. */
struct graph_pstore {
	size_t			nr;
	struct pstore_part	*parts;
};

typedef int (*graph_pstore_fn)(void *arg, const char *str);

const char *graph_pstore__find_header(const char *str);
bool graph_pstore__is_crash(const char *str);
int graph_pstore__hold(struct graph_pstore *pstore, const char *str, bool is_call);
int graph_pstore__replay(struct graph_pstore *pstore, graph_pstore_fn fn, void *arg);
void graph_pstore__exit(struct graph_pstore *pstore);

#endif /* __PERF_FTRACE_PSTORE_H */
