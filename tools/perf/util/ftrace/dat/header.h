/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_DAT_HEADER_H
#define __PERF_FTRACE_DAT_HEADER_H

#include "ftrace/dat/format.h"

/* The caller sets the first three members, and the others to zero. */
struct dat_header {
	const char	*instance;
	int		nr_cpus;
	/* The calls have their arguments. */
	bool		args;
	/* What a module would take with it if it were unloaded. */
	char		*events;
	size_t		events_size;
	char		*kallsyms;
	u64		modules;
};

int dat_header__start(struct dat_header *header);
void dat_header__follow_modules(struct dat_header *header);
char *dat_header__make(const struct dat_header *header, const struct graph_run *run, size_t *size);
void dat_header__exit(struct dat_header *header);

#endif /* __PERF_FTRACE_DAT_HEADER_H */
