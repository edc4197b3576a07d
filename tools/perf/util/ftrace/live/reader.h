/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_READER_H
#define __PERF_FTRACE_READER_H

#include "debug.h"
#include "ftrace/calls.h"
#include "ftrace/live/buffers.h"

struct graph_btf;
struct graph_reader;

#ifdef HAVE_LIBTRACEEVENT

struct graph_reader *graph_reader__new(struct ftrace_buffers *buffers, struct graph_calls *calls,
				       const struct graph_style *style, struct graph_btf *btf);
struct graph_reader *graph_reader__new_nameless(struct ftrace_buffers *buffers,
						struct graph_calls *calls);
int graph_reader__read(struct graph_reader *reader, bool all);
bool graph_reader__is_behind(const struct graph_reader *reader);
void graph_reader__delete(struct graph_reader *reader);

#else

static inline struct graph_reader *
graph_reader__new_nameless(struct ftrace_buffers *buffers __maybe_unused,
			   struct graph_calls *calls __maybe_unused)
{
	pr_err("This needs a perf that is built with libtraceevent.\n");
	return NULL;
}

static inline struct graph_reader *
graph_reader__new(struct ftrace_buffers *buffers, struct graph_calls *calls,
		  const struct graph_style *style __maybe_unused,
		  struct graph_btf *btf __maybe_unused)
{
	return graph_reader__new_nameless(buffers, calls);
}

static inline int graph_reader__read(struct graph_reader *reader __maybe_unused,
				     bool all __maybe_unused)
{
	return -1;
}

static inline bool graph_reader__is_behind(const struct graph_reader *reader __maybe_unused)
{
	return false;
}

static inline void graph_reader__delete(struct graph_reader *reader __maybe_unused)
{
}

#endif /* HAVE_LIBTRACEEVENT */

#endif /* __PERF_FTRACE_READER_H */
