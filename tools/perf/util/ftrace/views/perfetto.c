// SPDX-License-Identifier: GPL-2.0
/*
 * A timeline in Perfetto's own format. Each thread has a track with its calls and
 * events, and perfetto/cpus.c adds who had each CPU.
 *
 * A call lasts from the time stamp of its entry to that of its return, so that it
 * lines up with the events. In text the stamps are cut to microseconds. A call is
 * then moved to the end of the one before, and a caller is stretched to hold its
 * calls. Neither is by a whole microsecond, as no time goes past the true one.
 */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <linux/kernel.h>
#include <linux/zalloc.h>

#include "debug.h"
#include "ftrace/dat/file.h"
#include "ftrace/perfetto/timeline.h"
#include "ftrace/views.h"

/* With this, no sum of times in a damaged trace overflows. */
#define MAX_TIME	BIT_ULL(62)

struct timeline_call {
	/* That of its outermost caller, for the task may get its name only later. */
	struct timeline_thread	*thread;
	u64			start;
	bool			begun;
};

static struct timeline *timeline_of(struct graph_view *view)
{
	return container_of(view, struct timeline, view);
}

/* No earlier than what the thread's track already has. Returns the time that it was put at. */
static u64 put_event(struct timeline *timeline, struct timeline_thread *thread,
		     struct perfetto_event event)
{
	event.track = timeline__track(timeline, thread);
	event.time = min_t(u64, max(event.time, thread->cursor), MAX_TIME);
	perfetto__event(timeline->out, &event);

	timeline->last = max(timeline->last, event.time);
	thread->cut = false;
	return event.time;
}

/* Returns zero for want of memory. */
static u32 name_id(struct timeline *timeline, struct graph_func *func)
{
	u32 *id = func->priv;

	if (!id) {
		id = malloc(sizeof(*id));
		if (!id)
			return 0;

		*id = perfetto__intern(timeline->out, func->name);
		func->priv = id;
	}

	return *id;
}

/* Returns NULL for want of memory. */
static struct timeline_thread *see_task(struct timeline *timeline, const struct graph_task *task,
					const struct graph_line *line)
{
	struct timeline_thread *thread = timeline__thread(timeline, task->pid, line->cpu,
							  text_of(task->comm));

	if (!thread || timeline__see(timeline, line, thread))
		return NULL;

	thread->traced = true;
	thread->gaps = timeline->gaps;
	return thread;
}

static int timeline__enter(struct graph_view *view, struct graph_task *task,
			   struct graph_call *call, const struct graph_line *line)
{
	struct timeline_call *priv = graph_call__priv(call);
	struct timeline *timeline = timeline_of(view);
	struct perfetto_event event = {
		.type	= PERFETTO_BEGIN,
		.time	= line->time,
		.key	= PERFETTO_ARGS,
		.value	= line->args,
	};
	char text[64];

	priv->thread = see_task(timeline, task, line);
	if (!priv->thread)
		return -ENOMEM;
	if (call->level)
		priv->thread = ((struct timeline_call *)graph_call__priv(call->parent))->thread;
	if (!call->func->shown)
		return 0;

	event.name_id = name_id(timeline, call->func);
	if (!event.name_id)
		return -ENOMEM;

	/* It is only marked where it ends, as it would cover calls that are drawn. */
	if (line->kind == GRAPH_RETURN) {
		scnprintf(text, sizeof(text), "not in the trace; it took %" PRId64 " ns",
			  line->duration);
		event.type = PERFETTO_INSTANT;
		event.key = PERFETTO_ENTRY;
		event.value = text_of(text);
	}

	priv->start = put_event(timeline, priv->thread, event);
	priv->thread->cursor = priv->start;
	priv->begun = event.type == PERFETTO_BEGIN;
	return 0;
}

/* What follows the last '=', in each of the forms that a result is printed in. */
static struct graph_text result_of(const struct graph_line *line)
{
	const char *start, *end = line->body.str + line->body.len;
	size_t len = 0;

