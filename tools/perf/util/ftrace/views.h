/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_VIEWS_H
#define __PERF_FTRACE_VIEWS_H

#include <linux/bitmap.h>
#include <linux/err.h>

#include "ftrace/calls.h"

/* What can be made of a trace's calls. Each prints to stdout, and is NULL for want of memory. */

enum graph_sort_key {
	GRAPH_SORT_TOTAL,
	GRAPH_SORT_AVG,
	GRAPH_SORT_MAX,
	GRAPH_SORT_COUNT,
	GRAPH_SORT_NAME,
	GRAPH_SORT_SELF,
};

struct graph_profile_options {
	enum graph_sort_key	sort;
	/* For the notes: the trace is from a file; the overhead, if known, and what was done. */
	bool			saved;
	struct graph_overhead	overhead;
	bool			subtracted;
	/* The file is text, which need not say what has been lost. */
	bool			from_text;
};

struct graph_view *graph_profile__new(const struct graph_profile_options *opts);

struct graph_view *graph_plain__new(const struct graph_style *style, int nr_cpus, bool header);
struct graph_view *graph_slow__new(u64 threshold, u64 limit);
struct graph_view *graph_boot__new(u64 rows);

struct graph_crash;
struct graph_stacks;

struct graph_open_options {
	/* They need not be there until the trace has ended. */
	const struct graph_stacks	*stacks;
	/* If not NULL, the task that it has printed is left out. */
	const struct graph_crash	*crash;
};

struct graph_view *graph_open__new(const struct graph_open_options *opts);

struct graph_btf;

struct graph_errors_options {
	bool			any;
	DECLARE_BITMAP(wanted, MAX_ERRNO + 1);
	bool			show_args;
	/* funcgraph-retval-hex is known to be off, so a result in hex is no error. */
	bool			decimal;
	/* Zero for no limit. */
	u64			limit;
};

const char *graph_errors__name(int error);
int graph_errors__number(const char *name);
struct graph_view *graph_errors__new(const struct graph_errors_options *opts,
				     struct graph_btf *btf);

struct graph_view *graph_folded__new(bool rooted);
struct graph_view *graph_chrome__new(void);

struct dat_summary;

struct graph_view *graph_perfetto__new(const struct dat_summary *summary);

#endif /* __PERF_FTRACE_VIEWS_H */
