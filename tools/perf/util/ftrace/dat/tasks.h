/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_DAT_TASKS_H
#define __PERF_FTRACE_DAT_TASKS_H

#include <stdbool.h>
#include <stdio.h>

/* Something that is known of a task. What is not is zero. */
struct dat_task {
	int		pid;
	int		tgid;
	/* Only some tasks were traced, and it was one. */
	bool		traced;
	char		comm[16];
};

/* A task may be there several times. The later entry is the better one. */
struct dat_tasks {
	struct dat_task	*list;
	size_t		nr;
};

void dat_tasks__print(const char *instance, FILE *out);
int dat_tasks__parse(struct dat_tasks *tasks, char *text);
void dat_tasks__exit(struct dat_tasks *tasks);

#endif /* __PERF_FTRACE_DAT_TASKS_H */