	start = line->result.present ? memrchr(line->body.str, '=', line->body.len) : NULL;
	if (!start)
		return text_of("");

	do {
		start++;
	} while (start < end && *start == ' ');

	while (start + len < end && start[len] != ' ' && start[len] != ')')
		len++;

	return (struct graph_text){ start, len };
}

static int timeline__leave(struct graph_view *view, struct graph_task *task,
			   struct graph_call *call, const struct graph_line *line)
{
	struct timeline_call *priv = graph_call__priv(call);
	struct timeline *timeline = timeline_of(view);
	struct perfetto_event event = {
		.type	= PERFETTO_END,
		.time	= max(line->time, line->return_time),
		.key	= PERFETTO_RET,
		.value	= result_of(line),
	};

	if (line->kind == GRAPH_RETURN && !see_task(timeline, task, line))
		return -ENOMEM;
	if (!priv->begun)
		return 0;

	if (!(line->columns & GRAPH_EXACT_TIME))
		event.time = max(event.time, priv->start + call->duration);

	priv->thread->cursor = put_event(timeline, priv->thread, event);
	return 0;
}

static void timeline__abandon(struct graph_view *view, struct graph_task *task __maybe_unused,
			      struct graph_call *call)
{
	struct timeline_call *priv = graph_call__priv(call);
	struct perfetto_event event = { .type = PERFETTO_END, .key = PERFETTO_RETURN };
	struct timeline_thread *thread = priv->thread;
	struct timeline *timeline = timeline_of(view);
	struct perfetto_event mark = { .type = PERFETTO_INSTANT, .name = text_of("(end unknown)") };

	if (!priv->begun)
		return;

	if (call->end != GRAPH_CUT)
		event.time = (call->start ?: priv->start) + call->duration;

	if (call->end == GRAPH_RUNNING) {
		event.value = text_of("still running when the trace ended");
	} else if (thread->dead) {
		event.value = text_of("none, as the task exited");
	} else {
		/* Its width says nothing, which has to be plain at a glance. */
		event.value = text_of("not in the trace");
		mark.time = event.time;
		if (!thread->cut)
			put_event(timeline, thread, mark);
	}

	thread->cursor = put_event(timeline, thread, event);
	thread->cut = true;
}

/* "name: fields" */
static struct graph_text fields_of(const struct graph_line *line)
{
	struct graph_text text = line->body;
	size_t skip = line->name.len ? min(line->name.len + 1, text.len) : 0;

	if (!text.len)
		return text;

	while (skip < text.len && text.str[skip] == ' ')
		skip++;

	return (struct graph_text){ text.str + skip, text.len - skip };
}

static int timeline__event(struct graph_view *view, const struct graph_line *line)
{
	struct timeline *timeline = timeline_of(view);
	bool has_task = line->columns & GRAPH_TASK;
	struct perfetto_event event = {
		.type	= PERFETTO_INSTANT,
		.time	= line->time,
		.name	= line->name.len ? line->name : text_of("marker"),
		.key	= PERFETTO_TEXT,
		.value	= fields_of(line),
	};
	struct timeline_thread *thread;
	u64 time;

	if (line->kind == GRAPH_LOST)
		return timeline__lose(timeline, line);
	if (line->kind == GRAPH_SCHED_SWITCH)
		return timeline__switch(timeline, line);
	if (line->kind == GRAPH_STILL_RUNNING)
		return 0;

	if (line->kind == GRAPH_STRING) {
		event.value = line->args;
	} else if (line->kind != GRAPH_EVENT) {
		event.name = text_of(line->kind == GRAPH_TOO_DEEP ? "call lost" : "return lost");
		event.value = line->body;
	}

	thread = timeline__thread(timeline, has_task ? line->pid : -1, line->cpu, line->comm);
	if (!thread || timeline__see(timeline, line, thread) ||
	    (line->wake && timeline__wake(timeline, line)))
		return -ENOMEM;

	/* The kernel records the wake-up of a task that is traced, whoever does it. */
	thread->traced |= !line->wake;
	if (line->wake == GRAPH_WAKING && timeline->no_sched)
		return 0;

	/* A call that a gap has cut off is not to be drawn up to here. */
	time = put_event(timeline, thread, event);
	if (thread->gaps == timeline->gaps)
		thread->cursor = time;

	return 0;
}

