/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_STRINGS_H
#define __PERF_FTRACE_STRINGS_H

#include "ftrace/line.h"

int graph_strings__put(char **list, struct graph_text arg);

#endif /* __PERF_FTRACE_STRINGS_H */
