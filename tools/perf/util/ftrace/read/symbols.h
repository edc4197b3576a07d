/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_SYMBOLS_H
#define __PERF_FTRACE_SYMBOLS_H

#include <stdbool.h>
#include <stddef.h>
#include <linux/types.h>

/* The first line of a kallsyms that lists only the functions that can be traced. */
#define GRAPH_ONLY_TRACEABLE	"0 A only_traceable_functions\n"

struct graph_symbol {
	u64			start;
	const char		*name;
	/* NULL in the kernel itself. */
	const char		*module;
	/* Another module has been here too. In the text, the name has a '?' before it. */
	bool			ambiguous;
};

/* All zero is an empty table. */
struct graph_symbols {
	char			*text;
	struct graph_symbol	*table;
	size_t			nr;
	/* Where the functions that an interrupt enters are. */
	u64			irq_entry_start;
	u64			irq_entry_end;
	/* Any other function would be taken for the one before it. */
	bool			only_traceable;
};

int graph_symbols__parse(struct graph_symbols *symbols, char *kallsyms);
const struct graph_symbol *graph_symbols__find(const struct graph_symbols *symbols, u64 addr,
					       u64 *size);
char *graph_symbols__merge(const struct graph_symbols *earlier, char *kallsyms);
void graph_symbols__exit(struct graph_symbols *symbols);

#endif /* __PERF_FTRACE_SYMBOLS_H */
