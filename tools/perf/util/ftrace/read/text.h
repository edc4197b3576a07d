/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_TEXT_H
#define __PERF_FTRACE_TEXT_H

#include "ftrace/crash.h"

int graph_text__read(int fd, const char *file, struct graph_calls *calls,
		     struct graph_crash *crash);

#endif /* __PERF_FTRACE_TEXT_H */
