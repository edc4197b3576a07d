// SPDX-License-Identifier: GPL-2.0
/* A table of the time that each function took. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <linux/kernel.h>
#include <linux/list_sort.h>
#include <linux/zalloc.h>

#include "debug.h"
#include "ftrace/views.h"

/* How many functions a note names. */
#define MAX_NAMED	10

/* In nanoseconds, as in a row. */
struct parts {
	u64			count;
	s64			self;
	s64			sleep;
	s64			preempt;
	s64			irq;
};

struct row {
	struct list_head	list;
	const char		*name;
	u64			count;
	s64			total;
	s64			max;
	/* Of the calls that are whole, and of those that take their place if none has an entry. */
	struct parts		whole;
	struct parts		inferred;
	bool			began_early;
};

struct profile {
	struct graph_view			view;
	const struct graph_profile_options	*opts;
	struct list_head			rows;
};

/* Not in floating point, which many devices have only as a library. */
static void add_to(s64 *sum, s64 nsecs)
{
	if (__builtin_add_overflow(*sum, nsecs, sum))
		*sum = nsecs < 0 ? INT64_MIN : INT64_MAX;
}

static int profile__leave(struct graph_view *view, struct graph_task *task __maybe_unused,
			  struct graph_call *call, const struct graph_line *line __maybe_unused)
{
	struct profile *profile = container_of(view, struct profile, view);
	struct row *row = call->func->priv;

	if (!call->func->shown)
		return 0;

	if (!row) {
		row = zalloc(sizeof(*row));
		if (!row)
			return -ENOMEM;

		row->name = call->func->name;
		list_add_tail(&row->list, &profile->rows);
		call->func->priv = row;
	}

	row->count++;
	add_to(&row->total, call->total);
	if (call->total > row->max)
		row->max = call->total;

	if (!view->only_totals && (call->whole || call->inferred)) {
		struct parts *parts = call->whole ? &row->whole : &row->inferred;

		row->began_early |= call->began_early;
		parts->count++;
		add_to(&parts->self, call->self);
		if (call->all.sleep | call->all.preempt | call->all.irq) {
			add_to(&parts->sleep, call->all.sleep);
			add_to(&parts->preempt, call->all.preempt);
			add_to(&parts->irq, call->all.irq);
		}
	}

	return 0;
}

static double sort_value(const struct row *row, enum graph_sort_key key)
{
	switch (key) {
	case GRAPH_SORT_AVG:
		return (double)row->total / row->count;
	case GRAPH_SORT_MAX:
		return row->max;
	case GRAPH_SORT_COUNT:
		return row->count;
	case GRAPH_SORT_SELF:
		return row->whole.self;
	case GRAPH_SORT_NAME:
		return 0;
	case GRAPH_SORT_TOTAL:
	default:
		return row->total;
	}
}

static int compare_rows(void *arg, const struct list_head *first, const struct list_head *second)
{
	const struct row *a = list_entry(first, struct row, list);
	const struct row *b = list_entry(second, struct row, list);
	const struct profile *profile = arg;
	double more = sort_value(b, profile->opts->sort) - sort_value(a, profile->opts->sort);

	if (more > 0)
		return 1;

	return more < 0 ? -1 : strcmp(a->name, b->name);
}

static double usecs(double nsecs)
{
	return nsecs > 0 ? nsecs / 1000 : 0;
}

static void print_totals(struct profile *profile)
{
	struct row *row;

	printf("# %10s %10s %10s %10s   %s\n",
	       "Total (us)", "Avg (us)", "Max (us)", "Count", "Function");

	list_for_each_entry(row, &profile->rows, list)
		printf("%12.3f %10.3f %10.3f %10" PRIu64 "   %s\n", usecs(row->total),
		       usecs((double)row->total / row->count), usecs(row->max), row->count,
		       row->name);
}

