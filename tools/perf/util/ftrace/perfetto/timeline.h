/* SPDX-License-Identifier: GPL-2.0 */
/* What the files of the view for Perfetto share. */
#ifndef __PERF_FTRACE_PERFETTO_TIMELINE_H
#define __PERF_FTRACE_PERFETTO_TIMELINE_H

#include <string.h>

#include "ftrace/calls.h"
#include "ftrace/perfetto/packets.h"
#include "hashmap.h"

struct dat_summary;

struct timeline_thread {
	struct perfetto_task	task;
	int			tgid;
	/* Which CPU it is of, if its PID is not positive. */
	int			cpu;
	/* Zero until it is needed. */
	u32			track;
	u32			process_track;
	/* The latest time on its track. */
	u64			cursor;
	/* How many gaps in the trace came before its latest call. */
	u64			gaps;
	/* The timeline has it, and not only the recording's list of tasks. */
	bool			used;
	/* If only some tasks were traced, it is known to be one of them. */
	bool			traced;
	bool			dead;
	/* The last thing on its track is the end of a call that has no return. */
	bool			cut;
};

struct timeline_cpu {
	int			nr;
	/* Who has it and since when. NULL if that is not known. */
	struct timeline_thread	*current;
	u64			since;
	/* That turn began with a switch; when its thread was last seen in it. */
	bool			switched;
	u64			seen;
	/* The last turn that has been written, and the state that it ended in. */
	struct timeline_thread	*drawn;
	char			drawn_state;
	/* The time of its latest line. */
	u64			last;
	/* How many times events have been lost since then; how many, if the trace says. */
	u64			gaps;
	u64			lost;
	u32			gap_track;
};

struct timeline {
	struct graph_view	view;
	struct perfetto		*out;
	struct hashmap		threads;
	struct timeline_cpu	*cpus[GRAPH_MAX_CPUS];
	/* The earliest and the latest time that is known. */
	u64			first;
	u64			last;
	/* The places where events were lost; those that are marked, and their events. */
	u64			gaps;
	u64			marked_gaps;
	u64			marked_lost;
	/* It is from perf ftrace record, so it is known how it was made. */
	bool			recorded;
	/* The trace has more switches than each task's last; only those of some tasks. */
	bool			has_switches;
	bool			some_tasks;
	bool			has_wakings;
	bool			some_cpus;
	/* The user did not ask for the scheduler's events. */
	bool			no_sched;
};

static inline struct graph_text text_of(const char *str)
{
	return (struct graph_text){ str, strlen(str) };
}

/* threads.c. A function that returns a thread returns NULL for want of memory. */
int timeline__init_threads(struct timeline *timeline, const struct dat_summary *summary);
struct timeline_thread *timeline__thread(struct timeline *timeline, int pid, int cpu,
					 struct graph_text comm);
struct timeline_thread *timeline__stand_in(struct timeline *timeline, int cpu, bool lost);
u32 timeline__track(struct timeline *timeline, struct timeline_thread *thread);
void timeline__name_threads(struct timeline *timeline);
void timeline__free_threads(struct timeline *timeline);

/* cpus.c */
int timeline__see(struct timeline *timeline, const struct graph_line *line,
		  struct timeline_thread *thread);
int timeline__switch(struct timeline *timeline, const struct graph_line *line);
int timeline__wake(struct timeline *timeline, const struct graph_line *line);
int timeline__lose(struct timeline *timeline, const struct graph_line *line);
int timeline__finish_cpus(struct timeline *timeline, bool whole);

#endif /* __PERF_FTRACE_PERFETTO_TIMELINE_H */