static void mark_end(struct timeline *timeline, const struct graph_stats *stats, bool whole)
{
	struct perfetto_event event = {
		.type	= PERFETTO_INSTANT,
		.time	= timeline->last,
		.track	= perfetto__new_track(timeline->out),
		.name	= text_of("end of the trace"),
	};
	char name[80];

	/* This also makes the viewer show the time up to the end, in which nothing happened. */
	perfetto__describe_track(timeline->out, event.track, "Trace");
	perfetto__event(timeline->out, &event);
	if (whole)
		return;

	scnprintf(name, sizeof(name), "at least %" PRIu64 " events lost, at an unknown time",
		  max_t(u64, stats->lost - timeline->marked_lost, 1));
	event.name = text_of(name);
	perfetto__event(timeline->out, &event);
}

static void explain(const struct timeline *timeline, const struct graph_stats *stats)
{
	if (stats->columns && !(stats->columns & GRAPH_TIME))
		pr_warning("Note: with no time stamps, each task's calls are put end to end. Trace with the\n"
			   "option funcgraph-abstime to see when they were.\n");
	else if (!timeline->has_switches)
		pr_warning("Note: there are no CPU tracks or thread states. They need the event sched_switch.\n");
	else if (timeline->some_tasks)
		pr_warning("Note: the trace has only some tasks' switches, so the rest of each CPU's time is\n"
			   "shown as \"(not traced)\". 'perf ftrace record -a' has all of them.\n");

	if (timeline->has_switches && timeline->some_cpus)
		pr_warning("Note: only some CPUs were traced. A thread keeps its last state while it is on another.\n");
}

static int timeline__finish(struct graph_view *view, const struct graph_stats *stats)
{
	struct timeline *timeline = timeline_of(view);
	/* The model counts one more gap if more was lost than the trace has marks for. */
	bool whole = stats->gaps == timeline->gaps && !stats->console_gaps;
	int ret = timeline__finish_cpus(timeline, whole);

	if (ret) {
		pr_err("Not enough memory\n");
		return ret;
	}

	mark_end(timeline, stats, whole && timeline->marked_gaps == timeline->gaps);
	timeline__name_threads(timeline);
	perfetto__flush(timeline->out);
	fflush(stdout);

	explain(timeline, stats);
	return 0;
}

static void timeline__delete(struct graph_view *view)
{
	struct timeline *timeline = timeline_of(view);

	for (int i = 0; i < GRAPH_MAX_CPUS; i++)
		free(timeline->cpus[i]);

	timeline__free_threads(timeline);
	perfetto__delete(timeline->out);
	free(timeline);
}

/* @summary is all zeros for text. */
struct graph_view *graph_perfetto__new(const struct dat_summary *summary)
{
	struct timeline *timeline = zalloc(sizeof(*timeline));
	const struct graph_run *run = &summary->run;

	if (!timeline)
		return NULL;

	timeline->view = (struct graph_view){
		.call_size	 = sizeof(struct timeline_call),
		.needs_durations = true,
		.needs_body	 = true,
		.shows_switches	 = true,
		.enter		 = timeline__enter,
		.leave		 = timeline__leave,
		.abandon	 = timeline__abandon,
		.event		 = timeline__event,
		.finish		 = timeline__finish,
		.delete		 = timeline__delete,
	};
	timeline->first = UINT64_MAX;
	timeline->last = run->end;
	timeline->recorded = summary->has_run;
	timeline->has_switches = run->has_switches;
	timeline->some_tasks = summary->has_run && !run->all_tasks;
	timeline->some_cpus = run->some_cpus;
	timeline->no_sched = run->style.no_sched;
	timeline->out = perfetto__new();

	if (!timeline__init_threads(timeline, summary) && timeline->out)
		return &timeline->view;

	timeline__delete(&timeline->view);
	return NULL;
}
