/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_ARGS_H
#define __PERF_FTRACE_ARGS_H

#include <linux/compiler.h>

#include "ftrace/read/kernel.h"

/* Where a function's arguments are among the words that the tracer records. To be free()d. */
struct graph_args;

#ifdef HAVE_LIBBPF_SUPPORT

struct graph_args *graph_args__new(struct graph_kernel *kernel, const char *func);
void graph_args__print(const struct graph_args *args, struct graph_kernel *kernel,
		       const void *words, unsigned int nr_words, struct trace_seq *out);
int graph_args__result_words(const struct graph_args *args);

#else

static inline struct graph_args *graph_args__new(struct graph_kernel *kernel __maybe_unused,
						 const char *func __maybe_unused)
{
	return NULL;
}

static inline void graph_args__print(const struct graph_args *args __maybe_unused,
				     struct graph_kernel *kernel __maybe_unused,
				     const void *words __maybe_unused,
				     unsigned int nr_words __maybe_unused,
				     struct trace_seq *out __maybe_unused)
{
}

static inline int graph_args__result_words(const struct graph_args *args __maybe_unused)
{
	return 1;
}

#endif /* HAVE_LIBBPF_SUPPORT */

#endif /* __PERF_FTRACE_ARGS_H */
