/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_KERNEL_H
#define __PERF_FTRACE_KERNEL_H

#include "ftrace/read/symbols.h"

struct graph_btf;
struct tep_event;
struct tep_handle;
struct trace_seq;

enum graph_clock {
	/* The events' time stamps are by the clock that times the calls. */
	GRAPH_CLOCK_LOCAL,
	GRAPH_CLOCK_OTHER,
	/* They put the events in order, but are not nanoseconds. */
	GRAPH_CLOCK_COUNTER,
};

/* What it takes to make sense of a kernel's records. */
struct graph_kernel {
	struct tep_handle	*tep;
	/* While this is empty, those in @tep are used. */
	struct graph_symbols	symbols;
	/* It goes up whenever @symbols is replaced. */
	unsigned int		generation;
	/* May be NULL. */
	struct graph_btf	*btf;
	enum graph_clock	clock;
	/* It is the kernel that perf runs on, so @tep can be given formats as they are needed. */
	bool			running;
	bool			warned_of_ambiguous;
};

struct tep_event *graph_kernel__event(struct graph_kernel *kernel, const char *system,
				      const char *name);
bool graph_kernel__print_symbol(struct graph_kernel *kernel, u64 addr, u64 max_offset,
				struct trace_seq *out);
void graph_kernel__print_address(struct graph_kernel *kernel, u64 addr, struct trace_seq *out);
int graph_kernel__share_symbols(struct graph_kernel *kernel);

#endif /* __PERF_FTRACE_KERNEL_H */