static void print_overhead(struct profile *profile, const struct graph_stats *stats)
{
	const struct graph_overhead *overhead = &profile->opts->overhead;

	if (!overhead->call || !stats->entries)
		return;

	printf("# Tracer overhead: %u ns a call, of which %u inside it; %.3f us in all, %s\n",
	       overhead->call, overhead->inside, usecs((double)overhead->call * stats->calls),
	       profile->opts->subtracted ? "subtracted" : "included (see --subtract-overhead)");
}

/* A text need not say that its start is gone, and a whole one has such calls too. */
static void note_early_calls(struct profile *profile)
{
	struct row *row;
	int nr = 0;

	list_for_each_entry(row, &profile->rows, list) {
		if (!row->began_early)
			continue;

		if (!nr)
			pr_warning("Note: Self may be too high for these, if the start of the trace was overwritten or cut\n"
				   "off. They have calls that began before its first line on their CPU.\n");
		if (nr++ < MAX_NAMED)
			pr_warning("  %s\n", row->name);
	}

	if (nr > MAX_NAMED)
		pr_warning("  (and %d more)\n", nr - MAX_NAMED);
}

static void print_self(struct profile *profile, const struct graph_stats *stats)
{
	bool partial = false;
	struct row *row;

	if (!stats->entries)
		printf("# Self includes the calls that were faster than the threshold.\n");

	printf("# %10s %12s %12s %12s %12s %10s   %s\n", "Self (us)", "Total (us)", "Sleep (us)",
	       "Preempt (us)", "IRQ (us)", "Count", "Function");

	list_for_each_entry(row, &profile->rows, list) {
		const struct parts *parts = &row->whole;

		partial |= parts->count < row->count;
		if (parts->count)
			printf("%12.3f %12.3f %12.3f %12.3f %12.3f", usecs(parts->self),
			       usecs(row->total), usecs(parts->sleep), usecs(parts->preempt),
			       usecs(parts->irq));
		else
			printf("%12s %12.3f %12s %12s %12s", "-", usecs(row->total), "-", "-", "-");
		printf(" %10" PRIu64 "   %s\n", row->count, row->name);
	}

	fflush(stdout);
	if (stats->entries ? stats->partial : partial)
		pr_warning("Note: a call that is not all in the trace counts only in Total and Count.\n");
	if (profile->opts->from_text && !stats->entries)
		note_early_calls(profile);
	if (profile->opts->saved && !stats->switches)
		pr_warning("Note: Sleep and Preempt are estimates. They are measured in a trace that has the\n"
			   "event sched_switch and the option funcgraph-abstime.\n");
}

static int profile__finish(struct graph_view *view, const struct graph_stats *stats)
{
	struct profile *profile = container_of(view, struct profile, view);
	struct row *row;

	if (list_empty(&profile->rows)) {
		pr_warning("No call of those functions returned in the trace.\n");
		return 0;
	}

	if (!stats->entries) {
		list_for_each_entry(row, &profile->rows, list)
			row->whole = row->inferred;
	}

	list_sort(profile, &profile->rows, compare_rows);
	print_overhead(profile, stats);

	if (profile->opts->sort == GRAPH_SORT_SELF) {
		print_self(profile, stats);
		return 0;
	}

	print_totals(profile);
	return 0;
}

static void profile__delete(struct graph_view *view)
{
	free(container_of(view, struct profile, view));
}

/* @opts stays the caller's. Its overhead is not looked at until the table is printed. */
struct graph_view *graph_profile__new(const struct graph_profile_options *opts)
{
	struct profile *profile = zalloc(sizeof(*profile));

	if (!profile)
		return NULL;

	profile->view.needs_durations = true;
	profile->view.needs_entries = opts->subtracted;
	profile->view.only_totals = opts->sort != GRAPH_SORT_SELF && !opts->subtracted;
	profile->view.counts_running = true;
	profile->view.leave = profile__leave;
	profile->view.finish = profile__finish;
	profile->view.delete = profile__delete;
	profile->opts = opts;
	INIT_LIST_HEAD(&profile->rows);

	return &profile->view;
}
