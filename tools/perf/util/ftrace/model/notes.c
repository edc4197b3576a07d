// SPDX-License-Identifier: GPL-2.0
/* What is said on stderr of a graph trace: what it lacks, and what it leaves unfinished. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <linux/time64.h>

#include "debug.h"
#include "ftrace/model/model.h"
#include "strbuf.h"

static int add_stack(struct strbuf *text, const struct graph_call *call)
{
	if (call->level && (add_stack(text, call->parent) || strbuf_addstr(text, " > ")))
		return -ENOMEM;

	return strbuf_addstr(text, call->func->name);
}

static char *describe_running(const struct graph_task *task, const struct graph_call *root)
{
	struct strbuf text = STRBUF_INIT;
	char who[64];

	graph_task__describe(task, who, sizeof(who));
	if (strbuf_addf(&text, "%.3f ms%s in %s: ", (double)root->duration / NSEC_PER_MSEC,
			root->end == GRAPH_RUNNING ? "" : " or more", who) ||
	    add_stack(&text, task->top)) {
		strbuf_release(&text);
		return NULL;
	}

	return strbuf_detach(&text, NULL);
}

/* The trace has ended with @task in calls, which have been timed, and may be @counted. */
int graph_notes__add_running(struct graph_calls *calls, struct graph_task *task, bool counted)
{
	struct graph_running *running = &calls->at_end;
	const struct graph_call *root = NULL;
	int i = min_t(u64, running->tasks, MAX_LISTED);
	bool shown = false;
	char *text;

	for (struct graph_call *call = task->top; call && call->level >= 0; call = call->parent) {
		shown |= call->func->shown;
		root = call;
	}

	if (!shown || !task->pid)
		return 0;

	running->tasks++;
	running->counted |= counted;
	running->unsure |= root->end != GRAPH_RUNNING;

	while (i && running->listed[i - 1].duration < root->duration)
		i--;
	if (i == MAX_LISTED)
		return 0;

	text = describe_running(task, root);
	if (!text)
		return -ENOMEM;

	free(running->listed[MAX_LISTED - 1].text);
	memmove(running->listed + i + 1, running->listed + i,
		(MAX_LISTED - 1 - i) * sizeof(running->listed[0]));
	running->listed[i].duration = root->duration;
	running->listed[i].text = text;

	return 0;
}

static void print_running(struct graph_calls *calls)
{
	const struct graph_running *running = &calls->at_end;

	pr_warning("Note: these calls had not returned when the trace ended.%s\n",
		   running->counted ? " Their time so far is counted." : "");

	for (int i = 0; i < MAX_LISTED && running->listed[i].text; i++)
		pr_warning("  %s\n", running->listed[i].text);
	if (running->tasks > MAX_LISTED)
		pr_warning("  and those of %" PRIu64 " more tasks\n", running->tasks - MAX_LISTED);

	if (running->unsure)
		pr_warning("The trace does not say how long they went on.%s\n",
			   calls->stats.columns & GRAPH_TIME ? "" :
			   " Trace with the option funcgraph-abstime.");
}

/* Is there anything in the file that the view can use? */
bool graph_notes__check_file(struct graph_calls *calls)
{
	const struct graph_stats *stats = &calls->stats;
	const char *file = calls->opts.file;

	if ((stats->calls || stats->unfinished) && (stats->entries || !calls->view->needs_entries))
		return true;
	if (stats->switches && calls->view->shows_switches && !hashmap__size(&calls->funcs))
		return true;

	if (stats->calls)
		pr_err("%s has only returns, and this report needs every call. Trace without tracing_thresh.\n",
		       file);
	else if (calls->untimed && !(stats->columns & GRAPH_DURATION))
		pr_err("%s has no durations. Trace with the options funcgraph-duration and context-info.\n",
		       file);
	else if (hashmap__size(&calls->funcs) && calls->opts.roots_are_syscalls)
		pr_err("%s has no system call. Name the outermost functions with -G.\n", file);
	else if (hashmap__size(&calls->funcs))
		pr_err("%s has no call of the functions that were asked for.\n", file);
	else if (*calls->tracer && strcmp(calls->tracer, "function_graph"))
		pr_err("%s is from the tracer '%s', not from function_graph.\n", file,
		       calls->tracer);
	else
		pr_err("%s has no lines from the function_graph tracer.\n", file);

	return false;
}

