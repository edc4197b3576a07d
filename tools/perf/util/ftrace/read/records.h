/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_RECORDS_H
#define __PERF_FTRACE_RECORDS_H

#include "ftrace/calls.h"
#include "ftrace/read/kernel.h"

struct graph_records;
struct tep_record;

/* Where records come from: the kernel's buffers, or a file that has copies of them. */
struct graph_source {
	int	nr_cpus;
	/*
	 * Set @batch to an array of the CPU's next records. That and the batch before it
	 * stay valid. Returns how many, which is zero if it has none for now, or a negative
	 * error number. Only the first is checked, so a source that may be damaged has to
	 * give one at a time.
	 */
	int	(*next)(struct graph_source *source, int cpu, struct tep_record **batch);
};

struct graph_records *graph_records__new(struct graph_source *source, struct graph_kernel *kernel,
					 const struct graph_style *style,
					 struct graph_calls *calls);
int graph_records__read(struct graph_records *records, u64 until);
bool graph_records__are_held(const struct graph_records *records);
int graph_records__name_tasks(struct graph_records *records, const char *cmdlines);
bool graph_records__lack_prototypes(const struct graph_records *records);
void graph_records__delete(struct graph_records *records);

#endif /* __PERF_FTRACE_RECORDS_H */
