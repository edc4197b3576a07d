// SPDX-License-Identifier: GPL-2.0
/*
 * What a task was doing when it crashed the kernel. An oops names the task only after
 * the dump of the trace, so every task's history is kept until then. That is done in a
 * model of its own, as the report that follows may be of only some of the calls.
 */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <linux/kernel.h>
#include <linux/string.h>
#include <linux/zalloc.h>

#include "debug.h"
#include "ftrace/crash.h"
#include "ftrace/read/oops.h"
#include "ftrace/read/pstore.h"
#include "ftrace/views/history.h"

/* How many lines before an oops its fault may be announced. */
#define FAULT_LINES	16

struct graph_crash {
	const char		*file;
	/* The report that is being read, and the first of those before it that had no dump. */
	struct graph_oops	oops;
	struct graph_oops	first;
	u64			others;
	/* A later crash has begun, and this one is to be shown. */
	bool			settled;
	/* The next boot has begun. */
	bool			rebooted;

	char			fault[GRAPH_OOPS_TEXT];
	int			fault_lines;
	bool			in_pstore;
	bool			in_dump;
	/* The last line closed a dump. */
	bool			after_dump;

	/* NULL until there is a line of a trace. */
	struct graph_calls	*calls;
	struct graph_histories	histories;
	/* The lines that come now are not of the crash's trace. */
	bool			deaf;

	/* What has been printed. */
	const struct graph_task	*task;
};

static bool has_calls(const struct graph_crash *crash)
{
	return !list_empty(&crash->histories.all);
}

static void forget_calls(struct graph_crash *crash)
{
	graph_calls__delete(crash->calls);
	crash->calls = NULL;
	graph_histories__exit(&crash->histories);
	graph_histories__init(&crash->histories);
	crash->histories.stop_at = graph_fault__is_fatal;
	crash->deaf = false;
}

static int take_trace(struct graph_crash *crash, const struct graph_line *line)
{
	/* A dump has no header. Nothing need be kept of a trace that was saved in good order. */
	if (line->kind == GRAPH_HEADER)
		crash->deaf |= !crash->oops.begun || has_calls(crash);
	if (crash->deaf)
		return 0;

	if (!crash->calls)
		crash->calls = graph_calls__new(&crash->histories.view,
						&(struct graph_options){ .file = crash->file });

	return crash->calls ? graph_calls__take(crash->calls, line) : -ENOMEM;
}

static void take_cause(struct graph_crash *crash, const char *cause)
{
	struct graph_oops *oops = &crash->oops;
	bool is_end = strstr(cause, " ]---");

	if (!crash->rebooted && graph_oops__leads_to(oops, cause)) {
		if (!*oops->cause)
			graph_oops__set_cause(oops, cause);
		return;
	}

	crash->others += oops->begun && !(is_end && crash->settled);
	crash->settled |= oops->begun && has_calls(crash);
	if (crash->settled)
		return;

	if (oops->begun && !crash->first.begun)
		crash->first = *oops;
	else
		graph_oops__exit(oops);

	/* If the log has only the end of a panic, the calls before that are its dump. */
	if (!is_end)
		forget_calls(crash);

	*oops = (struct graph_oops){ .begun = true, .is_panic = strstarts(cause, "Kernel panic") };
	oops->has_start = !is_end;
	crash->rebooted = false;
	crash->in_dump = false;
	graph_oops__set_cause(oops, cause);
	if (crash->fault_lines && !oops->is_panic)
		strcpy(oops->fault, crash->fault);
}

static int take_log(struct graph_crash *crash, const char *str)
{
	const char *fault = graph_oops__find_fault(str), *cause = graph_oops__find_cause(str);
	bool after_dump = crash->after_dump;

	/* The line between two tasks' calls is longer, and starts with a blank. */
	crash->after_dump = strstr(str, "---------------------------------") &&
			    !strstr(str, "----------------------------------");
	if (crash->after_dump)
		crash->in_dump = !crash->in_dump && !has_calls(crash);

	if (cause) {
		take_cause(crash, cause);
	} else if (fault) {
		graph_text__copy((struct graph_text){ fault, strlen(fault) }, crash->fault,
				 sizeof(crash->fault));
		crash->fault_lines = FAULT_LINES;
	} else if (crash->fault_lines) {
		crash->fault_lines--;
	}

	if (crash->settled)
		return 0;

	crash->in_pstore |= graph_pstore__is_crash(str);

	/* The start of the log is gone, but only an oops goes on like this from a dump. */
	if (after_dump && has_calls(crash) && strstr(str, "Modules linked in:"))
		crash->oops.begun = true;

	/* Another instance's calls would be mixed up with these. */
	if (strstr(str, "Dumping ftrace ") && crash->oops.begun)
		crash->deaf |= has_calls(crash);

	if (strstr(str, "Linux version ") && crash->oops.begun) {
		crash->rebooted = true;
		crash->deaf = true;
	}

	/* A backtrace in the middle of the dump is another CPU's. */
	if (!crash->oops.begun || cause || crash->in_dump || crash->rebooted)
		return 0;

	return graph_oops__take(&crash->oops, str);
}

