/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_DAT_HEADER_H
#define __PERF_FTRACE_DAT_HEADER_H

#include "ftrace/dat/format.h"

struct dat_header_options {
	const char	*instance;
	int		nr_cpus;
	/* The calls have their arguments. */
	bool		args;
};

char *dat_header__make(const struct dat_header_options *opts, const struct graph_run *run,
		       size_t *size);

#endif /* __PERF_FTRACE_DAT_HEADER_H */
