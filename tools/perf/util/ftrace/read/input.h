/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_INPUT_H
#define __PERF_FTRACE_INPUT_H

#include "ftrace/crash.h"
#include "ftrace/dat/file.h"

/* A saved trace, in text or in binary. */
struct graph_input {
	/* For messages. */
	const char		*name;
	int			fd;
	/* NULL for text, of which @summary says nothing. */
	struct dat_file		*dat;
	struct dat_summary	summary;
	/* If not NULL, a crash that the text tells of is printed once it has been read. */
	struct graph_crash	*crash;
};

int graph_input__open(struct graph_input *input, const char *path);
int graph_input__look_for_crash(struct graph_input *input);
int graph_input__read(struct graph_input *input, const struct graph_style *style,
		      struct graph_calls *calls);
void graph_input__set_options(const struct graph_input *input, struct graph_options *opts);
void graph_input__close(struct graph_input *input);

#endif /* __PERF_FTRACE_INPUT_H */
