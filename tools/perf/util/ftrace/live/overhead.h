/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_OVERHEAD_H
#define __PERF_FTRACE_OVERHEAD_H

#include "ftrace/calls.h"
#include "ftrace/live/buffers.h"

#define GRAPH_OVERHEAD_FUNC	"*sys_sched_get_priority_max"

u64 graph_overhead__untraced(void);
int graph_overhead__measure(struct graph_overhead *overhead, u64 untraced,
			    struct ftrace_buffers *buffers);

#endif /* __PERF_FTRACE_OVERHEAD_H */
