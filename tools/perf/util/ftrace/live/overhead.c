// SPDX-License-Identifier: GPL-2.0
/*
 * What the graph tracer adds to a call, from a system call that does next to
 * nothing. How much longer that takes when it is traced is the whole of it, and
 * the duration that the tracer gives it is the part inside the call.
 *
 * Each figure is the median of the rounds, for an interrupt spoils only a few.
 */
#include <errno.h>
#include <sched.h>
#include <stdlib.h>
#include <time.h>
#include <linux/kernel.h>
#include <linux/time64.h>

#include "ftrace/live/overhead.h"
#include "ftrace/live/reader.h"

#define ROUNDS	15
#define CALLS	200

struct round {
	struct graph_view	view;
	u64			calls;
	u64			leaves;
	u64			leaf_time;
};

static u64 now(void)
{
	struct timespec ts;

	clock_gettime(CLOCK_MONOTONIC, &ts);
	return (u64)ts.tv_sec * NSEC_PER_SEC + ts.tv_nsec;
}

static u64 time_round(void)
{
	u64 start = now();

	for (int i = 0; i < CALLS; i++)
		sched_get_priority_max(SCHED_OTHER);

	return now() - start;
}

static int compare(const void *a, const void *b)
{
	return (*(const u64 *)a > *(const u64 *)b) - (*(const u64 *)a < *(const u64 *)b);
}

static u64 median(u64 *values)
{
	qsort(values, ROUNDS, sizeof(*values), compare);
	return values[ROUNDS / 2];
}

/* To be called before the tracer is chosen. The result is for the next function. */
u64 graph_overhead__untraced(void)
{
	u64 times[ROUNDS];

	for (int i = 0; i < ROUNDS; i++)
		times[i] = time_round();

	return median(times);
}

static int round__leave(struct graph_view *view, struct graph_task *task __maybe_unused,
			struct graph_call *call, const struct graph_line *line __maybe_unused)
{
	struct round *round = container_of(view, struct round, view);

	/* Some machines have wrappers round a system call. */
	round->calls++;
	if (!call->children) {
		round->leaves++;
		round->leaf_time += call->duration;
	}

	return 0;
}

/* GRAPH_OVERHEAD_FUNC alone is being traced into @buffers. */
int graph_overhead__measure(struct graph_overhead *overhead, u64 untraced,
			    struct ftrace_buffers *buffers)
{
	struct round round = { .view = { .needs_durations = true, .leave = round__leave } };
	struct graph_calls *calls = graph_calls__new(&round.view, &(struct graph_options){});
	struct graph_reader *reader = calls ? graph_reader__new_nameless(buffers, calls) : NULL;
	u64 whole[ROUNDS], inside[ROUNDS];
	int ret = reader ? 0 : -ENOMEM;

	for (int i = 0; !ret && i < ROUNDS; i++) {
		u64 traced = time_round();

		round.calls = 0;
		round.leaves = 0;
		round.leaf_time = 0;
		ret = graph_reader__read(reader, true);
		if (!ret && !round.leaves)
			ret = -ENODATA;
		if (ret)
			break;

		whole[i] = (traced - min(traced, untraced)) / round.calls;
		inside[i] = round.leaf_time / round.leaves;
	}

	graph_reader__delete(reader);
	graph_calls__delete(calls);
	if (ret)
		return ret;

	overhead->call = median(whole);
	overhead->inside = min_t(u64, median(inside), overhead->call);
	return 0;
}
