/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_RECORDER_H
#define __PERF_FTRACE_RECORDER_H

#include "ftrace/dat/format.h"
#include "ftrace/live/buffers.h"

struct graph_recorder;

struct graph_recorder *graph_recorder__new(struct ftrace_buffers *buffers, const char *path,
					   const struct graph_run *run, bool args);
int graph_recorder__move(struct graph_recorder *recorder, bool all);
int graph_recorder__finish(struct graph_recorder *recorder, struct graph_run *run);
void graph_recorder__delete(struct graph_recorder *recorder);

#endif /* __PERF_FTRACE_RECORDER_H */
