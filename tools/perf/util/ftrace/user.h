/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_USER_H
#define __PERF_FTRACE_USER_H

#include <linux/compiler.h>
#include <linux/list.h>

#include "debug.h"
#include "ftrace/user-funcs.h"

struct perf_thread_map;

/* Which functions of programs and libraries are to be traced. */
struct ftrace_user {
	/* Of filter_entry: "FILE:PATTERN,...". */
	const struct list_head		*specs;
	bool				force_returns;
	/* What is traced: a command, and tasks that are there already. Either may be NULL. */
	const char			*command;
	struct perf_thread_map		*threads;
	/* Has perf been told to end? */
	bool				(*is_done)(void);
};

#ifdef HAVE_LIBDW_SUPPORT

int ftrace_user__start(const struct ftrace_user *user, const char *instance,
		       struct graph_user_funcs *funcs);

#else

static inline int ftrace_user__start(const struct ftrace_user *user __maybe_unused,
				     const char *instance __maybe_unused,
				     struct graph_user_funcs *funcs __maybe_unused)
{
	pr_err("--user needs a perf that is built with libdw.\n");
	return -1;
}

#endif /* HAVE_LIBDW_SUPPORT */

#endif /* __PERF_FTRACE_USER_H */