/* Say in what ways the file fell short. */
static void explain_file(struct graph_calls *calls)
{
	const struct graph_stats *stats = &calls->stats;

	if (stats->traces > 1)
		pr_warning("Note: %" PRIu64 " traces were added together.\n"
			   "A call that is in several of them is counted each time.\n",
			   stats->traces);
	if (!stats->entries && !calls->view->expects_returns)
		pr_warning("Note: the trace has only returns. With tracing_thresh, faster calls are left out.\n");
	else if (stats->entries && stats->partial)
		pr_warning("Note: %" PRIu64
			   " calls began before the trace did, or have parts missing.\n",
			   stats->partial);
	if (!stats->entries && calls->opts.roots && !list_empty(calls->opts.roots))
		pr_warning("Note: with only returns, a function that is asked for comes without what it calls.\n");
	if (!stats->entries && (stats->columns & (GRAPH_CPU | GRAPH_TASK)) == GRAPH_CPU)
		pr_warning("Note: a task that moves between CPUs may be taken for two, unless funcgraph-proc is on.\n");
	if (stats->unfinished && !calls->enough)
		pr_warning("Note: %" PRIu64 " calls do not return in the trace.\n",
			   stats->unfinished);
	if (stats->guessed_moves)
		pr_warning("Note: %" PRIu64 " moves between CPUs were inferred.\n"
			   "The option funcgraph-proc makes them certain.\n",
			   stats->guessed_moves);
	if (calls->skipped_idle)
		pr_warning("Note: the idle tasks are left out. Only the option funcgraph-cpu tells them apart.\n");
	if (!(stats->columns & (GRAPH_CPU | GRAPH_TASK)))
		pr_warning("Note: with neither funcgraph-cpu nor funcgraph-proc, the trace is taken to be of one CPU.\n");
}

/* What goes with a result. */
void graph_notes__print(struct graph_calls *calls)
{
	if (calls->stats.skipped)
		pr_warning("Warning: %" PRIu64 " lines were skipped, as damaged or foreign.\n",
			   calls->stats.skipped);
	if (calls->opts.file && (calls->stats.calls || calls->stats.unfinished))
		explain_file(calls);
	if (calls->user)
		graph_user__print_notes(calls);
	if (calls->at_end.tasks)
		print_running(calls);
}

void graph_notes__missed(u64 count)
{
	pr_err("Warning: the kernel could not hook %" PRIu64 " calls, which may be missing.\n"
	       "Its log names the first function.\n", count);
}

/* Returns whether there were any. If perf is tracing, it has a better count of the events. */
bool graph_notes__print_losses(struct graph_calls *calls)
{
	const struct graph_stats *stats = &calls->stats;

	if (stats->gaps && calls->opts.file)
		pr_err("Warning: the trace lost events in %" PRIu64 " places, at least %" PRIu64
		       " in all, so calls are missing.\n"
		       "Trace again with a larger buffer_size_kb, or with fewer functions.\n",
		       stats->gaps, max(stats->lost, stats->gaps));
	if (stats->console_gaps)
		pr_err("Warning: the console dropped lines in %" PRIu64
		       " places, so calls are missing.\n"
		       "Boot with a larger log_buf_len, or dump a smaller trace.\n",
		       stats->console_gaps);
	if (stats->too_deep)
		pr_err("Warning: %" PRIu64
		       " calls were too deep for the kernel's shadow stack, and are missing.\n"
		       "Trace fewer functions, or stop the other graph tracers and fprobes, which share that stack.\n",
		       stats->too_deep);
	if (stats->user_too_deep)
		pr_err("Warning: %" PRIu64
		       " calls of user functions are missing, as the kernel follows only 64 at a time in a task.\n"
		       "Leave out the functions that recurse, as in --user 'PROGRAM:*,!NAME'.\n",
		       stats->user_too_deep);
	if (stats->unhooked)
		graph_notes__missed(stats->unhooked);
	if (stats->probe_missed)
		pr_err("Warning: return probes missed %" PRIu64
		       " calls%s, so their events are missing.\n"
		       "Give them a larger maxactive, as in r1000:name or f1000:name.\n",
		       stats->probe_missed, stats->probe_missed_more ? " or more" : "");

	return stats->gaps || stats->console_gaps || stats->too_deep || stats->unhooked ||
	       stats->probe_missed || stats->user_too_deep;
}

void graph_notes__free(struct graph_calls *calls)
{
	for (int i = 0; i < MAX_LISTED; i++)
		free(calls->at_end.listed[i].text);
}
