// SPDX-License-Identifier: GPL-2.0
/*
 * The Trace Event format, which Perfetto and Chrome read. A call is written when
 * it returns or the trace ends, as a "complete" event.
 *
 * A viewer drops a call that sticks out of its caller. Durations are in
 * nanoseconds, but in text the time stamps are cut to microseconds, so a caller may
 * be drawn up to one too early. Each level of calls is therefore allowed to start one
 * more microsecond before its stamp, though never before the call in front has ended.
 */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <linux/kernel.h>
#include <linux/time64.h>
#include <linux/zalloc.h>

#include "debug.h"
#include "escape.h"
#include "ftrace/views.h"
#include "hashmap.h"

/* Tracks that no PID can be the number of. */
#define IDLE_TRACKS	0x20000000
#define UNNAMED_TRACKS	0x40000000

/* The words of a task's priv. */
enum { TASK_CURSOR, TASK_NAME_HASH };

struct chrome_call {
	u64	start;
	/* Where the next child can start. */
	u64	cursor;
	/* That of its outermost caller, for the task may get its name only later. */
	int	track;
	/* Then it is only marked where it ends, as it would cover calls that are drawn. */
	bool	no_entry;
};

struct chrome {
	struct graph_view	view;
	bool			started;
};

static void print_usecs(const char *key, u64 nsecs)
{
	printf(",\"%s\":%" PRIu64 ".%03u", key, nsecs / 1000, (unsigned int)(nsecs % 1000));
}

/* @name is a function's, and has nothing that needs escaping. */
static void start_event(struct chrome *chrome, const char *name, char phase, int track)
{
	fputs(chrome->started ? ",\n" : "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n", stdout);
	chrome->started = true;
	printf("{\"name\":\"%s\",\"ph\":\"%c\",\"pid\":%d,\"tid\":%d", name, phase, track, track);
}

/* Also names the track, if the task is new or has changed its name. */
static int track_of(struct chrome *chrome, struct graph_task *task)
{
	u64 hash = (u64)str_hash(task->comm) << 1 | 1;
	int track = task->pid;
	char who[64];

	if (track <= 0)
		track = (track ? UNNAMED_TRACKS : IDLE_TRACKS) + task->cpu;

	if (task->priv[TASK_NAME_HASH] != hash) {
		task->priv[TASK_NAME_HASH] = hash;
		graph_task__describe(task, who, sizeof(who));
		start_event(chrome, "thread_name", 'M', track);
		fputs(",\"args\":{\"name\":", stdout);
		escape__fprintf(who, strlen(who), ESCAPE_JSON, stdout);
		fputs("}}", stdout);
	}

	return track;
}

static u64 *cursor_of(struct graph_task *task, struct graph_call *call)
{
	if (!call->level)
		return &task->priv[TASK_CURSOR];

	return &((struct chrome_call *)graph_call__priv(call->parent))->cursor;
}

static int chrome__enter(struct graph_view *view, struct graph_task *task,
			 struct graph_call *call, const struct graph_line *line)
{
	struct chrome_call *priv = graph_call__priv(call);
	u64 early = line->columns & GRAPH_EXACT_TIME ? 0 :
		    min_t(u64, line->time, call->level * NSEC_PER_USEC);

	if (call->level)
		priv->track = ((struct chrome_call *)graph_call__priv(call->parent))->track;
	else
		priv->track = track_of(container_of(view, struct chrome, view), task);

	priv->start = max(*cursor_of(task, call), line->time - early);
	priv->cursor = priv->start;
	priv->no_entry = line->kind == GRAPH_RETURN;

	return 0;
}

/* @line is that of its return, or NULL. */
static void print_call(struct graph_view *view, struct graph_task *task, struct graph_call *call,
		       const struct graph_line *line)
{
	struct chrome_call *priv = graph_call__priv(call);
	u64 end = max(priv->start + call->duration, priv->cursor);
	const char *name = call->func->name;
	char marked[GRAPH_MAX_NAME + 32];

	/* Its duration is less the time of the probes, but its place on the timeline is not. */
	if (call->func->role == GRAPH_USER && line)
		end = max(end, line->return_time ?: line->time);
	else if (call->func->role == GRAPH_USER)
		end = max(end, call->start + call->duration);

	/* Its width says nothing, which has to be plain at a glance. */
	if (call->end == GRAPH_RUNNING_UNTIMED) {
		scnprintf(marked, sizeof(marked), "%s (end unknown)", name);
		name = marked;
	}

	start_event(container_of(view, struct chrome, view), name, 'X', priv->track);
	print_usecs("ts", priv->start);
	print_usecs("dur", end - priv->start);
	*cursor_of(task, call) = end;
}

static int chrome__leave(struct graph_view *view, struct graph_task *task,
			 struct graph_call *call, const struct graph_line *line)
{
	struct chrome_call *priv = graph_call__priv(call);

	if (priv->no_entry) {
		start_event(container_of(view, struct chrome, view), call->func->name, 'i',
			    priv->track);
		print_usecs("ts", priv->start);
		fputs(",\"s\":\"t\",\"args\":{\"entry\":\"not in the trace\"", stdout);
		print_usecs("duration_us", call->duration);
		fputs("}}", stdout);
		return 0;
	}

	print_call(view, task, call, line);

	if (line->result.present) {
		fputs(",\"args\":{\"line\":", stdout);
		escape__fprintf(line->body.str, line->body.len, ESCAPE_JSON, stdout);
		putchar('}');
	}

	putchar('}');
	return 0;
}

static void chrome__abandon(struct graph_view *view, struct graph_task *task,
			    struct graph_call *call)
{
	const char *what = "not in the trace";

	if (call->end == GRAPH_RUNNING)
		what = "still running when the trace ended";
	else if (call->end == GRAPH_RUNNING_UNTIMED)
		what = "not in the trace, and may have been much later";

	print_call(view, task, call, NULL);
	printf(",\"args\":{\"return\":\"%s\"}}", what);
}

static int chrome__finish(struct graph_view *view __maybe_unused, const struct graph_stats *stats)
{
	fputs("\n]}\n", stdout);
	fflush(stdout);

	if (!(stats->columns & GRAPH_TIME))
		pr_warning("Note: with no time stamps, each task's calls are put end to end. Trace with the\n"
			   "option funcgraph-abstime to see when they were.\n");

	return 0;
}

static void chrome__delete(struct graph_view *view)
{
	free(container_of(view, struct chrome, view));
}

struct graph_view *graph_chrome__new(void)
{
	struct chrome *chrome = zalloc(sizeof(*chrome));

	if (!chrome)
		return NULL;

	chrome->view = (struct graph_view){
		.call_size	 = sizeof(struct chrome_call),
		.needs_durations = true,
		.needs_body	 = true,
		.enter		 = chrome__enter,
		.leave		 = chrome__leave,
		.abandon	 = chrome__abandon,
		.finish		 = chrome__finish,
		.delete		 = chrome__delete,
	};

	return &chrome->view;
}
