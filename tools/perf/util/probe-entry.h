/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_PROBE_ENTRY_H
#define __PERF_PROBE_ENTRY_H

#include <linux/types.h>

#include "symbol.h"

struct map;
struct perf_probe_event;
struct probe_trace_point;

enum probe_place {
	PROBE_BEFORE_ENTRY,	/* Some calls to the function miss it */
	PROBE_AT_ENTRY,		/* Where a probe on the function's name goes */
	PROBE_IN_BODY,
};

struct symbol *symbol__function_alias(struct symbol *sym);
u64 symbol__function_size(struct symbol *sym);

u64 probe_entry__offset(const struct perf_probe_event *pev, const char *function,
			struct symbol_entry entry, u64 offset);
void probe_entry__place(const struct perf_probe_event *pev, struct probe_trace_point *tp,
			struct map *map, struct symbol *sym);
enum probe_place probe_entry__classify(const struct probe_trace_point *tp, bool is_kprobe,
				       struct map *map, struct symbol *sym, u64 offset);

#endif /* __PERF_PROBE_ENTRY_H */
