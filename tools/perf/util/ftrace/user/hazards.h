/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_USER_HAZARDS_H
#define __PERF_FTRACE_USER_HAZARDS_H

#include <stdbool.h>

/* What a file may do that a pending return probe can break. */
enum user_habit {
	USER_THROWS,
	USER_CANCELS,
	USER_UNWINDS,
	USER_CLEANS_UP,
	USER_SWITCHES_STACKS,
	USER_HAS_SIGNAL_STACK,
	USER_LONGJMPS,
	USER_THUMB,
	/* It calls what goes by its caller's file. That is worth a warning, but no more. */
	USER_CALLS_LOADER,
};

/* What is done with a function. Where several of these hold, the last counts. */
enum user_verdict {
	USER_TRACE,
	/* Only its entry is probed. */
	USER_CALLS_BACK,
	USER_KNOWS_CALLER,
	/* It is not probed. */
	USER_REFUSED,
	USER_NO_THUMB,
	USER_INDIRECT,
	USER_NOT_CALLED,
	USER_NR_VERDICTS,
};

unsigned int user_habits__of_symbol(const char *name, bool defined, bool in_library);
const char *user_habits__hazard(unsigned int habits, bool old_arm);
enum user_verdict user_verdict__of_name(const char *name);
const char *user_verdict__text(enum user_verdict verdict);

#endif /* __PERF_FTRACE_USER_HAZARDS_H */
