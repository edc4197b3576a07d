/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_DAT_FILE_H
#define __PERF_FTRACE_DAT_FILE_H

#include <string.h>
#include <unistd.h>

#include "debug.h"
#include "ftrace/dat/format.h"
#include "ftrace/dat/tasks.h"

struct dat_file;
struct graph_btf;

/* What is known of a trace.dat before its records are read. */
struct dat_summary {
	int			nr_cpus;
	/* It is from perf, and @run is filled in. The caller sets run.hidden. */
	bool			has_run;
	struct graph_run	run;
	/* It lasts until the file is closed. */
	struct dat_tasks	tasks;
	/* The caller's, to use and to delete. If it is NULL, it is set from the file's. */
	struct graph_btf	*btf;
};

/* This does not move @fd. A pipe is never taken for one. */
static inline bool dat_file__is(int fd)
{
	char magic[sizeof(DAT_MAGIC) - 1];

	return pread(fd, magic, sizeof(magic), 0) == sizeof(magic) &&
	       !memcmp(magic, DAT_MAGIC, sizeof(magic));
}

#ifdef HAVE_LIBTRACECMD

struct dat_file *dat_file__open(int fd, const char *name, struct dat_summary *summary);
int dat_file__read(struct dat_file *file, const struct graph_style *style,
		   struct graph_calls *calls);
void dat_file__close(struct dat_file *file);

#else

static inline struct dat_file *dat_file__open(int fd __maybe_unused, const char *name,
					      struct dat_summary *summary __maybe_unused)
{
	pr_err("%s is a trace.dat, which only a perf that is built with libtracecmd can read.\n",
	       name);
	return NULL;
}

static inline int dat_file__read(struct dat_file *file __maybe_unused,
				 const struct graph_style *style __maybe_unused,
				 struct graph_calls *calls __maybe_unused)
{
	return -1;
}

static inline void dat_file__close(struct dat_file *file __maybe_unused)
{
}

#endif /* HAVE_LIBTRACECMD */

#endif /* __PERF_FTRACE_DAT_FILE_H */
