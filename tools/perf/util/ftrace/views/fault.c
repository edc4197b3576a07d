// SPDX-License-Identifier: GPL-2.0
/*
 * Find where in a crashed task's history the fault is. Tracing goes on for a while after
 * it: through the fault's handler and, in some kernels, the printing of the first lines
 * of the report. None of that led to the crash.
 */
#include <string.h>
#include <linux/kernel.h>

#include "ftrace/views/history.h"

enum handler {
	NO_HANDLER,
	/* The first that is traced after a fault. */
	HANDLER_FIRST,
	HANDLER_LATER,
};

/* @func may have what the compiler adds, such as ".part.0". */
static bool is_among(const char *func, const char * const *names, size_t nr)
{
	size_t len = strcspn(func, ".");

	for (size_t i = 0; i < nr; i++) {
		if (!strncmp(func, names[i], len) && !names[i][len])
			return true;
	}

	return false;
}

/* These do not return, and it is in them that the report is printed. */
bool graph_fault__is_fatal(const char *func)
{
	static const char * const names[] = {
		"die", "die_kernel_fault", "__bad_page_fault", "oops_begin", "oops_enter",
		"panic", "vpanic",
	};

	return is_among(func, names, ARRAY_SIZE(names));
}

static enum handler handler_of(const struct graph_step *step)
{
	static const char * const first[] = {
		"panic",
		/* ARM */
		"do_DataAbort", "do_PrefetchAbort", "do_undefinstr", "bad_mode",
		/* PowerPC */
		"___do_page_fault", "do_program_check",
	};
	static const char * const later[] = {
		"do_page_fault", "search_exception_tables",
		/* A panic dumps the trace from a notifier. */
		"atomic_notifier_call_chain", "notifier_call_chain",
		/* ARM */
		"do_translation_fault", "do_sect_fault", "do_alignment", "do_bad_area",
		"do_kernel_address_page_fault", "__do_kernel_fault", "arm_notify_die",
		/* PowerPC */
		"bad_page_fault", "hash__do_page_fault", "hash_page_mm", "_exception",
		"exception_common", "die_mce",
	};
	const char *func = step->func->name;

	if (is_among(func, first, ARRAY_SIZE(first)))
		return HANDLER_FIRST;
	if (is_among(func, later, ARRAY_SIZE(later)) || graph_fault__is_fatal(func))
		return HANDLER_LATER;

	return NO_HANDLER;
}

/* The outermost of the open calls that handle the crash, or -1. */
static int find_handler(const struct graph_history *history, const struct graph_frames *frames)
{
	bool adjoins = true;
	int found = -1;

	for (int i = history->nr - 1; i >= 0; i--) {
		const struct graph_step *step = &history->steps[i];
		enum handler handler = step->open ? handler_of(step) : NO_HANDLER;

		if (!step->open)
			continue;

		/* The backtrace starts at the fault, or in panic(). */
		if (graph_frames__find(frames, step->func->name) >= 0 &&
		    !graph_fault__is_fatal(step->func->name))
			break;

		/* Without a backtrace, a function in between may be the one that crashed. */
		if (handler == NO_HANDLER && found >= 0) {
			if (!frames->nr)
				break;
			adjoins = false;
		}

		if (handler == HANDLER_FIRST)
			return i;
		if (handler == HANDLER_LATER && adjoins)
			found = i;
	}

	return found;
}

/* Set @before to how many of the steps came before the fault. @frames is its backtrace. */
enum graph_fault graph_fault__find(const struct graph_history *history,
				   const struct graph_frames *frames, int *before)
{
	const struct graph_step *steps = history->steps;
	int start = find_handler(history, frames);
	bool whole;

	/* If the trace ends where PowerPC finds that it has no fixup, no handler is open. */
	if (start < 0 && history->nr &&
	    !strcmp(steps[history->nr - 1].func->name, "search_exception_tables") &&
	    graph_frames__find(frames, "search_exception_tables") < 0)
		start = history->nr - 1;

	*before = start < 0 ? history->nr : start;
	if (start < 0)
		return GRAPH_FAULT_UNSEEN;

	whole = handler_of(&steps[start]) == HANDLER_FIRST || !steps[start].depth;

	/* PowerPC's outermost handlers cannot be traced, and some of their calls have returned. */
	while (handler_of(&steps[start]) != HANDLER_FIRST && start && !steps[start - 1].open &&
	       (handler_of(&steps[start - 1]) != NO_HANDLER ||
		steps[start - 1].func->role == GRAPH_IRQ_ENTER)) {
		start--;
		whole |= handler_of(&steps[start]) == HANDLER_FIRST && steps[start].entered;
	}

	for (int i = 0; i < start; i++)
		whole |= steps[i].open;

	*before = whole ? start : 0;
	return whole ? GRAPH_FAULT_SEEN : GRAPH_FAULT_OVERWRITTEN;
}
