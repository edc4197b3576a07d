/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _TRACE_GRAPH_STRINGS_H
#define _TRACE_GRAPH_STRINGS_H

#include "trace.h"

#ifdef CONFIG_FUNCTION_GRAPH_STRINGS
int graph_strings_prepare(void);
void graph_strings_record(struct fgraph_ops *gops, unsigned long func,
			  struct ftrace_regs *fregs, bool keep);
#else
static inline int graph_strings_prepare(void)
{
	return 0;
}

static inline void graph_strings_record(struct fgraph_ops *gops, unsigned long func,
					struct ftrace_regs *fregs, bool keep)
{
}
#endif

#endif