/* Take each line of a text. One of the crash's report or a later crash is made GRAPH_IGNORED. */
int graph_crash__take(struct graph_crash *crash, const char *str, struct graph_line *line)
{
	int ret;

	if (crash->settled)
		line->kind = GRAPH_IGNORED;
	if (line->kind != GRAPH_UNKNOWN && line->kind != GRAPH_IGNORED)
		return take_trace(crash, line);

	ret = take_log(crash, str);
	if (crash->oops.begun && !crash->in_dump)
		line->kind = GRAPH_IGNORED;

	return ret;
}

/* How sure it is that @history is of the task that crashed. Zero says that it is not. */
static int likelihood(const struct graph_history *history, const struct graph_oops *oops)
{
	const struct graph_task *task = history->task;
	int before;
	bool faulted = graph_fault__find(history, &oops->frames, &before) != GRAPH_FAULT_UNSEEN;

	if (!history->nr)
		return 0;

	/* Any task may be in a page fault that does no harm. */
	if (!oops->has_task)
		return history->final;

	/* Each CPU has a task 0. */
	if ((task->pid >= 0 && task->pid != oops->pid) ||
	    (task->pid <= 0 && task->cpu != oops->cpu))
		return 0;

	/* Without a task column, a CPU's lines are not known to be any one task's. */
	return 1 + 2 * faulted + (task->pid >= 0);
}

static const struct graph_history *find_history(const struct graph_crash *crash,
						const struct graph_oops *oops)
{
	const struct graph_history *history, *found = NULL;
	int best = 0;

	list_for_each_entry(history, &crash->histories.all, list) {
		int likely = likelihood(history, oops);

		if (likely > best) {
			best = likely;
			found = history;
		}
	}

	return found;
}

static void print_heading(const struct graph_oops *oops, const struct graph_history *history)
{
	char who[64];

	if (oops->has_task)
		scnprintf(who, sizeof(who), "%s-%d on CPU %d", oops->comm, oops->pid, oops->cpu);
	else if (history)
		graph_task__describe(history->task, who, sizeof(who));
	else
		scnprintf(who, sizeof(who), "a task that the log does not name");

	printf("# The kernel crashed in %s\n", who);
	if (*oops->fault)
		printf("# %s\n", oops->fault);
	if (*oops->cause)
		printf("# %s\n", oops->cause);
	if (oops->has_pc && oops->frames.nr)
		printf("# The fault was at %s\n", oops->frames.names[0]);
}

static void print_calls(const struct graph_oops *oops, const struct graph_history *history)
{
	struct graph_chain chain = {
		.steps	= history->steps,
		.frames	= &oops->frames,
		.exact	= true,
	};
	enum graph_fault fault = graph_fault__find(history, &oops->frames, &chain.nr);

	/* Tracing may have stopped long before, or these may be the calls of another task. */
	chain.later = fault == GRAPH_FAULT_UNSEEN;
	graph_chain__print_open(&chain);

	if (fault == GRAPH_FAULT_OVERWRITTEN) {
		puts("# What followed the fault has overwritten the calls before it.");
		puts("# Use a larger buffer, or trace fewer functions.");
	} else if (fault == GRAPH_FAULT_SEEN) {
		graph_chain__print_last(&chain, "Its last calls before the fault");
	} else {
		puts("# The fault is not in the trace, which may end before it or after it.");
		graph_chain__print_last(&chain, history->task->pid < 0 ?
					"The last traced calls on that CPU" :
					"Its last traced calls");
	}
}

/* The text is at its end. Print the crash, if there was one. */
void graph_crash__print(struct graph_crash *crash)
{
	bool traced = has_calls(crash);
	const struct graph_oops *oops = &crash->oops;
	const struct graph_history *history;

	if (!traced && crash->first.begun)
		oops = &crash->first;
	if (!oops->begun && !(crash->in_pstore && traced))
		return;

	history = find_history(crash, oops);
	print_heading(oops, history);

	if (history) {
		crash->task = history->task;
		print_calls(oops, history);
	} else {
		graph_chain__print_open(&(struct graph_chain){ .frames = &oops->frames });
	}

	if (!traced)
		printf("# The log has no dump of a function graph. See ftrace_dump_on_oops.\n");
	else if (!history && oops->has_task)
		printf("# The dump has no call of that task.\n");
	else if (!history && oops->has_start)
		puts("# The end of its report is missing. --open shows where each task was.");
	else if (!history)
		puts("# The start of its report is missing. --open shows where each task was.");

	if (crash->others)
		printf("# The log tells of other crashes too, which are left out.\n");

	putchar('\n');
	fflush(stdout);
}

/* Has graph_crash__print() dealt with @task, which is of another model? */
bool graph_crash__is_of(const struct graph_crash *crash, const struct graph_task *task)
{
	return crash && crash->task && crash->task->pid == task->pid &&
	       (task->pid > 0 || crash->task->cpu == task->cpu);
}

/* @file is for messages. Returns NULL for want of memory. */
struct graph_crash *graph_crash__new(const char *file)
{
	struct graph_crash *crash = zalloc(sizeof(*crash));

	if (crash) {
		crash->file = file;
		graph_histories__init(&crash->histories);
		crash->histories.stop_at = graph_fault__is_fatal;
	}

	return crash;
}

void graph_crash__delete(struct graph_crash *crash)
{
	if (!crash)
		return;

	forget_calls(crash);
	graph_oops__exit(&crash->oops);
	graph_oops__exit(&crash->first);
	free(crash);
}
