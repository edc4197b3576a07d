/* SPDX-License-Identifier: GPL-2.0 */
/*
 * perf writes version 6 of trace-cmd's format, which trace-cmd.dat.v6(5) describes.
 * What that has no place for goes in options of one kind, which other readers skip.
 * Each such attachment is a name, a null byte and its data.
 */
#ifndef __PERF_FTRACE_DAT_FORMAT_H
#define __PERF_FTRACE_DAT_FORMAT_H

#include <stdio.h>

#include "ftrace/calls.h"
#include "ftrace/stacks.h"

#define DAT_DEFAULT_FILE	"trace.dat"
#define DAT_MAGIC		"\027\010Dtracing"
#define DAT_OPTIONS		"options  "
#define DAT_FLYRECORD		"flyrecord"
#define DAT_ATTACHMENT		0x7066

/* The names of attachments. The kernel's BTF is "btf/vmlinux", and comes before the modules'. */
#define DAT_RUN			"run"
#define DAT_TASKS		"tasks"
#define DAT_BTF			"btf/"

/* What perf knows of a trace from having made it. */
struct graph_run {
	struct graph_overhead	overhead;
	struct graph_style	style;
	/* The time at which tracing stopped, or zero. */
	u64			end;
	/* Events that there was no room for, and calls that the kernel could not hook. */
	u64			lost;
	u64			missed;
	/* The command, if it had exited by then. */
	u32			exited_pid;
	/* As in struct graph_options. */
	bool			some_cpus;
	bool			no_sleep_time;
	bool			has_exits;
	bool			has_switches;
	/* The events were not limited to some tasks. */
	bool			all_tasks;
	/* The kernel was asked to drop the calls that were fast, or that succeeded. */
	bool			only_slow;
	bool			only_errors;
	/* Of filter_entry: the functions that were traced for perf's own ends. */
	struct list_head	*hidden;
	/* Where the traced tasks were at the end. */
	struct graph_stacks	stacks;
	struct graph_user_funcs	user;
};

void graph_run__print(const struct graph_run *run, FILE *out);
int graph_run__parse(struct graph_run *run, char *text);

#endif /* __PERF_FTRACE_DAT_FORMAT_H */
