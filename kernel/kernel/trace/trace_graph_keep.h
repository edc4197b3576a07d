/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _TRACE_GRAPH_KEEP_H
#define _TRACE_GRAPH_KEEP_H

#include "trace.h"

static inline bool graph_keep_wanted(struct trace_array *tr)
{
	return tr->graph_keep_slow || tr->graph_keep_errors;
}

void graph_keep_create_files(struct trace_array *tr, struct dentry *parent);
int graph_keep_start(struct trace_array *tr);
void graph_keep_stop(struct trace_array *tr);
void graph_keep_flush(struct trace_array *tr);
void graph_keep_thaw(struct trace_array *tr);
void graph_keep_free(struct trace_array *tr);

bool graph_keep_entry(struct trace_array *tr, unsigned long *task_var,
		      struct ftrace_graph_ent *trace, struct ftrace_regs *fregs, u64 *calltime);
void graph_keep_return(struct trace_array *tr, unsigned long *task_var,
		       struct ftrace_graph_ret *trace, u64 calltime);
void graph_keep_event(struct trace_array *tr, unsigned long task_var,
		      const struct trace_entry *entry, size_t size);

/* Copy an entry that is complete to the ring buffer. */
void graph_record_event(struct trace_array *tr, const struct trace_entry *entry, size_t size);

#endif
