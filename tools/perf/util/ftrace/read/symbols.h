/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_SYMBOLS_H
#define __PERF_FTRACE_SYMBOLS_H

#include <stdbool.h>
#include <stddef.h>
#include <linux/types.h>

struct graph_symbol {
	u64			start;
	const char		*name;
	/* NULL in the kernel itself. */
	const char		*module;
};

/* All zero is an empty table. */
struct graph_symbols {
	char			*text;
	struct graph_symbol	*table;
	size_t			nr;
	/* Where the functions that an interrupt enters are. */
	u64			irq_entry_start;
	u64			irq_entry_end;
};

int graph_symbols__parse(struct graph_symbols *symbols, char *kallsyms);
const struct graph_symbol *graph_symbols__find(const struct graph_symbols *symbols, u64 addr,
					       u64 *size);
void graph_symbols__exit(struct graph_symbols *symbols);

#endif /* __PERF_FTRACE_SYMBOLS_H */
