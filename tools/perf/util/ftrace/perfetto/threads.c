// SPDX-License-Identifier: GPL-2.0
/* The threads of a timeline: their names, their processes and their tracks. */
#include <errno.h>
#include <stdlib.h>
#include <linux/kernel.h>
#include <linux/zalloc.h>

#include "ftrace/dat/file.h"
#include "ftrace/perfetto/timeline.h"

/* The process of the threads that stand for what is not known. No kernel gives out this PID. */
#define STAND_IN_TGID	9000000
/* The kernel's DEFAULT_PRIO, for a thread that has had no switch. */
#define USUAL_PRIO	120
/* The kernel's text has this for a name that it has forgotten, and so many bytes of another. */
#define NO_NAME		"<...>"
#define CUT_NAME	7

static size_t hash_key(long key, void *ctx __maybe_unused)
{
	return key;
}

static bool same_key(long a, long b, void *ctx __maybe_unused)
{
	return a == b;
}

/* Each CPU has an idle task, and one for the lines whose task the trace does not name. */
static struct timeline_thread *get_thread(struct timeline *timeline, int pid, int cpu)
{
	long key = pid > 0 ? pid : -2 * cpu - !!pid;
	struct timeline_thread *thread;

	if (hashmap__find(&timeline->threads, key, &thread))
		return thread;

	thread = zalloc(sizeof(*thread));
	if (!thread || hashmap__add(&timeline->threads, key, thread)) {
		free(thread);
		return NULL;
	}

	thread->task = (struct perfetto_task){ .pid = pid, .prio = USUAL_PRIO };
	thread->tgid = pid;
	thread->cpu = cpu;
	return thread;
}

static bool is_new_name(const struct timeline_thread *thread, struct graph_text comm)
{
	const char *old = thread->task.comm;

	if (!comm.len || (comm.len == strlen(NO_NAME) && !memcmp(comm.str, NO_NAME, comm.len)))
		return false;

	return strncmp(old, comm.str, comm.len) || (comm.len != CUT_NAME && strlen(old) > comm.len);
}

/* @pid is negative for whichever task is on @cpu. @comm may be empty. */
struct timeline_thread *timeline__thread(struct timeline *timeline, int pid, int cpu,
					 struct graph_text comm)
{
	struct timeline_thread *thread = get_thread(timeline, pid, cpu);

	if (!thread)
		return NULL;

	if (pid > 0 && is_new_name(thread, comm))
		graph_text__copy(comm, thread->task.comm, sizeof(thread->task.comm));

	thread->used = true;
	return thread;
}

/* What has @cpu while the trace does not say who does. */
struct timeline_thread *timeline__stand_in(struct timeline *timeline, int cpu, bool lost)
{
	struct timeline_thread *thread;

	if (!timeline__thread(timeline, STAND_IN_TGID, cpu, text_of("(unknown)")))
		return NULL;

	thread = timeline__thread(timeline, STAND_IN_TGID + 1 + 2 * cpu + lost, cpu,
				  text_of(lost ? "(events lost)" : "(not traced)"));
	if (thread)
		thread->tgid = STAND_IN_TGID;

	return thread;
}

u32 timeline__track(struct timeline *timeline, struct timeline_thread *thread)
{
	char name[32];

	if (thread->track)
		return thread->track;

	thread->track = perfetto__new_track(timeline->out);
	if (thread->task.pid > 0) {
		perfetto__describe_thread(timeline->out, thread->track, thread->tgid,
					  thread->task.pid, "");
	} else {
		/* To Perfetto, all the idle tasks would be one thread. */
		scnprintf(name, sizeof(name), "CPU %d: %s", thread->cpu,
			  thread->task.pid ? "unnamed task" : "idle task");
		perfetto__describe_track(timeline->out, thread->track, name);
	}

	return thread->track;
}

/* This is left to the end, for Perfetto has one name for a thread, and the last is the best. */
void timeline__name_threads(struct timeline *timeline)
{
	struct hashmap_entry *entry;
	size_t bucket;

	hashmap__for_each_entry(&timeline->threads, entry, bucket) {
		struct timeline_thread *leader, *thread = entry->pvalue;

		if (!thread->used || thread->task.pid <= 0)
			continue;

		perfetto__describe_thread(timeline->out,
					  thread->track ?: perfetto__new_track(timeline->out),
					  thread->tgid, thread->task.pid, thread->task.comm);

		if (!hashmap__find(&timeline->threads, thread->tgid, &leader) ||
		    leader->process_track)
			continue;

		leader->process_track = perfetto__new_track(timeline->out);
		perfetto__describe_process(timeline->out, leader->process_track, thread->tgid,
					   leader->task.comm);
	}
}

/* Start with the tasks that a recording lists. Returns zero or -ENOMEM. */
int timeline__init_threads(struct timeline *timeline, const struct dat_summary *summary)
{
	hashmap__init(&timeline->threads, hash_key, same_key, NULL);

	for (size_t i = 0; i < summary->tasks.nr; i++) {
		const struct dat_task *task = &summary->tasks.list[i];
		struct timeline_thread *thread = get_thread(timeline, task->pid, 0);

		if (!thread)
			return -ENOMEM;

		if (task->tgid)
			thread->tgid = task->tgid;
		if (*task->comm)
			graph_text__copy(text_of(task->comm), thread->task.comm,
					 sizeof(thread->task.comm));
		thread->traced |= task->traced;
	}

	return 0;
}

void timeline__free_threads(struct timeline *timeline)
{
	struct hashmap_entry *entry;
	size_t bucket;

	hashmap__for_each_entry(&timeline->threads, entry, bucket)
		free(entry->pvalue);

	hashmap__clear(&timeline->threads);
}
